//! What moves about the world: the hand, the Ball Key at a chute, pursuers and lit squares.

use bevy::prelude::*;
use labyrinth_rules::{
    grid::Square,
    layout::{Place, PropKind, SQUARE_M, Spot},
    run::KeyPlace,
    section::{PursuerKind, SectionPress},
};

use super::{
    Eye, SceneSystems,
    camera::Framing,
    hall,
    terrain::{WALL_M, on_floor},
};
use crate::game::{
    art::{
        grain::ramp,
        materials::{Cast, Workshop},
        model::Model,
        paint::*,
        shapes::*,
    },
    models::{
        ball_key::{self, ball_key},
        creatures,
        rig::{Cue, Rig, at},
    },
    play::key_roll::RollingKey,
    stage::Stage,
};

/// The hand is a miniature held close, so that it never reaches into a wall.
const HAND_SCALE: f32 = 0.25;

/// From further than this outside a section, its pursuers are not drawn.
const PURSUER_SIGHT_M: f32 = 30.0;

/// No more of a lit way than this is drawn at once.
const MOST_LIGHTS: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (hold_key, lay_key, summon_pursuers, light_squares).in_set(SceneSystems::Build),
    );
}

#[derive(Component)]
struct Hand;

#[derive(Component)]
struct LooseKey;

/// The pursuers of one section that have models so far.
#[derive(Component)]
struct Pack {
    area: usize,
    count: usize,
}

#[derive(Component)]
struct Lights {
    step: Cast,
    beacon: Cast,
    lit: Vec<(Square, SectionPress)>,
}

pub(super) fn spawn(shop: &mut Workshop, root: Entity) {
    let rig = &mut Rig::roaming(shop);
    let mut held = ball_key::hand();
    held.merge(
        &ball_key(),
        Transform::from_rotation(Quat::from_euler(EulerRot::XYZ, 0.3, 0.5, 0.2)),
    );
    let hand = rig.fixed(root, held);
    let loose = rig.fixed(root, ball_key());
    rig.glow(loose, Vec3::ZERO, ball_key::HALO, 0.45);
    let lights = Lights {
        step: rig.cast(lit_square()),
        beacon: rig.cast(beacon()),
        lit: Vec::new(),
    };
    rig.moving(root, walker(), |cue| {
        let place = Transform::from_translation(on_floor(cue.view.pose.spot()));
        (cue.from_outside && cue.view.tick.0 > 0 && !cue.view.carried)
            .then(|| place.with_rotation(Quat::from_rotation_y(cue.view.pose.yaw_rad())))
    });

    rig.moving(root, bedrock(), |cue| {
        let repeat_m = Surface::Rock.repeat_m().x;
        let beneath = ((cue.eye / repeat_m).round() * repeat_m).with_y(-0.3);
        (cue.eye.y > WALL_M).then(|| Transform::from_translation(beneath))
    });

    let commands = &mut shop.commands;
    commands.entity(hand).insert(Hand);
    commands.entity(loose).insert(LooseKey);
    commands.spawn((
        lights,
        Transform::IDENTITY,
        Visibility::default(),
        ChildOf(root),
    ));
}

/// Readies the pursuers of each section from place number `first` on.
pub(super) fn people(shop: &mut Workshop, root: Entity, stage: &Stage, first: usize) {
    for place in stage.layout().places[first..]
        .iter()
        .filter(|place| place.is_section())
    {
        let area = place.area;
        // Hidden from afar, so that their parts are not posed.
        let troupe = Rig::roaming(shop).moving(root, Model::default(), near(place));
        hall::populate(&mut Rig::roaming(shop), troupe, stage, place);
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

fn hold_key(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    eye: Single<(&Transform, &Framing, &Projection), With<Eye>>,
    hand: Single<(&mut Transform, &mut Visibility), (With<Hand>, Without<Eye>)>,
    mut raised: Local<f32>,
) {
    let ((eye, framing, projection), (mut place, mut visibility)) = (*eye, hand.into_inner());
    let carrying =
        stage.view.key == KeyPlace::Hand && !stage.is_lone_section() && !framing.from_outside();
    *raised = if carrying {
        (*raised + time.delta_secs() * 3.0).min(1.0)
    } else {
        0.0
    };
    visibility.set_if_neq(if carrying {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    let Projection::Perspective(lens) = projection else {
        return;
    };
    // The hand keeps its corner of the screen, and its size, at any field of view.
    let half_height_m = 0.36;
    let corner = Vec2::new(
        lens.aspect_ratio - 0.52 + 0.1 * framing.working(),
        -0.58 - 0.7 * ramp(1.0, 0.0, *raised),
    );
    let offset =
        (corner * half_height_m).extend(-half_height_m / (lens.fov / 2.0).tan()) * HAND_SCALE;
    // Perspective would stretch a ball this far from the middle of the view.
    let roundness = -offset.normalize().z;
    let wrist = Quat::from_euler(EulerRot::YXZ, 0.1, 0.0, 0.15);
    *place = *eye
        * Transform::from_translation(offset)
            .with_rotation(wrist)
            .with_scale(Vec3::new(roundness, 1.0, roundness) * HAND_SCALE * 0.8);
}

fn lay_key(
    stage: Res<Stage>,
    framing: Single<&Framing>,
    rolling: Query<&Transform, With<RollingKey>>,
    key: Single<(&mut Transform, &mut Visibility), (With<LooseKey>, Without<RollingKey>)>,
) {
    let (mut place, mut visibility) = key.into_inner();
    let chute = match stage.view.key {
        KeyPlace::Chute(area) if !(framing.from_outside() && stage.hall(area).is_some()) => {
            stage.layout().prop(area, PropKind::Chute)
        }
        _ => None,
    };
    visibility.set_if_neq(if chute.is_some() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    if let Some(chute) = chute {
        let at_rest = Transform::from_translation(
            Vec3::from(chute.key_rest()) + Vec3::Y * ball_key::RADIUS_M,
        );
        place.set_if_neq(rolling.single().copied().unwrap_or(at_rest));
    }
}

fn summon_pursuers(mut shop: Workshop, stage: Res<Stage>, mut packs: Query<(Entity, &mut Pack)>) {
    for (troupe, mut pack) in &mut packs {
        let (Some(section), Some(place)) = (
            stage.view.section(pack.area),
            stage.layout().section(pack.area),
        ) else {
            continue;
        };
        for (index, pursuer) in section.pursuers.iter().enumerate().skip(pack.count) {
            spawn_pursuer(
                &mut Rig::roaming(&mut shop),
                troupe,
                place,
                index,
                pursuer.kind,
            );
            pack.count = index + 1;
        }
    }
}

fn spawn_pursuer(rig: &mut Rig, root: Entity, place: &Place, index: usize, kind: PursuerKind) {
    let (area, corner) = (place.area, on_floor(place.spot(default())));
    let seen = move |cue: &Cue| cue.view.section(area)?.pursuers.get(index).copied();
    let body = rig.moving(root, Model::default(), move |cue| {
        let pursuer = seen(cue)?;
        let foot = corner + Vec3::new(pursuer.position.x, 0.0, pursuer.position.y) * SQUARE_M;
        // It never takes its eyes off the player.
        let towards = on_floor(cue.view.pose.spot()) - foot;
        Some(
            Transform::from_translation(foot)
                .with_rotation(Quat::from_rotation_y(towards.x.atan2(towards.z))),
        )
    });
    match kind {
        // A hall's pursuers are in its own view.
        PursuerKind::Ghost => {}
        PursuerKind::Chaser => creatures::chaser(rig, body),
        PursuerKind::Wraith => creatures::wraith(rig, body, move |cue| {
            seen(cue).is_some_and(|wraith| wraith.awake)
        }),
    }
}

const GUIDING: Paint = Surface::Luminous.of(0xffe9a0);

fn lit_square() -> Model {
    let mut model = Model::of(
        GUIDING,
        flat(&star(4, 0.6, 0.2), &[circle(0.1, 4)])
            .lying()
            .at(0.0, 0.08, 0.0),
    );
    model.add_halo(
        Surface::Halo.of(0xc0a050),
        1.1,
        at(0.0, 0.09, 0.0).looking_to(Vec3::NEG_Y, Vec3::Z),
    );
    model.add(GUIDING, lathe(&[(0.0, 0.9), (0.09, 1.15), (0.0, 1.25)], 4));
    model
}

/// A shaft of light that stands far above the walls, since the guide answers from anywhere.
fn beacon() -> Model {
    let mut model = lit_square();
    model.add(
        Surface::Luminous.of(0x9ff8ec),
        lathe(&[(0.0, 1.5), (0.12, 3.0), (0.3, 20.0), (0.0, 90.0)], 6),
    );
    model
}

fn light_squares(mut shop: Workshop, stage: Res<Stage>, lights: Single<(Entity, &mut Lights)>) {
    let (parent, mut lights) = lights.into_inner();
    let hinted = stage
        .section_here()
        .into_iter()
        .flat_map(|section| &section.lights);
    let way = stage
        .view
        .rescue
        .iter()
        .flat_map(|rescue| rescue.way.iter().take(MOST_LIGHTS));
    let lit: Vec<_> = hinted
        .map(|light| (stage.place().world_square(light.square), light.lit_by))
        .chain(way.map(|&square| (square, SectionPress::Hint)))
        .collect();
    if lit != lights.lit {
        shop.commands.entity(parent).despawn_related::<Children>();
        for &(square, lit_by) in &lit {
            let cast = if lit_by == SectionPress::AskGuide {
                &lights.beacon
            } else {
                &lights.step
            };
            shop.spawn_cast(
                parent,
                Transform::from_translation(on_floor(Spot::centre_of(square))),
                cast,
            );
        }
        lights.lit = lit;
    }
}
