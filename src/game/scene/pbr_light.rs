//! Gives PBR the same light that the plain shader has. These lights outlive any one scene, so that
//! a rebuilt scene is lit from its first frame.

use std::f32::consts::PI;

use bevy::{
    light::{CascadeShadowConfigBuilder, EnvironmentMapLight},
    pbr::{DistanceFog, FogFalloff},
    prelude::*,
};

use super::SceneSystems;
use crate::game::{
    art::{gpu::Gpu, plain::Lighting, surroundings},
    graphics::Graphics,
    stage::{Eye, Stage},
};

/// Candela per square metre that Bevy's default exposure shows as white.
const WHITE_NITS: f32 = 1000.0;

/// The lantern is carried this far over the eye, so that it models what it lights.
const LANTERN_LIFT_M: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    let stale = resource_changed::<Lighting>.or_else(resource_changed::<Graphics>);
    app.add_systems(Startup, spawn).add_systems(
        Update,
        (carry, tint_lamps, follow_lighting.run_if(stale)).after(SceneSystems::Pose),
    );
}

#[derive(Component)]
struct Lantern;

fn spawn(mut commands: Commands, gpu: Res<Gpu>) {
    // Each texel of a map is blurred over its neighbours, which gives the shadows their soft edge.
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: if gpu.is_webgl { 1 } else { 4 },
        first_cascade_far_bound: 7.0,
        maximum_distance: if gpu.is_webgl { 24.0 } else { 90.0 },
        ..default()
    };
    let sun = DirectionalLight {
        illuminance: 1.25 * PI * WHITE_NITS,
        shadow_normal_bias: 2.4,
        ..default()
    };
    commands.spawn((sun, cascades.build(), Visibility::Hidden));
    let lantern = PointLight {
        intensity: 320_000.0,
        range: 14.0,
        radius: 0.3,
        ..default()
    };
    commands.spawn((lantern, Lantern, Visibility::Hidden));
}

fn carry(
    graphics: Res<Graphics>,
    stage: Option<Res<Stage>>,
    eye: Single<&Transform, (With<Eye>, Without<Lantern>)>,
    mut lantern: Single<&mut Transform, With<Lantern>>,
    lights: Query<&mut Visibility, Or<(With<Lantern>, With<DirectionalLight>)>>,
) {
    let wanted = graphics.uses_pbr() && stage.is_some();
    for mut visibility in lights {
        visibility.set_if_neq(match wanted {
            true => Visibility::Inherited,
            false => Visibility::Hidden,
        });
    }
    if wanted {
        lantern.translation = eye.translation + Vec3::Y * LANTERN_LIFT_M;
    }
}

fn colour(linear: Vec4) -> Color {
    Color::linear_rgb(linear.x, linear.y, linear.z)
}

/// Every lamp burns with the flame of the place that the camera is in, as it does in `low`.
fn tint_lamps(lighting: Res<Lighting>, lamps: Query<&mut PointLight, Without<Lantern>>) {
    for lamp in lamps {
        (lamp.map_unchanged(|lamp| &mut lamp.color)).set_if_neq(colour(lighting.flame));
    }
}

fn follow_lighting(
    mut commands: Commands,
    (lighting, graphics): (Res<Lighting>, Res<Graphics>),
    mut images: ResMut<Assets<Image>>,
    sun: Single<(&mut DirectionalLight, &mut Transform)>,
    mut lantern: Single<&mut PointLight, With<Lantern>>,
    eye: Single<Entity, With<Eye>>,
) {
    if !graphics.uses_pbr() {
        return;
    }
    let (mut sun, mut aim) = sun.into_inner();
    sun.color = colour(lighting.sun);
    sun.shadow_maps_enabled = graphics.casts_shadows() && lighting.sun.max_element() > 0.0;
    aim.look_to(-lighting.to_sun.xyz(), Vec3::Y);
    lantern.color = colour(lighting.lantern);
    commands.entity(*eye).insert((
        EnvironmentMapLight {
            diffuse_map: images.add(surroundings::diffuse(&lighting)),
            specular_map: images.add(surroundings::mirrored(&lighting)),
            intensity: 1.0 * surroundings::HEADROOM * WHITE_NITS,
            ..default()
        },
        DistanceFog {
            color: colour(lighting.fog),
            falloff: FogFalloff::Exponential {
                density: lighting.fog.w,
            },
            ..default()
        },
    ));
}
