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

/// The two cube maps are painted over and never replaced. The engine ignores a map in the frame that
/// brings it, so while the light changed with every frame, all shade would be black.
#[derive(Resource)]
struct Surroundings {
    diffuse: Handle<Image>,
    mirrored: Handle<Image>,
}

fn spawn(mut commands: Commands, gpu: Res<Gpu>, images: Res<Assets<Image>>) {
    commands.insert_resource(Surroundings {
        diffuse: images.reserve_handle(),
        mirrored: images.reserve_handle(),
    });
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
    (maps, mut images): (Res<Surroundings>, ResMut<Assets<Image>>),
    sun: Single<(&mut DirectionalLight, &mut Transform)>,
    mut lantern: Single<&mut PointLight, With<Lantern>>,
    eye: Single<Entity, With<Eye>>,
) -> Result {
    if !graphics.uses_pbr() {
        return Ok(());
    }
    let (mut sun, mut aim) = sun.into_inner();
    sun.color = colour(lighting.sun);
    sun.shadow_maps_enabled = lighting.sun.max_element() > 0.0;
    aim.look_to(-lighting.to_sun.xyz(), Vec3::Y);
    lantern.color = colour(lighting.lantern);
    images.insert(&maps.diffuse, surroundings::diffuse(&lighting))?;
    images.insert(&maps.mirrored, surroundings::mirrored(&lighting))?;
    commands.entity(*eye).insert((
        EnvironmentMapLight {
            diffuse_map: maps.diffuse.clone(),
            specular_map: maps.mirrored.clone(),
            intensity: surroundings::HEADROOM * WHITE_NITS,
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
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::graphics::Quality;

    #[test]
    fn a_change_of_light_repaints_the_maps_that_the_camera_already_has() {
        let mut app = App::new();
        app.init_resource::<Assets<Image>>()
            .init_resource::<Lighting>()
            .insert_resource(Graphics::new(Some(Quality::Medium), false))
            .add_systems(Update, follow_lighting);
        let world = app.world_mut();
        let images = world.resource::<Assets<Image>>();
        let (diffuse, mirrored) = (images.reserve_handle(), images.reserve_handle());
        world.insert_resource(Surroundings { diffuse, mirrored });
        world.spawn(DirectionalLight::default());
        world.spawn((PointLight::default(), Lantern));
        let eye = world.spawn(Eye).id();
        let mut map_under = |sky: f32| {
            app.world_mut().resource_mut::<Lighting>().sky = Vec4::splat(sky);
            app.update();
            let world = app.world();
            let map = &world.get::<EnvironmentMapLight>(eye).unwrap().diffuse_map;
            let image = world.resource::<Assets<Image>>().get(map).unwrap();
            (map.id(), image.data.clone())
        };
        let (dusk, noon) = (map_under(0.1), map_under(0.9));
        assert_eq!(dusk.0, noon.0);
        assert_ne!(dusk.1, noon.1);
    }
}
