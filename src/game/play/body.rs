//! The player's body: a capsule that the character controller slides along the rules' solids.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use labyrinth_rules::{
    campaign::Campaign,
    layout::{BODY_RADIUS_M, Solid, SolidKind, Spot},
    run::Run,
};

use super::{Intent, Live, TickSystems, pointing};
use crate::game::stage::on_floor;

pub(super) const SOLIDS: Group = Group::GROUP_1;

/// The capsule floats at this height. The floor is level, so it needs no ground to snag on.
const WAIST_M: f32 = 0.6;

/// The gap that the controller keeps from a solid.
const SKIN_M: f32 = 0.02;

/// Colliders stand within this of where the body last settled, so that a huge maze costs no more.
const SURROUNDINGS_M: f32 = 12.0;
const RESETTLE_M: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Surroundings>()
        .add_systems(Startup, spawn)
        .add_systems(
            FixedUpdate,
            (surround, push).chain().in_set(TickSystems::Move),
        );
}

#[derive(Component)]
pub struct Body;

/// The colliders near the body.
#[derive(Resource, Default)]
pub(super) struct Surroundings {
    /// What they were built from. The endless labyrinth replaces it as it grows.
    campaign: Option<Arc<Campaign>>,
    centre: Option<Spot>,
    /// Whether rapier has had a tick in which to take the colliders in.
    ready: bool,
    /// The solids of the places in reach, kept because merging a large maze's walls is slow.
    known: Vec<(usize, Vec<Solid>)>,
    near: Vec<(Solid, Option<Entity>)>,
    grips: Vec<Entity>,
}

impl Surroundings {
    pub(super) fn clear(&mut self, commands: &mut Commands) {
        let Self { near, grips, .. } = std::mem::take(self);
        for entity in near
            .into_iter()
            .filter_map(|(_, entity)| entity)
            .chain(grips)
        {
            commands.entity(entity).despawn();
        }
    }

    fn is_of(&self, run: &Run) -> bool {
        (self.campaign.as_ref()).is_some_and(|campaign| Arc::ptr_eq(campaign, run.campaign()))
    }

    fn settle(&mut self, commands: &mut Commands, run: &Run) {
        let (layout, spot) = (run.layout(), run.pose().spot());
        self.centre = Some(spot);
        let place_at = |metres: f32| layout.place_at(Spot::new(spot.x, spot.z + metres).square());
        let places = place_at(-SURROUNDINGS_M)..=place_at(SURROUNDINGS_M);
        let renewed = !self.is_of(run);
        self.campaign = Some(run.campaign().clone());
        self.known
            .retain(|(place, _)| places.contains(place) && !renewed);
        for place in places.clone() {
            if self.known.iter().all(|(known, _)| *known != place) {
                self.known.push((place, layout.solids_in(place)));
            }
        }

        let in_reach = |solid: &Solid| solid.nearest(spot).distance(spot) < SURROUNDINGS_M;
        let known = || self.known.iter().flat_map(|(_, solids)| solids);
        let gone = |solid: &Solid| !in_reach(solid) || (renewed && known().all(|s| s != solid));
        for (_, entity) in self.near.extract_if(.., |(solid, _)| gone(solid)) {
            entity
                .into_iter()
                .for_each(|entity| commands.entity(entity).despawn());
        }
        for solid in known().filter(|solid| in_reach(solid)) {
            if self.near.iter().all(|(standing, _)| standing != solid) {
                self.near.push((*solid, None));
            }
        }

        self.grips
            .drain(..)
            .for_each(|grip| commands.entity(grip).despawn());
        let props = places
            .flat_map(|place| layout.props_in(place))
            .filter(|prop| prop.at.distance(spot) < SURROUNDINGS_M);
        self.grips = props
            .flat_map(pointing::grips)
            .map(|grip| commands.spawn(grip).id())
            .collect();
    }
}

fn spawn(mut commands: Commands) {
    let capsule = Collider::capsule_y(0.2, BODY_RADIUS_M - SKIN_M);
    let controller = KinematicCharacterController {
        // With a shape of its own the controller reads the transform, and not rapier's collider, so
        // the body can be put anywhere without waiting for a physics step.
        custom_shape: Some((capsule.clone(), Vec3::ZERO, Quat::IDENTITY)),
        offset: CharacterLength::Absolute(SKIN_M),
        normal_nudge_factor: 1e-3,
        autostep: None,
        snap_to_ground: None,
        apply_impulse_to_dynamic_bodies: false,
        filter_groups: Some(CollisionGroups::new(Group::ALL, SOLIDS)),
        ..default()
    };
    commands.spawn((
        Body,
        Transform::IDENTITY,
        capsule,
        CollisionGroups::new(Group::NONE, Group::NONE),
        controller,
    ));
}

fn surround(mut commands: Commands, live: Res<Live>, mut surroundings: ResMut<Surroundings>) {
    let run = live.run();
    let strayed_m = surroundings
        .centre
        .map_or(f32::INFINITY, |centre| centre.distance(run.pose().spot()));
    surroundings.ready = strayed_m < SURROUNDINGS_M - 1.0;
    if strayed_m > RESETTLE_M || !surroundings.is_of(run) {
        surroundings.settle(&mut commands, run);
    }
    for (solid, collider) in &mut surroundings.near {
        let stands = match solid.kind {
            SolidKind::Barrier(barrier) => run.blocks(barrier),
            SolidKind::Wall | SolidKind::Prop(_) => true,
        };
        if stands && collider.is_none() {
            let min = on_floor(solid.min);
            let max = on_floor(solid.max).with_y(solid.height_m);
            let half = (max - min) / 2.0;
            let groups = CollisionGroups::new(SOLIDS, Group::ALL);
            *collider = Some(
                commands
                    .spawn((
                        Transform::from_translation(min + half),
                        Collider::cuboid(half.x, half.y, half.z),
                        groups,
                    ))
                    .id(),
            );
        } else if let Some(entity) = collider.take_if(|_| !stands) {
            commands.entity(entity).despawn();
        }
    }
}

/// Starts each move from the pose that the rules accepted, so that the two never drift apart.
fn push(
    time: Res<Time>,
    live: Res<Live>,
    intent: Res<Intent>,
    surroundings: Res<Surroundings>,
    body: Single<
        (
            &mut Transform,
            &mut GlobalTransform,
            &mut KinematicCharacterController,
        ),
        With<Body>,
    >,
) {
    let (mut place, mut global, mut controller) = body.into_inner();
    let run = live.run();
    place.translation = on_floor(run.pose().spot()).with_y(WAIST_M);
    *global = GlobalTransform::from(*place);
    let [x, z] = intent.actions.velocity(run.walk_only());
    let stride = Vec3::new(x, 0.0, z) * time.delta_secs();
    controller.translation =
        (surroundings.ready && !run.carried() && stride != Vec3::ZERO).then_some(stride);
}
