//! A bolt is a weight in a slot that joins two neighbouring doors, and it stands in one of them.
//!
//! Friction holds it, whatever strikes it, until the slot tilts past its angle. Then it runs on a
//! rapier joint to the lower end, unless the slot comes level first. It shoves a ball out of its
//! way, and one that is caught dead centre jams it.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::RangeInclusive;

use rapier3d::prelude::*;
use serde::Deserialize;

use super::shape::{
    Finish::*, INK, Motion, Relief::*, arrowhead, band, disc, heading_rad, rectangle,
};
use super::{
    Check, Door, Effects, Field, Figure, Hazard, Moment, Part, Piece, PieceSpec, Slide, Slot,
    Value, Works,
};
use crate::world::{Builder, FRICTION, World, clockwise};
use crate::{Cell, Edge, Event, TICK_SECONDS, WALL_HEIGHT, bearing_of, polar};

const TILT_DEG: RangeInclusive<f32> = 15.0..=80.0;

/// About six balls' worth: enough to lift one aside, and too little to press it into a wall.
const MASS: f32 = 0.5;

/// Its mass in the ways that it cannot move, so that a ball does not strain the joint.
const STIFF_MASS: f32 = 500.0;

/// Along the slot, in ring widths a second squared and a second.
const ACCELERATION: f32 = 60.0;
const TOP_SPEED: f32 = 5.0;

/// A bolt this near to the end of its slot has arrived, in ring widths.
const ARRIVED: f32 = 0.005;

const STEEL: u32 = 0xdde6ee;
const RAIL: u32 = 0x93a4b0;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoltSpec {
    pub ring: i64,
    pub cell: i64,
    pub slides: Slide,
    #[serde(default = "usual_tilt_deg")]
    pub tilt_deg: f32,
}

fn usual_tilt_deg() -> f32 {
    45.0
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bolt {
    pub cell: Cell,
    slides: Slide,
    tilt_deg: f32,
    /// Where it starts, and where it slides to.
    ends: [Edge; 2],
    /// Whether each end lies in a fixed wall.
    hidden: [bool; 2],
}

impl PieceSpec for BoltSpec {
    type Sound = Bolt;

    const ABOUT: &str = "A weight in a slot. It slides from one door to the next once the slot is tilted far enough.";

    fn icon() -> Vec<Figure> {
        let rail = Matte.figure(INK, Flat(0.01), rectangle(1.0, 0.05));
        vec![
            rail.clone().at([0.0, 0.21], 0.0),
            rail.at([0.0, -0.21], 0.0),
            Glowing
                .figure(STEEL, Flat(0.02), rectangle(0.56, 0.24))
                .at([-0.18, 0.0], 0.0),
            Glowing
                .figure(STEEL, Flat(0.03), disc(0.19))
                .at([-0.18, 0.0], 0.0),
            Glowing
                .figure(STEEL, Flat(0.02), arrowhead(0.28, 0.2))
                .at([0.32, 0.0], FRAC_PI_2),
        ]
    }

    fn new(ring: i64, cell: i64) -> Self {
        Self {
            ring,
            cell,
            slides: Slide::Clockwise,
            tilt_deg: usual_tilt_deg(),
        }
    }

    fn with(
        self,
        &Bolt {
            slides, tilt_deg, ..
        }: &Bolt,
    ) -> Self {
        Self {
            slides,
            tilt_deg,
            ..self
        }
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            Value::Slide(&mut self.slides)
                .named("slides", "The way that it leaves its starting place"),
            Value::Real(&mut self.tilt_deg, TILT_DEG).named(
                "tilt_deg",
                "It slides once its slot is this many degrees from level",
            ),
        ]
    }

    fn check(&self, cell: Option<Cell>, check: &mut Check) -> Option<Bolt> {
        let tilt_deg = check.within("tilt_deg", self.tilt_deg, TILT_DEG);
        let cell = cell?;
        let ends = ends(cell, self.slides, check.plan.rings());
        let ends = ends
            .map_err(|fault| check.refuse("slides", fault.to_string()))
            .ok()?;
        let hidden = ends.map(|edge| check.plan.has_wall(edge));
        if hidden == [true; 2] {
            let [from, to] = ends;
            let message =
                format!("this bolt would never leave the fixed walls; open {from} or {to}");
            check.refuse("slides", message);
            return None;
        }
        Some(Bolt {
            cell,
            slides: self.slides,
            tilt_deg: tilt_deg?,
            ends,
            hidden,
        })
    }
}

#[derive(Debug, thiserror::Error)]
enum NoSlot {
    #[error("a bolt in ring 1 cannot slide into the centre")]
    Centre,
    #[error("a bolt in the last ring cannot slide out of the maze")]
    Rim,
    #[error(
        "ring {0} has half as many cells, so only a bolt before an even cell can slide into it"
    )]
    MidCell(u8),
}

fn ends(cell: Cell, slides: Slide, rings: u8) -> Result<[Edge; 2], NoSlot> {
    let first_outward = |cell: Cell| cell.outward().next().filter(|outer| outer.ring <= rings);
    let inner = cell.inward();
    Ok(match slides {
        Slide::Clockwise => [cell, cell.clockwise()].map(Edge::Inner),
        Slide::Anticlockwise => [cell, cell.anticlockwise()].map(Edge::Inner),
        Slide::Outward => [cell, first_outward(cell).ok_or(NoSlot::Rim)?].map(Edge::Side),
        Slide::Inward if inner.ring == 0 => return Err(NoSlot::Centre),
        Slide::Inward if first_outward(inner) != Some(cell) => {
            return Err(NoSlot::MidCell(inner.ring));
        }
        Slide::Inward => [cell, inner].map(Edge::Side),
    })
}

/// The line that a bolt moves along.
#[derive(Clone, Copy)]
enum Track {
    /// Clockwise about the axle, or anticlockwise below zero.
    Curved { radius: f32, whole_rad: f32 },
    /// One ring width in this direction.
    Straight(Vector),
}

impl Bolt {
    /// 1 if it leaves its start clockwise or outwards, otherwise -1.
    fn sign(&self) -> f32 {
        match self.slides {
            Slide::Clockwise | Slide::Outward => 1.0,
            Slide::Anticlockwise | Slide::Inward => -1.0,
        }
    }

    /// The direction in which it leaves its start, at the middle of the slot.
    fn bearing_rad(&self) -> f32 {
        let forwards = self.sign() > 0.0;
        let heading_rad = heading_rad(self.ends[0], f32::from(forwards));
        bearing_of(polar(self.sign(), heading_rad))
    }

    fn direction(&self) -> Vector {
        let [x, y] = polar(1.0, self.bearing_rad());
        Vector::new(x, y, 0.0)
    }

    fn track(&self) -> Track {
        match self.ends[0] {
            Edge::Inner(cell) => Track::Curved {
                radius: cell.ring.into(),
                whole_rad: self.sign() * cell.width_rad(),
            },
            Edge::Side(_) => Track::Straight(self.direction()),
        }
    }
}

impl Piece for Bolt {
    fn effects(&self) -> Effects {
        Effects {
            leaves_cell_free: true,
            tips: true,
            ..Effects::default()
        }
    }

    fn doors(&self) -> Vec<Door> {
        let door = |end: usize| Door {
            edge: self.ends[end],
            starts_barred: end == 0,
        };
        (0..2).filter(|&end| !self.hidden[end]).map(door).collect()
    }

    fn clash(&self, earlier: &[Hazard]) -> Option<String> {
        earlier.iter().find_map(|old| {
            let taken = match old {
                Hazard::Bolt(old) => old.ends.to_vec(),
                other => other.doors().iter().map(|door| door.edge).collect(),
            };
            let edge = self.ends.iter().find(|edge| taken.contains(edge))?;
            Some(format!("{edge} is taken by the {} before this", old.kind()))
        })
    }

    fn install(&self, _: usize, _: &[Hazard], world: &mut Builder) -> Box<dyn Works> {
        let track = self.track();
        let (mass, inertia) = match track {
            Track::Curved { radius, .. } => (STIFF_MASS, MASS * radius * radius),
            Track::Straight(_) => (MASS, STIFF_MASS * 100.0),
        };
        let weight = RigidBodyBuilder::fixed()
            .additional_mass_properties(MassProperties::new(
                Vector::ZERO,
                mass,
                Vector::splat(inertia),
            ))
            // The world's gravity is the Maze Ball's pull, which is not the bolt's.
            .gravity_scale(0.0)
            .gyroscopic_forces_enabled(false)
            .can_sleep(false);
        let (panel, body) = (
            world.bodies.insert(RigidBodyBuilder::fixed()),
            world.bodies.insert(weight),
        );
        let bar = (world.slider(self.ends[0].loose_wall()))
            .friction_combine_rule(CoefficientCombineRule::Min);
        Box::new(Weight {
            ends: self.ends,
            track,
            direction: self.direction(),
            slips_at: libm::sinf(self.tilt_deg.to_radians()),
            panel,
            body,
            collider: world
                .colliders
                .insert_with_parent(bar, body, &mut world.bodies),
            travel: 0.0,
            sliding: None,
        })
    }

    /// A slot with arrows towards each end, and a bright bar with a round weight on it.
    fn parts(&self, slot: Slot) -> Vec<Part> {
        let top = WALL_HEIGHT + 0.05;
        let mut groove = Vec::new();
        for (end, way) in [(0, -self.sign()), (1, self.sign())] {
            let (edge, hidden) = (self.ends[end], self.hidden[end]);
            let line = edge.wall().points();
            // Two thin rails, since a filled slot would make an open doorway look barred.
            let outline = band(&line, 0.38);
            for side in outline.chunks(line.len()) {
                groove.push(Glowing.figure(RAIL, Flat(0.022), band(side, 0.045)));
            }
            let height = if hidden { WALL_HEIGHT + 0.015 } else { 0.03 };
            groove.extend([0.3, 0.7].map(|share| {
                let turn_rad = heading_rad(edge, share) + if way > 0.0 { 0.0 } else { PI };
                (Glowing.figure(STEEL, Flat(height), arrowhead(0.26, 0.22)))
                    .at(edge.point(share), turn_rad)
            }));
        }
        let (start, middle) = (self.ends[0], self.ends[0].point(0.5));
        let bar = vec![
            Glowing.figure(STEEL, Raised(top), band(&start.wall().points(), 0.28)),
            Matte
                .figure(INK, Raised(top + 0.02), disc(0.25))
                .at(middle, 0.0),
            Glowing
                .figure(STEEL, Raised(top + 0.04), disc(0.2))
                .at(middle, 0.0),
            (Matte.figure(INK, Flat(top + 0.05), rectangle(0.07, 0.3)))
                .at(middle, heading_rad(start, 0.5)),
        ];
        let motion = match self.track() {
            Track::Curved { whole_rad, .. } => Motion::Turns(whole_rad),
            Track::Straight(way) => Motion::Shifts([way.x, way.y]),
        };
        vec![
            Part::new(slot, Motion::Fixed, groove),
            Part::new(slot, motion, bar),
        ]
    }
}

/// Speeds are along the slot, away from the start, in ring widths a second.
impl Track {
    fn length(self) -> f32 {
        match self {
            Self::Curved { radius, whole_rad } => radius * whole_rad.abs(),
            Self::Straight(_) => 1.0,
        }
    }

    fn joint(self) -> GenericJoint {
        match self {
            // Rapier's angles run anticlockwise.
            Self::Curved { whole_rad, .. } => RevoluteJointBuilder::new(Vector::Z)
                .limits([(-whole_rad).min(0.0), (-whole_rad).max(0.0)])
                .into(),
            Self::Straight(way) => PrismaticJointBuilder::new(way).limits([0.0, 1.0]).into(),
        }
    }

    fn pose(self, travel: f32) -> Pose {
        match self {
            Self::Curved { whole_rad, .. } => {
                Pose::from_parts(Vector::ZERO, clockwise(whole_rad * travel))
            }
            Self::Straight(way) => Pose::from_translation(way * travel),
        }
    }

    fn travel(self, body: &RigidBody) -> f32 {
        match self {
            Self::Curved { whole_rad, .. } => {
                -2.0 * libm::atan2f(body.rotation().z, body.rotation().w) / whole_rad
            }
            Self::Straight(way) => body.translation().dot(way),
        }
    }

    fn speed(self, body: &RigidBody) -> f32 {
        match self {
            Self::Curved { radius, whole_rad } => -body.angvel().z * radius * whole_rad.signum(),
            Self::Straight(way) => body.linvel().dot(way),
        }
    }

    fn set_speed(self, body: &mut RigidBody, speed: f32) {
        match self {
            Self::Curved { radius, whole_rad } => {
                body.set_angvel(Vector::NEG_Z * (speed / radius * whole_rad.signum()), true);
            }
            Self::Straight(way) => body.set_linvel(way * speed, true),
        }
    }
}

#[derive(Clone)]
struct Weight {
    ends: [Edge; 2],
    track: Track,
    direction: Vector,
    /// The sine of its tilt.
    slips_at: f32,
    panel: RigidBodyHandle,
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// From 0 at its start to 1 at the other end.
    travel: f32,
    /// 1 away from its start or -1 back, and the joint that it runs on. At rest it is a fixed
    /// body, which no ball can shift and which costs the solver nothing.
    sliding: Option<(f32, ImpulseJointHandle)>,
}

impl Weight {
    /// How far it has yet to go, in ring widths.
    fn room(&self, way: f32) -> f32 {
        self.track.length()
            * if way > 0.0 {
                1.0 - self.travel
            } else {
                self.travel
            }
    }

    fn release(&mut self, way: f32, world: &mut World) {
        world.bodies[self.body].set_body_type(RigidBodyType::Dynamic, true);
        // Slippery, so that it neither drags a ball along nor is held by one.
        world.colliders[self.collider].set_friction(0.0);
        let joint = world
            .joints
            .0
            .insert(self.panel, self.body, self.track.joint(), true);
        self.sliding = Some((way, joint));
    }

    fn hold(&mut self, world: &mut World) {
        if let Some((_, joint)) = self.sliding.take() {
            world.joints.0.remove(joint, false);
        }
        let body = &mut world.bodies[self.body];
        body.set_body_type(RigidBodyType::Fixed, false);
        body.set_position(self.track.pose(self.travel), false);
        world.colliders[self.collider].set_friction(FRICTION);
    }
}

impl Works for Weight {
    fn drive(&mut self, moment: &mut Moment) {
        let slope = self.direction.dot(moment.down);
        match self.sliding {
            None if slope.abs() > self.slips_at && self.room(slope) > 0.0 => {
                self.release(slope.signum(), moment.world);
                (moment.emit)(Event::BoltSliding);
            }
            Some((way, _)) if slope * way <= 0.0 => self.hold(moment.world),
            None | Some(_) => {}
        }
        if let Some((way, _)) = self.sliding {
            let body = &mut moment.world.bodies[self.body];
            let speed = way * self.track.speed(body) + ACCELERATION * TICK_SECONDS;
            let speed = speed.min(TOP_SPEED).min(self.room(way) / TICK_SECONDS);
            self.track.set_speed(body, way * speed);
        }
    }

    fn react(&mut self, moment: &mut Moment) {
        if !moment.is_met() && moment.world.pushed(self.collider, &moment.world.ball) {
            moment.meet();
        }
        if let Some((way, _)) = self.sliding {
            self.travel = (self.track.travel(&moment.world.bodies[self.body])).clamp(0.0, 1.0);
            if self.room(way) < ARRIVED {
                self.travel = f32::from(way > 0.0);
                self.hold(moment.world);
                (moment.emit)(Event::BoltShot);
            }
        }
    }

    fn amount(&self) -> f32 {
        self.travel
    }

    fn is_changed(&self) -> bool {
        self.travel > 0.5
    }

    fn bars(&self) -> Option<Edge> {
        Some(self.ends[usize::from(self.is_changed())])
    }
}
