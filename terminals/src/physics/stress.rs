//! Throws the lever about in crowded mazes, and watches for a ball that goes through anything.

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rapier3d::prelude::*;
use rayon::prelude::*;

use super::Attempt;
use super::panel::Drive;
use crate::grid::distance;
use crate::samples::{self, read};
use crate::{
    Cell, DoorSpec, Edge, Event, Lever, Maze, Plan, Recipe, Slide, TerminalSpec, Wall,
    cells_in_ring,
};

/// Four times the game's speed, reached ten times as fast.
pub(super) const VIOLENT: Drive = Drive {
    top_rad_per_s: 4.0,
    rad_per_s2: 40.0,
};

/// In ring widths a second. The violent drive gets a ball to about 100.
const FLUNG_SPEED: f32 = 150.0;

/// Long corridors with many gaps, in which balls reach their highest speeds.
fn open_plan(rings: u8, random: &mut Xoshiro256PlusPlus) -> Plan {
    let mut plan = Plan::bare(rings, 0);
    for cell in Cell::all(rings).skip(1) {
        plan.set_wall(
            Edge::Inner(cell),
            cell.index > 0 && random.random_bool(0.85),
        );
        plan.set_wall(Edge::Side(cell), random.random_bool(0.03));
    }
    plan
}

/// A maze with every kind of hazard, and rotors at their top speed. For half of the seeds the walls
/// are generated, and the hazards lie near the centre, where the balls stay. The rest are open.
pub(super) fn crowded(seed: u64) -> Maze {
    let rings = 4 + (seed % 9) as u8;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (plan, used_rings) = match seed % 4 {
        0 | 1 => (
            samples::candidate(&Recipe::new(rings, seed)).plan().clone(),
            1..=3,
        ),
        _ => (open_plan(rings, &mut random), rings - 2..=rings),
    };
    let mut cells: Vec<_> = used_rings.flat_map(Cell::of_ring).collect();
    let mut doors: Vec<_> = (cells.iter())
        .flat_map(|&cell| [Edge::Inner(cell), Edge::Side(cell)])
        .filter(|&edge| !plan.has_wall(edge))
        .map(DoorSpec::from)
        .collect();
    cells.shuffle(&mut random);
    doors.shuffle(&mut random);
    let mut places =
        (cells.iter().cycle()).map(|cell| format!("ring: {}, cell: {}", cell.ring, cell.index));
    let mut wanted: Vec<_> = ["Stone", "Stone", "AntiBall", "Hole", "Switch"]
        .into_iter()
        .zip(&mut places)
        .map(|(kind, place)| format!("{kind}({place})"))
        .collect();
    for ring in (1..=rings).filter(|&ring| (u64::from(ring) + seed / 4).is_multiple_of(2)) {
        let speed =
            (4.0 / f32::from(ring)).to_degrees().floor() * [1.0, -1.0][random.random_range(0..2)];
        let blades = cells_in_ring(ring) / 3;
        wanted.push(format!(
            "Rotor(ring: {ring}, cell: 0, blades: {blades}, deg_per_s: {speed})"
        ));
    }
    for (doors, pad) in doors.chunks_exact(2).take(5).zip(&mut places) {
        wanted.push(format!(
            "Shutter({pad}, opens: [{}], shuts: [{}])",
            doors[0], doors[1]
        ));
    }
    for (way, place) in Slide::ALL.into_iter().cycle().take(10).zip(places) {
        let tilt_deg = random.random_range(15..=80);
        wanted.push(format!(
            "Bolt({place}, slides: {way:?}, tilt_deg: {tilt_deg})"
        ));
    }
    let mut spec = TerminalSpec::of_plan(&plan, 60.0);
    for hazard in wanted {
        spec.hazards.push(ron::from_str(&hazard).unwrap());
        if spec.build().is_err() {
            spec.hazards.pop();
        }
    }
    read(&spec.to_ron()).1
}

fn crosses(from: [f32; 2], to: [f32; 2], [x1, y1, x2, y2]: [f32; 4]) -> bool {
    let side = |a: [f32; 2], b: [f32; 2], p: [f32; 2]| {
        (b[0] - a[0]) * (p[1] - a[1]) > (b[1] - a[1]) * (p[0] - a[0])
    };
    let (one, other) = ([x1, y1], [x2, y2]);
    // Far apart on one line, rounding alone would decide the sides.
    let overlap = |axis: usize| {
        from[axis].min(to[axis]) <= one[axis].max(other[axis])
            && from[axis].max(to[axis]) >= one[axis].min(other[axis])
    };
    overlap(0)
        && overlap(1)
        && side(one, other, from) != side(one, other, to)
        && side(from, to, one) != side(from, to, other)
}

/// The bolts, and the shutters that stand, as rapier has them.
fn doors(attempt: &Attempt) -> impl Iterator<Item = (ColliderHandle, &Collider)> {
    let world = &attempt.world;
    let is_door = |door: &Collider| {
        door.user_data > 1
            && door
                .parent()
                .is_none_or(|body| !world.bodies[body].is_kinematic())
    };
    world
        .colliders
        .iter_enabled()
        .filter(move |(_, door)| is_door(door))
}

/// Whether a ball's centre crossed the middle line of a door, in the door's own frame.
fn crosses_door(from: [f32; 2], to: [f32; 2], before: &Pose, door: &Collider) -> bool {
    let local = |pose: &Pose, [x, y]: [f32; 2]| {
        let point = pose.inverse_transform_point(Vector::new(x, y, 0.0));
        [point.x, point.y]
    };
    let (from, to) = (local(before, from), local(door.position(), to));
    let pieces = door.shape().as_compound().unwrap().shapes();
    pieces.iter().any(|(_, piece)| {
        let Segment { a, b } = piece.as_capsule().unwrap().segment;
        crosses(from, to, [a.x, a.y, b.x, b.y])
    })
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    walls_crossed: u32,
    doors_crossed: u32,
    cells_changed: u32,
    pads_pressed: u32,
    bolts_shot: u32,
}

/// Even seeds have the violent drive. An attempt starts again when it ends.
fn thrash(seed: u64, steps: u32) -> Tally {
    let maze = crowded(seed);
    let walls: Vec<_> = maze.walls().into_iter().flat_map(Wall::segments).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut start = Attempt::new(&maze);
    if seed.is_multiple_of(2) {
        start.panel.drive = VIOLENT;
    }
    let (mut attempt, mut lever, mut held) = (start.clone(), Lever::RIGHT, 0);
    let (mut tally, mut balls, mut poses) = (Tally::default(), Vec::new(), Vec::new());
    for _ in 0..steps {
        if held == 0 {
            let longest = [6, 60, 400][random.random_range(0..3)];
            held = random.random_range(1..longest);
            let reversed = Lever(if lever.0 > 0 { i8::MIN } else { i8::MAX });
            lever = if random.random_bool(0.7) {
                reversed
            } else {
                Lever(random.random())
            };
        }
        held -= 1;
        balls.clear();
        balls.extend(
            attempt
                .world
                .balls()
                .map(|(owner, ball)| (owner, ball.centre())),
        );
        poses.clear();
        poses.extend(doors(&attempt).map(|(handle, door)| (handle, *door.position())));
        let outcome = attempt.step(lever, |event| {
            tally.pads_pressed += u32::from(event == Event::PadPressed);
            tally.bolts_shot += u32::from(event == Event::BoltShot);
        });
        for (owner, ball) in attempt.world.balls() {
            assert!(
                ball.velocity.length() < FLUNG_SPEED,
                "seed {seed}: {ball:?}"
            );
            let (from, to) = (
                balls.iter().find(|ball| ball.0 == owner).unwrap().1,
                ball.centre(),
            );
            assert!(to[0].is_finite() && to[1].is_finite());
            if Cell::containing(from, maze.rings()) != Cell::containing(to, maze.rings()) {
                tally.cells_changed += 1;
                // A curved wall lies a hair inside the cell's true edge, so look a little back too.
                let back = from.map(|along| along * 0.998);
                let crossed =
                    |&wall: &[f32; 4]| crosses(from, to, wall) || crosses(from, back, wall);
                tally.walls_crossed += u32::from(walls.iter().any(crossed));
            }
            for (handle, before) in &poses {
                let door = &attempt.world.colliders[*handle];
                let middle = door.position() * door.shape().compute_local_aabb().center();
                let near = distance([middle.x, middle.y], to) < 2.5;
                tally.doors_crossed += u32::from(near && crosses_door(from, to, before, door));
            }
        }
        if outcome.is_some() {
            attempt = start.clone();
        }
    }
    tally
}

proptest! {
    #![proptest_config(samples::seeded(18))]

    #[test]
    fn no_ball_crosses_a_wall_bolt_or_shutter(seed in 0..1_000_000_u64) {
        let tally = thrash(seed, 3000);
        prop_assert_eq!((tally.walls_crossed, tally.doors_crossed), (0, 0));
        prop_assert!(tally.cells_changed > 10);
    }
}

/// Each round is two million steps, in 100 mazes.
fn nothing_is_crossed_in(rounds: u64) {
    for round in 0..rounds {
        let seeds = (100 * round..100 * (round + 1)).into_par_iter();
        let tallies: Vec<_> = seeds.map(|seed| (seed, thrash(seed, 20_000))).collect();
        let crossed = |(_, tally): &&(u64, Tally)| tally.walls_crossed + tally.doors_crossed > 0;
        let crossed: Vec<_> = tallies.iter().filter(crossed).collect();
        assert!(crossed.is_empty(), "{crossed:?}");
        let total = |count: fn(&Tally) -> u32| tallies.iter().map(|(_, t)| count(t)).sum::<u32>();
        let counts = [
            total(|t| t.cells_changed),
            total(|t| t.pads_pressed),
            total(|t| t.bolts_shot),
        ];
        println!("round {round}: changes of cell, pads pressed and bolts shot: {counts:?}");
        assert!(counts.iter().all(|&count| count > 1000));
    }
}

#[test]
#[ignore = "long"]
fn nothing_is_crossed_in_two_million_steps() {
    nothing_is_crossed_in(1);
}

#[test]
#[ignore = "long"]
fn nothing_is_crossed_in_a_hundred_million_steps() {
    nothing_is_crossed_in(50);
}
