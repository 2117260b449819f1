//! A rotor's curved blades circle the axle along the inner wall of a ring, and shut its gaps as
//! they pass.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use rapier3d::prelude::*;
use serde::Deserialize;

use super::shape::{Finish::*, INK, Motion, Relief::*, arc, arrowhead, band, rectangle};
use super::{
    Check, Effects, Field, Figure, Hazard, Moment, Part, Piece, PieceSpec, Slot, Value, Works,
    turn_after,
};
use crate::world::{Builder, clockwise};
use crate::{BALL_RADIUS, Cell, MAX_RINGS, TICK_SECONDS, WALL_HEIGHT, Wall, cells_in_ring, polar};

/// Thinner than a fixed wall, so that a blade runs inside the wall and is felt only in the gaps.
const THICKNESS: f32 = 0.12;

/// In ring widths a second. A faster blade could pinch the ball before it slips aside.
const MAX_BLADE_SPEED: f32 = 4.0;

const _: () = assert!(MAX_BLADE_SPEED * TICK_SECONDS < BALL_RADIUS / 2.0);

/// Blades are drawn wide, so that they show on both sides of the wall that they run in.
const DRAWN_WIDTH: f32 = 0.28;
const COLOUR: u32 = 0xffa070;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RotorSpec {
    pub ring: i64,
    pub cell: i64,
    #[serde(default = "one")]
    pub span: i64,
    #[serde(default = "one")]
    pub blades: i64,
    pub deg_per_s: f32,
}

fn one() -> i64 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotor {
    /// The first blade starts on this cell's inner wall.
    pub cell: Cell,
    /// How many cells each blade covers.
    pub(crate) span: u8,
    /// How many blades there are, evenly spaced.
    pub(crate) blades: u8,
    /// Clockwise, against the panel.
    pub(crate) rad_per_s: f32,
}

impl PieceSpec for RotorSpec {
    type Sound = Rotor;

    const ABOUT: &str =
        "Blades that circle along a ring's inner wall, and shut its gaps as they pass.";

    fn icon() -> Vec<Figure> {
        let arrow = Matte.figure(INK, Flat(0.02), arrowhead(0.22, 0.2));
        vec![
            Glowing.figure(COLOUR, Flat(0.01), rectangle(0.95, DRAWN_WIDTH + 0.06)),
            arrow.clone().at([-0.2, 0.0], FRAC_PI_2),
            arrow.at([0.22, 0.0], FRAC_PI_2),
        ]
    }

    fn new(ring: i64, cell: i64) -> Self {
        Self {
            ring,
            cell,
            span: 1,
            blades: 1,
            // Slow enough for every ring.
            deg_per_s: 18.0,
        }
    }

    fn with(self, rotor: &Rotor) -> Self {
        Self {
            span: rotor.span.into(),
            blades: rotor.blades.into(),
            deg_per_s: (rotor.rad_per_s.to_degrees() * 100.0).round() / 100.0,
            ..self
        }
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        let (cells, fastest) = (i64::from(cells_in_ring(MAX_RINGS)), top_deg_per_s(1));
        vec![
            Value::Whole(&mut self.span, 1..=cells - 1).named("span", "A blade's length, in cells"),
            Value::Whole(&mut self.blades, 1..=cells / 2)
                .named("blades", "How many blades there are"),
            Value::Real(&mut self.deg_per_s, -fastest..=fastest)
                .named("deg_per_s", "Degrees a second; below zero is anticlockwise"),
        ]
    }

    fn check(&self, cell: Option<Cell>, check: &mut Check) -> Option<Rotor> {
        // With no such ring, what suits no ring at all is still reported.
        let rings = 1..=check.plan.rings();
        let known = u8::try_from(self.ring)
            .ok()
            .filter(|ring| rings.contains(ring));
        let (ring, deg_per_s) = (known.unwrap_or(1), self.deg_per_s);
        let limit = top_deg_per_s(ring);
        let fits = (1.0..=limit).contains(&deg_per_s.abs());
        if !fits {
            let message = format!(
                "a rotor on ring {ring} turns 1 to {limit} degrees a second either way, not {deg_per_s:?}"
            );
            check.refuse("deg_per_s", message);
        }
        let cells = i64::from(cells_in_ring(known.unwrap_or(MAX_RINGS)));
        // A clear cell must follow each blade, or the rotor would never let the ball by.
        let blades = check.within("blades", self.blades, 1..=cells / 2);
        let span = check.within("span", self.span, 1..=cells / blades.unwrap_or(1) - 1);
        fits.then_some(Rotor {
            cell: cell?,
            span: span? as u8,
            blades: blades? as u8,
            rad_per_s: deg_per_s.to_radians(),
        })
    }
}

fn top_deg_per_s(ring: u8) -> f32 {
    (MAX_BLADE_SPEED / f32::from(ring)).to_degrees().floor()
}

impl Rotor {
    /// The bearings at which each blade begins and ends, before any turning.
    fn reaches(self) -> impl Iterator<Item = (f32, f32)> {
        (0..self.blades).map(move |nth| {
            let from_rad = self.cell.start_rad() + TAU * f32::from(nth) / f32::from(self.blades);
            (
                from_rad,
                from_rad + f32::from(self.span) * self.cell.width_rad(),
            )
        })
    }
}

impl Piece for Rotor {
    fn effects(&self) -> Effects {
        Effects {
            leaves_cell_free: true,
            turns: Some((self.rad_per_s, TAU / f32::from(self.blades))),
            ..Effects::default()
        }
    }

    fn clash(&self, earlier: &[Hazard]) -> Option<String> {
        let ring = self.cell.ring;
        let same_ring = |old: &Hazard| matches!(old, Hazard::Rotor(old) if old.cell.ring == ring);
        (earlier.iter().any(same_ring))
            .then(|| format!("ring {ring} has a rotor already; give that one more `blades`"))
    }

    fn install(&self, _: usize, _: &[Hazard], world: &mut Builder) -> Box<dyn Works> {
        let radius = f32::from(self.cell.ring);
        let blade = |(from_rad, to_rad)| Wall::Arc {
            radius,
            from_rad,
            to_rad,
        };
        let walls: Vec<_> = self.reaches().map(blade).collect();
        let body = RigidBodyBuilder::kinematic_position_based().can_sleep(false);
        let body = world.bodies.insert(body);
        // Slippery, so that a pinched ball is squeezed out and not wedged in.
        let blades = (world.barrier(&walls, THICKNESS))
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min);
        Box::new(Blades {
            rad_per_s: self.rad_per_s,
            angle_rad: 0.0,
            body,
            collider: world
                .colliders
                .insert_with_parent(blades, body, &mut world.bodies),
        })
    }

    /// The blades hang from a wire ring, and arrows on them show which way they go.
    fn parts(&self, slot: Slot) -> Vec<Part> {
        let (radius, top) = (f32::from(self.cell.ring), WALL_HEIGHT + 0.1);
        let wire = |from_rad: f32| {
            let half = band(&arc(radius, from_rad, from_rad + PI), 0.045);
            Metal.figure(0xe08a58, Flat(top - 0.01), half)
        };
        let mut figures = vec![wire(0.0), wire(PI)];
        for (from_rad, to_rad) in self.reaches() {
            let blade = band(&arc(radius, from_rad, to_rad), DRAWN_WIDTH);
            figures.push(Glowing.figure(COLOUR, Raised(top), blade));
            let arrows = 2 * self.span;
            figures.extend((0..arrows).map(|nth| {
                let at_rad =
                    from_rad + (to_rad - from_rad) * (f32::from(nth) + 0.5) / f32::from(arrows);
                let arrow = Matte.figure(INK, Flat(top + 0.01), arrowhead(0.2, 0.24));
                arrow.at(
                    polar(radius, at_rad),
                    at_rad + FRAC_PI_2.copysign(self.rad_per_s),
                )
            }));
        }
        vec![Part::new(slot, Motion::Turns(1.0), figures)]
    }
}

#[derive(Clone)]
struct Blades {
    rad_per_s: f32,
    angle_rad: f32,
    body: RigidBodyHandle,
    collider: ColliderHandle,
}

impl Works for Blades {
    fn drive(&mut self, moment: &mut Moment) {
        self.angle_rad = turn_after(self.rad_per_s, moment.time);
        let (rotation, body) = (
            clockwise(self.angle_rad),
            &mut moment.world.bodies[self.body],
        );
        // A quaternion and its negative are one pose, but rapier takes a step between them for a
        // whole turn, and would fling any ball beside a blade.
        let same_sign = rotation.dot(*body.rotation()) >= 0.0;
        body.set_next_kinematic_rotation(if same_sign { rotation } else { -rotation });
    }

    fn react(&mut self, moment: &mut Moment) {
        if !moment.is_met() && moment.world.pushed(self.collider, &moment.world.ball) {
            moment.meet();
        }
    }

    fn amount(&self) -> f32 {
        self.angle_rad
    }
}
