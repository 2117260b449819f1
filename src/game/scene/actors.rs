//! What moves about the world: the pursuers, the player as seen from outside, and the ground that
//! follows the camera.

use bevy::prelude::*;
use labyrinth_rules::layout::{Place, SQUARE_M, WALL_HEIGHT_M};

use super::{SceneSystems, camera::Framing, terrain::square_under};
use crate::game::{
    art::{materials::Workshop, model::Model, paint::*, shapes::*},
    models::rig::{Cue, Rig},
    modes,
    stage::{Stage, on_ground},
};

/// From further than this outside a section, its pursuers are not drawn.
const PURSUER_SIGHT_M: f32 = 30.0;

/// The share of a turn that is left after a second.
const TURN_LEFT_PER_S: f32 = 0.002;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (summon_pursuers, move_pursuers)
            .chain()
            .in_set(SceneSystems::Build),
    );
}

/// The pursuers of one section that have models so far.
#[derive(Component)]
struct Pack {
    area: usize,
    count: usize,
}

/// One of an area's pursuers on foot.
#[derive(Component)]
struct Pursuer {
    area: usize,
    index: usize,
}

pub(super) fn spawn(shop: &mut Workshop, root: Entity) {
    let rig = &mut Rig::roaming(shop);
    rig.moving(root, walker(), |cue| {
        let place = Transform::from_translation(on_ground(cue.layout, cue.view.pose.spot()));
        // The last look at a home is the player's own, though the camera has left their eyes.
        let at_home = cue.view.homecoming.is_some() && cue.view.outcome.is_some();
        (cue.from_outside && cue.view.tick.0 > 0 && !cue.view.carried && !at_home)
            .then(|| place.with_rotation(Quat::from_rotation_y(cue.view.pose.yaw_rad())))
    });

    rig.moving(root, bedrock(), |cue| {
        let repeat_m = Surface::Rock.repeat_m().x;
        let place = &cue.layout.places[cue.layout.place_at(square_under(cue.eye))];
        let beneath = ((cue.eye / repeat_m).round() * repeat_m).with_y(place.base_m - 0.3);
        (place.scenery.is_none() && cue.eye.y > place.base_m + WALL_HEIGHT_M)
            .then(|| Transform::from_translation(beneath))
    });
}

/// Spawns a parent for the pursuers of each section, from place number `first` on.
pub(super) fn people(shop: &mut Workshop, root: Entity, stage: &Stage, first: usize) {
    for place in stage.layout().places[first..]
        .iter()
        .filter(|place| place.is_section())
    {
        let area = place.area;
        // Hidden from afar, so that their parts are not posed.
        let troupe = Rig::roaming(shop).moving(root, Model::default(), near(place));
        modes::look_in(place).populate(&mut Rig::roaming(shop), troupe, stage, place);
        shop.commands.entity(troupe).insert(Pack { area, count: 0 });
    }
}

fn near(place: &Place) -> impl Fn(&Cue) -> Option<Transform> + use<> {
    let first_m = place.origin.row as f32 * SQUARE_M;
    let rows_m =
        first_m - PURSUER_SIGHT_M..first_m + place.grid.rows() as f32 * SQUARE_M + PURSUER_SIGHT_M;
    move |cue| rows_m.contains(&cue.eye.z).then_some(Transform::IDENTITY)
}

/// The ground round the labyrinth, for a camera that is over the walls.
fn bedrock() -> Model {
    let side_m = 240.0;
    let corner = Vec3::new(-side_m, 0.0, side_m) / 2.0;
    Model::of(
        Surface::Rock.of(0x6c6860),
        panel(corner, Vec3::X * side_m, Vec3::NEG_Z * side_m, 16, 16),
    )
}

/// Stands for the player wherever the camera is not their eyes.
fn walker() -> Model {
    let arrow = polygon(&[(0.0, 0.75), (-0.5, -0.5), (0.0, -0.2), (0.5, -0.5)]);
    let mut model = Model::of(
        KEY_LIGHT,
        prism(&arrow, 0.05, 0.0).lying().at(0.0, 0.1, 0.0),
    );
    model.add(
        TEAL,
        lathe(&[(0.26, 0.15), (0.14, 1.0), (0.2, 1.35), (0.0, 1.48)], 10),
    );
    model.add(IVORY, sphere(0.14, 10).at(0.0, 1.6, 0.0));
    model
}

fn summon_pursuers(mut shop: Workshop, stage: Res<Stage>, mut packs: Query<(Entity, &mut Pack)>) {
    for (troupe, mut pack) in &mut packs {
        let (Some(section), Some(place)) = (
            stage.view.section(pack.area),
            stage.layout().section(pack.area),
        ) else {
            continue;
        };
        for index in pack.count..section.pursuers.len() {
            spawn_pursuer(&mut Rig::roaming(&mut shop), troupe, place, index);
            pack.count = index + 1;
        }
    }
}

fn spawn_pursuer(rig: &mut Rig, root: Entity, place: &Place, index: usize) {
    let (area, body) = (place.area, rig.shop.joint(root, Transform::IDENTITY));
    (rig.shop.commands.entity(body)).insert((Pursuer { area, index }, Visibility::Hidden));
    modes::look_in(place).pursuer(rig, body, area, index);
}

/// A pursuer swings round to the way that it is going, and to the player once it has them.
fn move_pursuers(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    framing: Single<&Framing>,
    bodies: Query<(&Pursuer, &mut Transform, &mut Visibility)>,
) {
    let catch = stage.catch_on_stage().filter(|_| !framing.is_outside());
    for (&Pursuer { area, index }, mut body, mut visibility) in bodies {
        let way = match catch.filter(|catch| (catch.area, catch.index) == (area, index)) {
            Some(catch) => Some([catch.pursuer(), catch.player()]),
            None => (stage.view.section(area).zip(stage.layout().section(area))).and_then(
                |(section, place)| {
                    let pursuer = section.pursuers.get(index)?;
                    let standing = pursuer.position.distance(pursuer.heading_for) < 0.05;
                    let aim = if standing {
                        stage.view.pose.spot()
                    } else {
                        place.spot(pursuer.heading_for)
                    };
                    Some([place.spot(pursuer.position), aim])
                },
            ),
        };
        let Some([foot, aim]) = way.map(|spots| spots.map(|spot| on_ground(stage.layout(), spot)))
        else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        let facing = Quat::from_rotation_y((aim.x - foot.x).atan2(aim.z - foot.z));
        let jumped = visibility.set_if_neq(Visibility::Inherited)
            || body.translation.distance(foot) > SQUARE_M;
        let left = if jumped {
            0.0
        } else {
            TURN_LEFT_PER_S.powf(time.delta_secs())
        };
        *body = Transform::from_translation(foot).with_rotation(facing.slerp(body.rotation, left));
    }
}
