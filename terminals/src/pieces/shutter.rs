//! Any ball on a pad swaps the shutters that are linked to it, open for shut.
//!
//! A shutter rises out of the floor. A ball in its doorway holds it down until that ball has
//! gone, so it never pushes one.

use rapier3d::prelude::ColliderHandle;
use serde::Deserialize;

use super::shape::{
    BEZEL, Finish::*, INK, Motion, Relief::*, arc, band, disc, heading_rad, polygon, rectangle,
    star,
};
use super::{
    Check, Door, DoorSpec, Effects, Field, Figure, Hazard, MAX_HAZARDS, Moment, Part, Piece,
    PieceSpec, Set, Slot, Value, Works,
};
use crate::grid::distance;
use crate::world::Builder;
use crate::{BALL_RADIUS, Cell, Edge, Event, WALL_HEIGHT, WALL_THICKNESS, Wall, bearing_of};

const MAX_DOORS_OF_PAD: usize = 8;
const MAX_DOORS: usize = Set::CAPACITY - MAX_HAZARDS;

/// A ball presses a pad as its centre enters the cell, and holds it down until its centre is this
/// far outside, in ring widths. That is further than a ball bounces, and nearer than the far end
/// of any neighbouring cell.
const RELEASE_DISTANCE: f32 = 0.5;

/// A shutter takes this many ticks to rise or sink.
const RISE_TICKS: u8 = 18;

/// A ball rolls over a shutter that has risen for no more ticks than this.
const PASSABLE_TICKS: u8 = 4;

/// A ball whose centre is nearer than this to a doorway's line stands in it, in ring widths. One
/// that only leans on the shutter sinks in a little, and does not.
const DOORWAY_REACH: f32 = BALL_RADIUS + WALL_THICKNESS / 2.0 - 0.02;

/// Each pad has the next of these, and the next emblem, and so have its shutters.
const COLOURS: [u32; 4] = [0x7fd8ff, 0xffa3dc, 0xc2f27a, 0xcdb2ff];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShutterSpec {
    pub ring: i64,
    pub cell: i64,
    #[serde(default)]
    pub opens: Vec<DoorSpec>,
    #[serde(default)]
    pub shuts: Vec<DoorSpec>,
}

/// A pad with its doors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shutter {
    /// The pad.
    pub cell: Cell,
    doors: [Option<Door>; MAX_DOORS_OF_PAD],
}

impl Shutter {
    /// Doors past the most that one pad works are left out.
    pub(crate) fn new(cell: Cell, doors: impl IntoIterator<Item = Door>) -> Self {
        let mut given = doors.into_iter().fuse();
        let doors = std::array::from_fn(|_| given.next());
        Self { cell, doors }
    }
}

impl PieceSpec for ShutterSpec {
    type Sound = Shutter;

    const ABOUT: &str = "A pad. Any ball that rolls onto it swaps its shutters, open for shut.";

    fn icon() -> Vec<Figure> {
        vec![
            Glowing.figure(COLOURS[0], Flat(0.01), rectangle(0.92, 0.62)),
            Matte.figure(INK, Flat(0.02), emblem(0, 0.25)),
        ]
    }

    fn new(ring: i64, cell: i64) -> Self {
        Self {
            ring,
            cell,
            opens: Vec::new(),
            shuts: Vec::new(),
        }
    }

    fn with(self, pad: &Shutter) -> Self {
        let starting = |barred| {
            let doors = pad
                .doors()
                .into_iter()
                .filter(move |door| door.starts_barred == barred);
            doors.map(|door| door.edge.into()).collect()
        };
        Self {
            opens: starting(true),
            shuts: starting(false),
            ..self
        }
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            Value::Doors(&mut self.opens).named("opens", "These start shut"),
            Value::Doors(&mut self.shuts).named("shuts", "These start open"),
        ]
    }

    fn check(
        &self,
        cell: Option<Cell>,
        Check { judge, path, plan }: &mut Check,
    ) -> Option<Shutter> {
        let count = self.opens.len() + self.shuts.len();
        if !judge.at_most(path.clone(), "doors on this pad", count, MAX_DOORS_OF_PAD) {
            return None;
        }
        let mut doors: Vec<Door> = Vec::new();
        for (field, listed, starts_barred) in
            [("opens", &self.opens, true), ("shuts", &self.shuts, false)]
        {
            for (at, typed) in listed.iter().enumerate() {
                let path = path.then(field).then(at);
                let Some(place) = judge.place(&path, typed.place(), plan.rings()) else {
                    continue;
                };
                let edge = typed.edge(place);
                if plan.has_wall(edge) {
                    let remedy = edge.how_to_open();
                    let message = format!("a fixed wall stands in this shutter's door; {remedy}");
                    judge.refuse(path, message);
                } else if doors.iter().any(|door| door.edge == edge) {
                    judge.refuse(path, "this pad has this door twice");
                } else {
                    doors.push(Door {
                        edge,
                        starts_barred,
                    });
                }
            }
        }
        Some(Shutter::new(cell?, doors))
    }
}

impl Piece for Shutter {
    fn effects(&self) -> Effects {
        Effects {
            is_pad: true,
            ..Effects::default()
        }
    }

    fn doors(&self) -> Vec<Door> {
        self.doors.into_iter().flatten().collect()
    }

    fn clash(&self, earlier: &[Hazard]) -> Option<String> {
        for (old, own) in earlier
            .iter()
            .flat_map(|old| self.doors().into_iter().map(move |own| (old, own)))
        {
            let (edge, theirs) = (own.edge, old.doors());
            let Some(theirs) = theirs.iter().find(|door| door.edge == edge) else {
                continue;
            };
            if old.pressed_at().is_none() {
                return Some(format!("{edge} is taken by the {} before this", old.kind()));
            }
            if *theirs != own {
                let list = if theirs.starts_barred {
                    "opens"
                } else {
                    "shuts"
                };
                return Some(format!(
                    "the pad at {} has {edge} under `{list}`, and pads must agree on how a door starts",
                    old.cell()
                ));
            }
        }
        let count = leaves(&[earlier, &[Hazard::Shutter(*self)]].concat()).len();
        (count > MAX_DOORS)
            .then(|| format!("there are {count} shutters, and the limit is {MAX_DOORS}"))
    }

    fn install(&self, index: usize, all: &[Hazard], _: &mut Builder) -> Box<dyn Works> {
        let leaves = (all.len()..).zip(leaves(all));
        let linked = leaves.filter(|(_, leaf)| leaf.pads.has(index));
        Box::new(Pad {
            cell: self.cell,
            centre: self.cell.centre(),
            leaves: linked.map(|(index, _)| index).collect(),
            held_by: Set::default(),
        })
    }

    /// A plate that fills the cell, and a chain in the floor to each door.
    fn parts(&self, slot: Slot) -> Vec<Part> {
        let (cell, colour) = (self.cell, COLOURS[slot.nth % COLOURS.len()]);
        let (radius, centre) = (f32::from(cell.ring) + 0.5, cell.centre());
        let plate = |margin: f32| {
            let half_rad = cell.width_rad() / 2.0 - margin / radius;
            let line = arc(
                radius,
                cell.middle_rad() - half_rad,
                cell.middle_rad() + half_rad,
            );
            band(&line, 1.0 - 2.0 * margin)
        };
        let sign = |finish: super::Finish, colour, height| {
            (finish.figure(colour, Flat(height), emblem(slot.nth, 0.2)))
                .at(centre, cell.middle_rad())
        };
        let mut fixed = Vec::new();
        for door in self.doors() {
            fixed.extend(chain(centre, door.edge.point(0.5), colour));
        }
        fixed.push(Metal.figure(BEZEL, Raised(0.1), plate(0.1)));
        fixed.push(Matte.figure(INK, Flat(0.105), plate(0.17)));
        let up = vec![
            Glowing.figure(colour, Raised(0.2), plate(0.2)),
            sign(Matte, INK, 0.205),
        ];
        vec![
            Part::new(slot, Motion::Fixed, fixed),
            Part::new(slot, Motion::Before, up),
            Part::new(slot, Motion::After, vec![sign(Glowing, colour, 0.11)]),
        ]
    }
}

/// Lies in a groove from a pad to one of its shutters. Its links are flat and on edge in turn.
fn chain(from: [f32; 2], to: [f32; 2], colour: u32) -> Vec<Figure> {
    const PITCH: f32 = 0.21;
    let way = [to[0] - from[0], to[1] - from[1]];
    let links = (distance(from, to) / PITCH).round();
    let oval = polygon(6, 1.0)
        .into_iter()
        .map(|[x, y]| [0.075 * x, 0.15 * y]);
    let outlines = [
        oval.collect(),
        vec![[0.0, 0.13], [-0.01, -0.13], [0.01, -0.13]],
    ];
    let link = |nth: u16| {
        let share = (f32::from(nth) + 0.5) / links;
        let at = [from[0] + way[0] * share, from[1] + way[1] * share];
        let outline = outlines[usize::from(nth % 2)].clone();
        (Metal.figure(colour, Wire(0.024), outline)).at(at, bearing_of(way))
    };
    let groove = Matte.figure(0x0e2a30, Flat(0.008), band(&[from, to], 0.24));
    std::iter::once(groove)
        .chain((0..links as u16).map(link))
        .collect()
}

/// Tells the pads of a maze apart without colour.
fn emblem(nth: usize, radius: f32) -> Vec<[f32; 2]> {
    match nth % 5 {
        0 => polygon(3, radius * 1.1),
        1 => disc(radius * 0.82),
        2 => star(4, radius * 1.1, radius * 0.4),
        3 => rectangle(radius * 1.4, radius * 1.4),
        _ => rectangle(radius * 0.6, radius * 1.8),
    }
}

#[derive(Clone)]
struct Pad {
    cell: Cell,
    centre: [f32; 2],
    leaves: Set,
    /// Each ball by its owner, and the Maze Ball by the pad's own index.
    held_by: Set,
}

impl Works for Pad {
    fn react(&mut self, moment: &mut Moment) {
        let before = std::mem::take(&mut self.held_by);
        for (owner, ball) in moment.world.balls() {
            // No cell reaches this far from its middle, and the exact test is dear.
            if distance(ball.centre(), self.centre) > 1.5 + RELEASE_DISTANCE {
                continue;
            }
            let key = owner.unwrap_or(moment.index);
            let reach = if before.has(key) {
                RELEASE_DISTANCE
            } else {
                0.0
            };
            if self.cell.distance_to(ball.centre()) <= reach {
                self.held_by.insert(key);
            }
        }
        if before == Set::default() && self.held_by != before {
            moment.swaps.flip(self.leaves);
            moment.meet();
            *moment.met = moment.met.and(self.held_by);
            (moment.emit)(Event::PadPressed);
        }
    }

    fn amount(&self) -> f32 {
        f32::from(self.held_by != Set::default())
    }
}

/// One shutter, with the pads that work it.
pub(super) struct Leaf {
    pub door: Door,
    pads: Set,
}

/// The shutters of a maze, each once.
pub(super) fn leaves(hazards: &[Hazard]) -> Vec<Leaf> {
    let mut leaves: Vec<Leaf> = Vec::new();
    for (index, hazard) in hazards.iter().enumerate() {
        let Hazard::Shutter(pad) = hazard else {
            continue;
        };
        for door in pad.doors.into_iter().flatten() {
            match leaves.iter_mut().find(|leaf| leaf.door.edge == door.edge) {
                Some(leaf) => leaf.pads.insert(index),
                None => leaves.push(Leaf {
                    door,
                    pads: Set::from_iter([index]),
                }),
            }
        }
    }
    leaves
}

impl Leaf {
    pub fn install(&self, world: &mut Builder) -> Box<dyn Works> {
        let (wall, shut) = (self.door.edge.loose_wall(), self.door.starts_barred);
        let collider = world.barrier(&[wall], WALL_THICKNESS).enabled(shut);
        Box::new(Rising {
            door: self.door,
            wall,
            pads: self.pads,
            collider: world.colliders.insert(collider),
            shut,
            risen_ticks: if shut { RISE_TICKS } else { 0 },
        })
    }

    /// A groove between two posts, and a slatted leaf that stands in it. Both carry the emblem of
    /// each of their pads.
    pub fn parts(&self, slot: Slot, slots: &[Slot]) -> Vec<Part> {
        let (edge, top) = (self.door.edge, WALL_HEIGHT + 0.03);
        let pads = slots.iter().filter(|pad| self.pads.has(pad.index));
        let pads: Vec<usize> = pads.map(|pad| pad.nth).collect();
        let colour_of = |nth: usize| COLOURS[nth % COLOURS.len()];
        let along = |figure: Figure, share| figure.at(edge.point(share), heading_rad(edge, share));
        let badges = |height: f32, most: f32| {
            let size = (0.4 / pads.len() as f32).min(most);
            let badge = |(at, &nth): (usize, &usize)| {
                let aside = (at as f32 - (pads.len() - 1) as f32 / 2.0) * 2.0 * size;
                let share = 0.5 + aside / distance(edge.point(0.0), edge.point(1.0));
                let sign = Glowing.figure(
                    colour_of(nth),
                    Flat(height + 0.01),
                    emblem(nth, 0.75 * size),
                );
                [Matte.figure(INK, Flat(height), disc(size)), sign]
                    .map(|figure| along(figure, share))
            };
            pads.iter().enumerate().flat_map(badge).collect::<Vec<_>>()
        };
        let (colour, line) = (colour_of(pads[0]), edge.wall().points());
        let post = Glowing.figure(colour, Raised(top + 0.03), rectangle(0.26, 0.16));
        let mut frame = vec![Matte.figure(0x0e2a30, Flat(0.02), band(&line, 0.04))];
        frame.extend(badges(0.09, 0.16));
        frame.extend([0.0, 1.0].map(|share| along(post.clone(), share)));
        let slat = Matte.figure(INK, Flat(top + 0.005), rectangle(0.24, 0.035));
        let mut leaf = vec![Glowing.figure(colour, Raised(top), band(&line, 0.24))];
        leaf.extend([0.2, 0.8].map(|share| along(slat.clone(), share)));
        leaf.extend(badges(top + 0.01, 0.22));
        vec![
            Part::new(slot, Motion::Fixed, frame),
            Part::new(slot, Motion::Grows(edge.point(0.5)), leaf),
        ]
    }
}

#[derive(Clone)]
struct Rising {
    door: Door,
    wall: Wall,
    pads: Set,
    collider: ColliderHandle,
    /// Where the pads have sent it.
    shut: bool,
    risen_ticks: u8,
}

impl Works for Rising {
    fn react(&mut self, moment: &mut Moment) {
        let world = &mut *moment.world;
        let was_solid = self.risen_ticks > PASSABLE_TICKS;
        if was_solid
            && moment.met.and(self.pads) != *moment.met
            && world.pushed(self.collider, &world.ball)
        {
            *moment.met = moment.met.and(self.pads);
        }
        self.shut ^= moment.swaps.has(moment.index);
        let in_doorway = |(_, ball): (_, &crate::world::Ball)| {
            self.wall.distance_to(ball.centre()) < DOORWAY_REACH
        };
        if !self.shut {
            self.risen_ticks = self.risen_ticks.saturating_sub(1);
        } else if self.risen_ticks != PASSABLE_TICKS || !world.balls().any(in_doorway) {
            self.risen_ticks = RISE_TICKS.min(self.risen_ticks + 1);
        }
        if (self.risen_ticks > PASSABLE_TICKS) != was_solid {
            world.colliders[self.collider].set_enabled(!was_solid);
        }
    }

    fn amount(&self) -> f32 {
        f32::from(self.risen_ticks) / f32::from(RISE_TICKS)
    }

    fn is_changed(&self) -> bool {
        self.shut != self.door.starts_barred
    }

    fn bars(&self) -> Option<Edge> {
        self.shut.then_some(self.door.edge)
    }
}
