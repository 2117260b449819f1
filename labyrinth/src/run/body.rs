//! Judges where the body says it is, and what it can reach and see from there.

use labyrinth_terminals::TICK_SECONDS;

use super::{Event, Pose, Run};
use crate::layout::{
    BODY_RADIUS_M, PlaceKind, PropKind, RUN_M_PER_S, Solid, SolidKind, Spot, WALK_M_PER_S,
};

/// A character controller sinks a little into what it slides along, so a smaller body is judged.
const JUDGED_RADIUS_M: f32 = BODY_RADIUS_M - 0.05;

/// It also runs a little fast when it pushes itself clear of a wall.
const SPEED_ALLOWANCE: f32 = 1.1;

/// Unused movement is kept up to this, which lets a controller make up a jolt in one tick.
pub(super) const LONGEST_STRIDE_M: f32 = 0.24;

const _: () = assert!(
    LONGEST_STRIDE_M < JUDGED_RADIUS_M,
    "no stride may jump into a solid"
);

const TERMINAL_REACH_M: f32 = 3.6;

/// Short of a chute that lies just beyond a shut door.
const CHUTE_REACH_M: f32 = 2.6;
const PEDESTAL_REACH_M: f32 = 3.0;

/// The furthest that a clue can be read from.
const READING_DISTANCE_M: f32 = 5.0;

/// The cosine of 45 degrees: half of the usual field of view.
const IN_VIEW_COS: f32 = std::f32::consts::FRAC_1_SQRT_2;
const IN_VIEW_PITCH_RAD: f32 = 0.7;

impl Run {
    pub(super) fn move_body(&mut self, wanted: Pose, events: &mut Vec<Event>) {
        if self.carried() {
            self.pose = self.pose.looking_as(wanted);
            return;
        }
        let speed = if self.walk_only() {
            WALK_M_PER_S
        } else {
            RUN_M_PER_S
        };
        self.stride_m =
            LONGEST_STRIDE_M.min(self.stride_m + speed * SPEED_ALLOWANCE * TICK_SECONDS);
        let distance = self.pose.distance_m(wanted);
        if distance > self.stride_m || (distance > 0.0 && self.digs_in(wanted.spot())) {
            self.pose = self.pose.looking_as(wanted);
            events.push(Event::PoseRefused);
            return;
        }
        self.stride_m -= distance;
        self.pose = wanted;
        self.note_place(events);
    }

    fn note_place(&mut self, events: &mut Vec<Event>) {
        let place = self.layout().place_at(self.pose.spot().square());
        if place != self.place {
            self.place = place;
            events.push(Event::Entered { place });
        }
    }

    /// Whether moving to `spot` goes into a solid. Moving out of one is always allowed.
    fn digs_in(&self, spot: Spot) -> bool {
        let was = self.pose.spot();
        // From a wall's very face, no spot within it is any nearer.
        self.layout().is_wall(spot.square())
            || self
                .obstacles_near(spot, JUDGED_RADIUS_M)
                .any(|solid| solid.nearest(spot).distance(spot) < solid.nearest(was).distance(was))
    }

    /// The solids that stop a body now and lie within `radius_m` of `spot`.
    pub(crate) fn obstacles_near(&self, spot: Spot, radius_m: f32) -> impl Iterator<Item = Solid> {
        self.layout().solids_near(spot).filter(move |solid| {
            solid.nearest(spot).distance(spot) < radius_m
                && match solid.kind {
                    SolidKind::Barrier(barrier) => self.blocks(barrier),
                    SolidKind::Wall | SolidKind::Prop(_) => true,
                }
        })
    }

    /// The area whose terminal the player can work from here.
    pub fn terminal_within_reach(&self) -> Option<usize> {
        let area = self.place().area;
        self.reaches(area, PropKind::Terminal).then_some(area)
    }

    pub(super) fn reaches(&self, area: usize, kind: PropKind) -> bool {
        let reach = match kind {
            PropKind::Terminal => TERMINAL_REACH_M,
            PropKind::Pedestal => PEDESTAL_REACH_M,
            _ => CHUTE_REACH_M,
        };
        let (place, spot) = (self.place(), self.pose.spot());
        let props = self.layout().obstacles_in(self.place);
        props
            .filter(|prop| prop.kind == kind && prop.area == area)
            .any(|prop| {
                prop.at.distance(spot) <= reach
                    && place
                        .grid
                        .in_sight(place.own_square(spot.square()), prop.square)
            })
    }

    /// The area whose panel is near, faces the player and is in view.
    pub(super) fn terminal_in_view(&self) -> Option<usize> {
        if self.place().kind != PlaceKind::Court {
            return None;
        }
        let terminal = self.layout().prop(self.place().area, PropKind::Terminal)?;
        let (spot, [forward_x, forward_z]) = (self.pose.spot(), self.pose.forward());
        let (x, z) = (terminal.at.x - spot.x, terminal.at.z - spot.z);
        let distance = terminal.at.distance(spot);
        // The panel cannot be read from more than 60 degrees to its side.
        let (back_x, back_z) = terminal.facing.reversed().offset();
        let before_m = x * back_x as f32 + z * back_z as f32;
        let readable = distance <= READING_DISTANCE_M && before_m >= distance / 2.0;
        let in_view = x * forward_x + z * forward_z >= IN_VIEW_COS * distance
            && self.pose.pitch_rad().abs() <= IN_VIEW_PITCH_RAD;
        (readable && in_view).then_some(terminal.area)
    }
}
