//! Gives each surface the material that the chosen quality calls for, and spawns models with it.

use std::collections::HashMap;

use bevy::{
    camera::primitives::Aabb, ecs::system::SystemParam, light::NotShadowCaster, prelude::*,
    render::render_resource::TextureFormat,
};

use super::{
    model::Model,
    paint::Surface,
    picture::{self, Filtering, Picture},
    plain::{Lighting, Plain, Response},
    textures,
};
use crate::game::graphics::Graphics;

/// Luminous parts are this much brighter where bloom can spread them.
const BLOOM_GAIN: f32 = 2.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Coats>();
}

#[derive(Clone)]
pub enum Coat {
    Plain(Handle<Plain>),
    Pbr(Handle<StandardMaterial>),
}

/// The materials made so far, by surface and by whether PBR was on.
#[derive(Resource, Default)]
struct Coats(HashMap<(Surface, bool), Coat>);

/// A model on the graphics card, ready to be spawned any number of times.
#[derive(Clone, Default)]
pub struct Cast(Vec<(Handle<Mesh>, Aabb, Coat)>);

/// Everything needed to put a model in the world.
#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub graphics: Res<'w, Graphics>,
    lighting: Res<'w, Lighting>,
    coats: ResMut<'w, Coats>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    plain: ResMut<'w, Assets<Plain>>,
    pbr: ResMut<'w, Assets<StandardMaterial>>,
}

impl Workshop<'_, '_> {
    /// Spawns an empty part for others to hang from.
    pub fn joint(&mut self, parent: Entity, place: Transform) -> Entity {
        self.commands
            .spawn((place, Visibility::default(), ChildOf(parent)))
            .id()
    }

    pub fn spawn(&mut self, parent: Entity, place: Transform, model: Model) -> Entity {
        let cast = self.cast(model);
        self.spawn_cast(parent, place, &cast)
    }

    pub fn spawn_cast(&mut self, parent: Entity, place: Transform, cast: &Cast) -> Entity {
        let whole = self.joint(parent, place);
        for (mesh, bounds, coat) in &cast.0 {
            let mut part = self
                .commands
                .spawn((Mesh3d(mesh.clone()), *bounds, ChildOf(whole)));
            match coat {
                Coat::Plain(material) => {
                    part.insert((MeshMaterial3d(material.clone()), NotShadowCaster))
                }
                Coat::Pbr(material) => part.insert(MeshMaterial3d(material.clone())),
            };
        }
        whole
    }

    pub fn cast(&mut self, model: Model) -> Cast {
        self.cast_with(model, Self::coat)
    }

    /// Casts a model that shows a picture, by the texture coordinates that it was given.
    pub fn cast_pictured(&mut self, model: Model, material: &Handle<Plain>) -> Cast {
        self.cast_with(model, |_, _| Coat::Plain(material.clone()))
    }

    fn cast_with(&mut self, model: Model, coat_for: impl Fn(&mut Self, Surface) -> Coat) -> Cast {
        let parts = model.into_parts().map(|(surface, part)| {
            let coat = coat_for(self, surface);
            let mesh = if matches!(coat, Coat::Pbr(_)) {
                part.pbr_mesh()
            } else {
                part.plain_mesh()
            };
            (self.meshes.add(mesh), part.bounds(), coat)
        });
        Cast(parts.collect())
    }

    pub fn picture_material(&mut self, picture: Picture, response: Response) -> Handle<Plain> {
        let image = picture.into_image(TextureFormat::Rgba8Unorm, self.filtering());
        let image = self.images.add(image);
        self.plain.add(Plain::new(response, image, *self.lighting))
    }

    /// Makes a surface's textures now, so that its first sight does not stall a frame.
    pub fn prepare(&mut self, surface: Surface) {
        self.coat(surface);
    }

    fn filtering(&self) -> Filtering {
        if self.graphics.software {
            Filtering::Quick
        } else {
            Filtering::Fine
        }
    }

    fn coat(&mut self, surface: Surface) -> Coat {
        let key = (surface, self.graphics.uses_pbr());
        if !self.coats.0.contains_key(&key) {
            let coat = self.mix_coat(surface);
            self.coats.0.insert(key, coat);
        }
        self.coats.0[&key].clone()
    }

    fn mix_coat(&mut self, surface: Surface) -> Coat {
        let recipe = textures::recipe(surface);
        let texels = picture::sample(recipe.size, recipe.texel);
        let colours = Picture::from_linear(recipe.size, texels.iter().map(|texel| texel.colour));
        let filtering = match (self.filtering(), surface) {
            (Filtering::Quick, Surface::Stone | Surface::Wood | Surface::Rock)
                if !self.graphics.uses_pbr() =>
            {
                Filtering::Coarse
            }
            (usual, _) => usual,
        };

        let response = match surface {
            Surface::Metal => Response::Metal,
            Surface::Luminous => Response::Luminous,
            Surface::Halo => Response::Glow,
            Surface::Matte => Response::Matte,
            Surface::Stone | Surface::Wood => Response::Diffuse,
            _ => Response::Backdrop,
        };
        let pbr = self.graphics.uses_pbr();
        let material = match response {
            Response::Metal if pbr => StandardMaterial {
                metallic: 0.85,
                perceptual_roughness: 0.38,
                ..default()
            },
            Response::Matte | Response::Diffuse | Response::Backdrop if pbr => {
                let heights_m: Vec<f32> = texels.iter().map(|texel| texel.height_m).collect();
                let normals = Picture::normals(recipe.size, &heights_m, surface.repeat_m())
                    .into_image(TextureFormat::Rgba8Unorm, filtering);
                let polished = matches!(surface, Surface::Wood | Surface::Tiles);
                StandardMaterial {
                    base_color_texture: Some(
                        self.images
                            .add(colours.into_image(TextureFormat::Rgba8UnormSrgb, filtering)),
                    ),
                    normal_map_texture: Some(self.images.add(normals)),
                    perceptual_roughness: if polished { 0.5 } else { 0.9 },
                    reflectance: 0.25,
                    ..default()
                }
            }
            _ => {
                let colours = self
                    .images
                    .add(colours.into_image(TextureFormat::Rgba8Unorm, filtering));
                let mut material = Plain::new(response, colours, *self.lighting);
                if pbr && response == Response::Luminous {
                    material.shading.tint *= BLOOM_GAIN;
                }
                return Coat::Plain(self.plain.add(material));
            }
        };
        Coat::Pbr(self.pbr.add(material))
    }
}
