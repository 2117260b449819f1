//! Gives each surface the material that the chosen quality calls for, and spawns models with it.

use std::{collections::HashMap, sync::Arc};

use bevy::{
    camera::primitives::Aabb, ecs::system::SystemParam, prelude::*,
    render::render_resource::TextureFormat,
};

use super::{
    gpu::Gpu,
    model::{Form, Model},
    paint::Surface,
    picture::{self, Filtering, Picture},
    plain::{Plain, PlainPart, Response, Texture},
    texture_jobs::{Subject, TextureJobs},
    textures,
};
use crate::game::graphics::{Graphics, Quality};

/// Luminous parts are this much brighter where bloom can spread them.
const BLOOM_GAIN: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Coats>()
        .add_systems(PreUpdate, prepare_quality.pipe(change_quality));
}

/// Has the textures of a newly chosen quality painted, and says when they are ready. The scene is
/// drawn as before until then, where it would otherwise go dark to wait for them.
fn prepare_quality(mut shop: Workshop) -> bool {
    let Graphics { quality, drawn, .. } = *shop.graphics;
    if quality == drawn {
        return false;
    }
    let in_use: Vec<Surface> = shop.coats.0.keys().map(|&(surface, _)| surface).collect();
    for surface in in_use {
        shop.coat_in(surface, quality != Quality::Low);
    }
    shop.jobs.progress() == 1.0
}

fn change_quality(In(ready): In<bool>, mut graphics: ResMut<Graphics>) {
    if ready {
        graphics.drawn = graphics.quality;
    }
}

#[derive(Clone)]
enum Coat {
    Plain(Plain),
    Pbr(Handle<StandardMaterial>),
}

/// The materials made so far, by surface and by whether PBR was on.
#[derive(Resource, Default)]
struct Coats(HashMap<(Surface, bool), Coat>);

/// A model on the graphics card, ready to be spawned any number of times.
#[derive(Clone, Default)]
pub struct Cast(Vec<CastPart>);

#[derive(Clone)]
enum CastPart {
    Plain(PlainPart),
    Pbr(Mesh3d, Aabb, MeshMaterial3d<StandardMaterial>),
}

/// Everything needed to put a model in the world.
#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub graphics: Res<'w, Graphics>,
    gpu: Res<'w, Gpu>,
    jobs: ResMut<'w, TextureJobs>,
    coats: ResMut<'w, Coats>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: Res<'w, Assets<Image>>,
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
        for part in cast.0.iter().cloned() {
            match part {
                CastPart::Plain(part) => self.commands.spawn((part, ChildOf(whole))),
                CastPart::Pbr(mesh, bounds, material) => {
                    self.commands
                        .spawn((mesh, bounds, material, ChildOf(whole)))
                }
            };
        }
        whole
    }

    pub fn cast(&mut self, model: Model) -> Cast {
        self.cast_with(model, Self::coat)
    }

    /// Casts a model that shows a picture, by the texture coordinates that it was given.
    pub fn cast_pictured(&mut self, model: Model, material: &Plain) -> Cast {
        self.cast_with(model, |_, _| Coat::Plain(material.clone()))
    }

    fn cast_with(&mut self, model: Model, coat_for: impl Fn(&mut Self, Surface) -> Coat) -> Cast {
        let parts = model
            .into_parts(!self.graphics.uses_pbr())
            .map(|(surface, form, part)| match coat_for(self, surface) {
                Coat::Plain(material) => CastPart::Plain(PlainPart {
                    mesh: Arc::new(part.plain_mesh(&self.gpu)),
                    material: Plain {
                        lines: form == Form::Lines,
                        ..material
                    },
                }),
                Coat::Pbr(material) => CastPart::Pbr(
                    Mesh3d(self.meshes.add(part.pbr_mesh())),
                    part.bounds(),
                    MeshMaterial3d(material),
                ),
            });
        Cast(parts.collect())
    }

    /// A material that shows what `paint` returns, once it has. A subject is painted only once.
    pub fn picture_material(
        &mut self,
        subject: Option<Subject>,
        response: Response,
        paint: impl FnOnce() -> Picture + Send + 'static,
    ) -> Plain {
        let filtering = self.filtering();
        Plain::new(
            response,
            self.jobs.paint(&self.gpu, subject, filtering, paint),
        )
    }

    /// Begins a surface's textures now, so that they are there at its first sight.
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
        self.coat_in(surface, self.graphics.uses_pbr())
    }

    fn coat_in(&mut self, surface: Surface, pbr: bool) -> Coat {
        let key = (surface, pbr);
        if !self.coats.0.contains_key(&key) {
            let coat = self.mix_coat(surface, pbr);
            self.coats.0.insert(key, coat);
        }
        self.coats.0[&key].clone()
    }

    fn mix_coat(&mut self, surface: Surface, pbr: bool) -> Coat {
        let response = match surface {
            Surface::Metal | Surface::Enamel => Response::Metal,
            Surface::Luminous => Response::Luminous,
            Surface::Halo | Surface::Glass => Response::Glow,
            Surface::Matte => Response::Matte,
            Surface::Stone | Surface::Wood => Response::Diffuse,
            _ => Response::Backdrop,
        };
        if pbr && !matches!(response, Response::Luminous | Response::Glow) {
            return Coat::Pbr(self.pbr_material(surface));
        }
        let mut material = Plain::new(response, Texture::default());
        if response.is_textured() {
            let filtering = match (self.filtering(), surface) {
                (Filtering::Quick, Surface::Stone | Surface::Wood) => Filtering::Coarse,
                (usual, _) => usual,
            };
            let recipe = textures::recipe(surface);
            material.texture = self.jobs.paint(
                &self.gpu,
                Some(Subject::Surface(surface)),
                filtering,
                move || {
                    let colours = picture::sample(recipe.size, |uv| (recipe.texel)(uv).colour);
                    Picture::from_linear(recipe.size, colours.into_iter())
                },
            );
        } else if pbr {
            material.brightness = BLOOM_GAIN;
        }
        Coat::Plain(material)
    }

    fn pbr_material(&mut self, surface: Surface) -> Handle<StandardMaterial> {
        let (metallic, perceptual_roughness, reflectance) = match surface {
            Surface::Metal => (0.8, 0.32, 0.5),
            Surface::Enamel => (0.0, 0.2, 0.6),
            Surface::Tiles | Surface::Plates => (0.0, 0.32, 0.45),
            Surface::Water => (0.0, 0.08, 0.9),
            Surface::Wood | Surface::Planks => (0.0, 0.45, 0.35),
            _ => (0.0, 0.85, 0.25),
        };
        let (colour_map, normal_map) = (self.images.reserve_handle(), self.images.reserve_handle());
        let material = self.pbr.add(StandardMaterial {
            base_color_texture: Some(colour_map.clone()),
            normal_map_texture: Some(normal_map.clone()),
            metallic,
            perceptual_roughness,
            reflectance,
            ..default()
        });
        let (recipe, filtering) = (textures::recipe(surface), self.filtering());
        self.jobs.paint_maps(&material, move || {
            let texels = picture::sample(recipe.size, recipe.texel);
            let colours =
                Picture::from_linear(recipe.size, texels.iter().map(|texel| texel.colour));
            let heights_m: Vec<f32> = texels.iter().map(|texel| texel.height_m).collect();
            let normals = Picture::normals(recipe.size, &heights_m, surface.repeat_m());
            [
                (
                    colour_map,
                    colours.into_image(TextureFormat::Rgba8UnormSrgb, filtering),
                ),
                (
                    normal_map,
                    normals.into_image(TextureFormat::Rgba8Unorm, filtering),
                ),
            ]
        });
        material
    }
}
