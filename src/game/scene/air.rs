//! The sky and the light, which ease from one look's to the next as the camera moves.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use labyrinth_rules::layout::Spot;

use super::{SceneRoot, SceneSystems, terrain::square_under};
use crate::game::{
    art::{
        grain::{chance, ramp},
        library::figure::Lamp,
        look::{Air, bearing},
        materials::Workshop,
        model::{Baked, Model},
        paint::{Hex, Surface},
        picture::{self, Picture},
        plain::{Lighting, PlainPart, Response},
        shapes::Shape,
        style,
        surroundings::clouds,
        texture_jobs::Subject,
    },
    models::{figures, rig::Rig},
    stage::{Eye, Stage},
};

const CHANGE_SECONDS: f32 = 2.0;
const DOME_RADIUS_M: f32 = 400.0;

/// The clock tower is drawn this far off at whatever size looks right, so that haze never hides it.
const TOWER_DRAWN_M: f32 = 90.0;

const LANTERN: Hex = Hex(0xffdcb0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (raise_skies, ease_hour)
            .chain()
            .in_set(SceneSystems::Pose)
            .run_if(resource_exists::<Stage>),
    );
}

/// One look's sky. The skies add up, each at its share.
#[derive(Component)]
struct Sky {
    look: &'static str,
    air: &'static Air,
    /// Absent until the first frame, which sets it at once.
    share: Option<f32>,
}

#[derive(Component)]
struct Tower;

/// `low` has its lamps baked in, and PBR needs a light for each.
pub(super) fn light_lamp(shop: &mut Workshop, parent: Entity, lamp: Lamp) {
    if shop.graphics.uses_pbr() {
        let light = PointLight {
            intensity: 2300.0 * lamp.strength * lamp.reach_m.powi(2),
            range: 1.3 * lamp.reach_m,
            radius: 0.1,
            ..default()
        };
        shop.commands
            .spawn((light, Transform::from_translation(lamp.at), ChildOf(parent)));
    }
}

/// Gives a sky to the camera's place and to those on each side of it, before they are needed.
fn raise_skies(
    mut shop: Workshop,
    stage: Res<Stage>,
    eye: Single<&Transform, With<Eye>>,
    root: Single<Entity, With<SceneRoot>>,
    skies: Query<&Sky>,
) {
    let layout = stage.layout();
    let here = layout.place_at(square_under(eye.translation));
    let near = [here, here + 1, here.saturating_sub(1)]
        .into_iter()
        .filter_map(|place| layout.places.get(place));
    let Some((look, own)) = near
        .map(style::named_at)
        .find(|(look, _)| skies.iter().all(|sky| sky.look != *look))
    else {
        return;
    };
    let air = &own.air;
    let material =
        shop.picture_material(Some(Subject::Sky(look)), Response::Sky, || sky_picture(air));
    let cast = shop.cast_pictured(dome(), &material);
    let sky = shop.spawn_cast(*root, Transform::IDENTITY, &cast);
    shop.commands.entity(sky).insert(Sky {
        look,
        air,
        share: None,
    });
}

/// Raises the clock tower.
pub(super) fn spawn(shop: &mut Workshop, root: Entity) {
    let tower = shop.joint(root, Transform::IDENTITY);
    shop.commands
        .entity(tower)
        .insert((Tower, Visibility::Hidden));
    let light = Baked {
        open_sky: 1.0,
        sun: 1.0,
        firelight: 0.0,
    };
    figures::spawn(&mut Rig { shop, light }, tower, "clock-tower", 0);
}

/// A sphere seen from inside. Its upper half is mapped as a disc with the zenith in the middle.
fn dome() -> Model {
    let mut shape = Shape::default();
    shape.sheet(24, 8, |around, up| {
        let out = Vec2::from_angle(TAU * around as f32 / 24.0);
        let (rise, level) = (FRAC_PI_2
            * if up == 0 {
                -0.98
            } else {
                (up as f32 - 1.0) / 7.0
            })
        .sin_cos();
        let direction = Vec3::new(out.x * level, rise, out.y * level);
        (direction * DOME_RADIUS_M, -direction)
    });
    let mut model = Model::default();
    model.add_mapped(Surface::Luminous.of(0xffffff), shape, |_, inward| {
        0.5 - 0.49
            * if inward.y > 0.0 {
                inward.xz().normalize()
            } else {
                inward.xz() / (1.0 - inward.y)
            }
    });
    model
}

fn sky_picture(air: &Air) -> Picture {
    let size = UVec2::splat(match (air.starry, air.zenith == air.horizon) {
        (true, _) => 1024,
        (false, false) => 512,
        (false, true) => 2,
    });
    let [zenith, belt, horizon, cloud_colour, sun] =
        [air.zenith, air.belt, air.horizon, air.cloud, air.sun].map(Hex::linear);
    let to_sun = air.to_sun();
    let colours = picture::sample(size, |uv| {
        let flat = (uv - 0.5) / 0.49;
        let direction = Vec3::new(2.0 * flat.x, 1.0 - flat.length_squared(), 2.0 * flat.y)
            / (1.0 + flat.length_squared());
        let height = direction.y.max(0.0);
        let mut colour = horizon
            .lerp(belt, ramp(0.05, 0.45, height))
            .lerp(zenith, ramp(0.25, 0.8, height));
        if air.starry {
            let texel = (uv * size.as_vec2()).as_ivec2();
            colour += Vec3::splat(
                ((chance(texel.x, texel.y, 9) - 0.997) * 330.0)
                    .max(0.0)
                    .powi(3),
            );
        }
        let from_sun = direction.distance(to_sun);
        colour += sun * (ramp(0.05, 0.04, from_sun) + 0.3 * ramp(0.5, 0.0, from_sun).powi(3));
        let (hidden, brightness) = clouds(direction, air.cloud_cover);
        colour.lerp(cloud_colour * brightness, hidden)
    });
    Picture::from_linear(size, colours.into_iter())
}

fn ease_hour(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    eye: Single<&Transform, With<Eye>>,
    mut skies: Query<(&mut Sky, &mut Transform, &mut Visibility, &Children), Without<Eye>>,
    tower: Single<(&mut Transform, &mut Visibility), (With<Tower>, Without<Sky>, Without<Eye>)>,
    mut parts: Query<&mut PlainPart>,
    mut lighting: ResMut<Lighting>,
    mut last_eye: Local<Vec3>,
) {
    let layout = stage.layout();
    let here = &layout.places[layout.place_at(square_under(eye.translation))];
    let (look, _) = style::named_at(here);
    // A cut to somewhere else takes its light with it.
    let cut = std::mem::replace(&mut *last_eye, eye.translation).distance(eye.translation) > 5.0;
    let step = if cut {
        1.0
    } else {
        time.delta_secs() / CHANGE_SECONDS
    };
    for (mut sky, mut place, mut visibility, dome) in &mut skies {
        let wanted = f32::from(sky.look == look);
        let share = sky
            .share
            .map_or(wanted, |share| share + (wanted - share).clamp(-step, step));
        place.translation = eye.translation;
        if sky.share.replace(share) != Some(share) {
            *visibility = if share > 0.0 {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            };
            if let Ok(mut part) = parts.get_mut(dome[0]) {
                part.material.brightness = share;
                part.material.response = if share == 1.0 {
                    Response::Sky
                } else {
                    Response::SkyAdded
                };
            }
        }
    }
    let mix = |part: fn(&Air) -> Vec4| -> Vec4 {
        let shares = skies
            .iter()
            .map(|(sky, ..)| (sky.share.unwrap_or(0.0), sky.air));
        let (sum, total) = shares.fold((Vec4::ZERO, 0.0), |(sum, total), (share, air)| {
            (sum + part(air) * share, total + share)
        });
        sum / total.max(1e-3)
    };
    // Its bearing, its size, and how much of it is above the horizon.
    let seen = mix(|air| {
        air.tower.map_or(Vec4::ZERO, |(turn_deg, far_m)| {
            (bearing(turn_deg) * TOWER_DRAWN_M / far_m).extend(1.0)
        })
    });
    let (mut place, mut visibility) = tower.into_inner();
    visibility.set_if_neq(if seen.w > 0.0 {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    if let Some(way) = seen.xyz().try_normalize() {
        let size = seen.xyz().length() / seen.w;
        let foot =
            eye.translation + way * TOWER_DRAWN_M - Vec3::Y * (1.0 - seen.w) * TOWER_DRAWN_M * size;
        *place = Transform::from_translation(foot)
            .looking_to(way, Vec3::Y)
            .with_scale(Vec3::splat(size));
    }
    // Haze lies near the ground, and would drown a view from overhead.
    let haze = Vec3::ONE.extend(
        if eye.translation.y - here.floor_m(Spot::new(eye.translation.x, eye.translation.z)) > 12.0
        {
            0.15
        } else {
            1.0
        },
    );
    lighting.set_if_neq(Lighting {
        to_sun: mix(|air| air.to_sun().extend(0.0)).normalize_or(Vec4::Y),
        sun: mix(|air| air.sun.linear().extend(0.0) * air.sun_strength),
        sky: mix(|air| air.sky_light.linear().extend(0.0)),
        ground: mix(|air| air.ground_light.linear().extend(0.0)),
        flame: mix(|air| air.flame.linear().extend(0.0)),
        lantern: mix(|air| LANTERN.linear().extend(0.0) * air.lantern_strength),
        fog: mix(|air| air.fog.linear().extend(air.fog_per_m)) * haze,
        zenith: mix(|air| air.zenith.linear().extend(0.0)),
        belt: mix(|air| air.belt.linear().extend(0.0)),
        horizon: mix(|air| air.horizon.linear().extend(0.0)),
        cloud: mix(|air| air.cloud.linear().extend(air.cloud_cover)),
    });
}
