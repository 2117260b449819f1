//! The project's own small material: `assets/shaders/plain.wgsl`.

use bevy::{
    asset::uuid_handle,
    mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
        VertexFormat,
    },
    shader::ShaderRef,
};

const SHADER: Handle<Shader> = uuid_handle!("6c0b7a52-1f4e-4d0b-9a57-3b1de0a8c911");

/// Baked light has an attribute of its own, because PBR would multiply a colour in again.
pub const ATTRIBUTE_BAKED: MeshVertexAttribute =
    MeshVertexAttribute::new("Baked", 0x4c41_4259, VertexFormat::Float32x3);

pub(super) fn plugin(app: &mut App) {
    bevy::asset::load_internal_asset!(
        app,
        SHADER,
        "../../../assets/shaders/plain.wgsl",
        Shader::from_wgsl
    );
    app.add_plugins(MaterialPlugin::<Plain>::default())
        .init_resource::<Lighting>()
        .add_systems(PostUpdate, relight.run_if(resource_changed::<Lighting>));
}

/// The light of the place where the camera is, in linear colours.
#[derive(Resource, Clone, Copy, Default, PartialEq, ShaderType)]
pub struct Lighting {
    pub to_sun: Vec4,
    pub sun: Vec4,
    pub sky: Vec4,
    pub ground: Vec4,
    pub flame: Vec4,
    /// The light that the player carries.
    pub lantern: Vec4,
    /// Colour, and density per metre.
    pub fog: Vec4,
}

#[derive(Clone, Copy, ShaderType)]
pub struct Shading {
    lighting: Lighting,
    pub tint: Vec4,
}

/// What a plain material does with the light.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Response {
    /// Diffuse, with no texture.
    Matte,
    Diffuse,
    /// Diffuse, but drawn after all else that is opaque, so that what stands before it saves its pixels.
    Backdrop,
    Metal,
    /// Gives its own light, with no texture.
    Luminous,
    /// Gives its own light, and shows its texture.
    Pictured,
    Glow,
    Sky,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Response)]
pub struct Plain {
    #[uniform(0)]
    pub shading: Shading,
    #[texture(1)]
    #[sampler(2)]
    picture: Handle<Image>,
    response: Response,
}

impl From<&Plain> for Response {
    fn from(material: &Plain) -> Self {
        material.response
    }
}

impl Plain {
    pub fn new(response: Response, picture: Handle<Image>, lighting: Lighting) -> Self {
        Self {
            shading: Shading {
                lighting,
                tint: Vec4::ONE,
            },
            picture,
            response,
        }
    }
}

impl Material for Plain {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.response {
            Response::Matte
            | Response::Diffuse
            | Response::Metal
            | Response::Luminous
            | Response::Pictured => AlphaMode::Opaque,
            // The shader discards nothing; this only picks the later pass.
            Response::Backdrop => AlphaMode::Mask(0.0),
            Response::Glow | Response::Sky => AlphaMode::Add,
        }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let flags: &[&str] = match key.bind_group_data {
            Response::Matte => &["LIT", "FOGGED"],
            Response::Diffuse | Response::Backdrop => &["LIT", "FOGGED", "TEXTURED"],
            Response::Metal => &["LIT", "FOGGED", "METAL"],
            Response::Luminous => &["FOGGED"],
            Response::Pictured => &["FOGGED", "TEXTURED"],
            Response::Glow => &["FOGGED", "TEXTURED", "ADDED"],
            Response::Sky => &["TEXTURED", "ADDED"],
        };
        let flags = || flags.iter().map(|&flag| flag.into());
        descriptor.vertex.shader_defs.extend(flags());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(flags());
        }
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            Mesh::ATTRIBUTE_NORMAL.at_shader_location(1),
            Mesh::ATTRIBUTE_UV_0.at_shader_location(2),
            Mesh::ATTRIBUTE_COLOR.at_shader_location(3),
            ATTRIBUTE_BAKED.at_shader_location(4),
        ])?];
        Ok(())
    }
}

fn relight(lighting: Res<Lighting>, mut materials: ResMut<Assets<Plain>>) {
    for (_, material) in materials.iter_mut() {
        material.shading.lighting = *lighting;
    }
}
