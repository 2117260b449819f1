//! Edits to a terminal, and what lies under the pointer on its disc.

use labyrinth_terminals::{
    Cell, DoorSpec, Edge, HazardKind, HazardSpec, MAX_RINGS, MIN_RINGS, Maze, RingSpec, Slide,
    TerminalSpec, Value, bearing_of, cells_in_ring, polar,
};

const STARTER_RINGS: u8 = 3;

/// What a click on the disc would change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Edge(Edge),
    /// The outer wall of this cell of the last ring.
    Rim(Cell),
}

/// A fair maze to start from, which shows what makes one: its route turns back inward.
pub fn starter() -> TerminalSpec {
    let ring = |gaps: &[i64], walls: &[i64]| RingSpec {
        gaps: gaps.into(),
        walls: walls.into(),
    };
    TerminalSpec {
        rings: vec![
            ring(&[1], &[1, 3]),
            ring(&[1, 5, 9], &[0, 2, 3, 6, 8, 10]),
            ring(&[0, 2, 3, 6, 7, 8, 10], &[1, 7, 9]),
        ],
        exit: 10,
        time_limit_s: 25.7,
        ..TerminalSpec::blank(STARTER_RINGS)
    }
}

/// The piece of wall nearest to a point in the panel's frame.
pub fn target_at(point: [f32; 2], rings: u8) -> Option<Target> {
    let (radius, bearing) = (point[0].hypot(point[1]), bearing_of(point));
    let cell_in = |ring| Cell::containing(polar(f32::from(ring) + 0.5, bearing), rings);
    let circle = (radius.round() as u8).max(1);
    let curved = match circle.checked_sub(rings) {
        None | Some(0) => Target::Edge(Edge::Inner(cell_in(circle)?)),
        Some(1) => Target::Rim(rim_cell(point, rings)),
        Some(_) => return None,
    };
    let Some(cell) = Cell::containing(point, rings).filter(|cell| cell.ring > 0) else {
        return Some(curved);
    };
    let along = (bearing - cell.start_rad()) * radius;
    let (side, to_side) = match along < cell.width_rad() * radius / 2.0 {
        true => (cell, along),
        false => (cell.clockwise(), cell.width_rad() * radius - along),
    };
    Some(if to_side < (radius - radius.round()).abs() {
        Target::Edge(Edge::Side(side))
    } else {
        curved
    })
}

/// The cell of the last ring that lies the same way from the axle as a point.
pub fn rim_cell(point: [f32; 2], rings: u8) -> Cell {
    Cell::containing(polar(f32::from(rings) + 0.5, bearing_of(point)), rings)
        .unwrap_or(Cell::CENTRE)
}

/// Why a hazard cannot go where it was put, in the words of the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Misplaced(String);

fn is_at(hazard: &HazardSpec, at: Cell) -> bool {
    hazard.place() == (at.ring.into(), at.index.into())
}

pub fn remove_hazards(spec: &mut TerminalSpec, at: Cell) {
    spec.hazards.retain(|hazard| !is_at(hazard, at));
}

/// Adds a hazard, in place of one that it would clash with, or takes it away if it is there.
pub fn toggle_hazard(spec: &mut TerminalSpec, kind: HazardKind, at: Cell) -> Result<(), Misplaced> {
    let is_it = |old: &HazardSpec| is_at(old, at) && old.kind() == kind;
    match spec.hazards.iter().position(is_it) {
        Some(index) => drop(spec.hazards.remove(index)),
        None => add_hazard(spec, kind.at(at))?,
    }
    Ok(())
}

fn add_hazard(spec: &mut TerminalSpec, new: HazardSpec) -> Result<(), Misplaced> {
    let (sound, _) = what_fits(spec);
    let judge = |hazards: &[HazardSpec]| {
        let mut trial = TerminalSpec::blank(ring_count(spec));
        (trial.rings, trial.hazards) = (sound.rings.clone(), hazards.to_vec());
        let built = trial.build();
        built.map_err(|problems| Misplaced(problems[0].message.clone()))
    };
    judge(std::slice::from_ref(&new))?;
    let clashes = |old: &HazardSpec| {
        sound.hazards.contains(old) && judge(&[old.clone(), new.clone()]).is_err()
    };
    let with_new = |hazards: &[HazardSpec]| {
        let kept = hazards.iter().filter(|old| !clashes(old));
        kept.chain([&new]).cloned().collect::<Vec<_>>()
    };
    judge(&with_new(&sound.hazards))?;
    spec.hazards = with_new(&spec.hazards);
    Ok(())
}

fn slide_of(hazard: &mut HazardSpec) -> Option<&mut Slide> {
    hazard
        .fields()
        .into_iter()
        .find_map(|field| match field.value {
            Value::Slide(way) => Some(way),
            Value::Whole(..) | Value::Real(..) | Value::Doors(_) => None,
        })
}

/// Whether hazards of this kind are put on an edge, and not in a cell.
pub fn slides(kind: HazardKind) -> bool {
    slide_of(&mut kind.at(Cell::CENTRE)).is_some()
}

/// Puts a sliding hazard on an edge, turns the one that is there to slide the other way, or takes
/// it away once it has been both ways.
pub fn cycle_slider(
    spec: &mut TerminalSpec,
    kind: HazardKind,
    edge: Edge,
) -> Result<(), Misplaced> {
    let ways = match edge {
        Edge::Inner(_) => [Slide::Clockwise, Slide::Anticlockwise],
        Edge::Side(_) => [Slide::Outward, Slide::Inward],
    };
    let way_of = |(index, old): (usize, &mut HazardSpec)| {
        let way = *slide_of(old)?;
        let nth = ways.iter().position(|&other| other == way)?;
        is_at(old, edge.cell()).then_some((index, nth))
    };
    let there = spec.hazards.iter_mut().enumerate().find_map(way_of);
    let (mut hazard, untried) = match there {
        Some((index, nth)) => (spec.hazards.remove(index), &ways[nth + 1..]),
        None => (kind.at(edge.cell()), &ways[..]),
    };
    let mut outcome = Ok(());
    for &way in untried {
        if let Some(slides) = slide_of(&mut hazard) {
            *slides = way;
        }
        outcome = add_hazard(spec, hazard.clone());
        if outcome.is_ok() {
            break;
        }
    }
    if there.is_some() { Ok(()) } else { outcome }
}

/// A pad's doors: those that start shut, and those that start open. Other hazards have none.
fn door_lists(hazard: &mut HazardSpec) -> Option<[&mut Vec<DoorSpec>; 2]> {
    let lists = hazard
        .fields()
        .into_iter()
        .filter_map(|field| match field.value {
            Value::Doors(doors) => Some(doors),
            Value::Whole(..) | Value::Real(..) | Value::Slide(_) => None,
        });
    lists.collect::<Vec<_>>().try_into().ok()
}

/// The cells of the pads, in the order of the file.
pub fn pads(maze: &Maze) -> impl Iterator<Item = Cell> {
    maze.hazards()
        .iter()
        .filter_map(|hazard| hazard.pressed_at())
}

/// Links a door to the pad in a cell, makes a door that starts shut start open, or unlinks one
/// that starts open. A fixed wall there is taken away, and other pads of the door keep in step.
pub fn cycle_door(spec: &mut TerminalSpec, pad: Cell, edge: Edge) {
    let door = DoorSpec::from(edge);
    let (mut own, mut others) = (None, Vec::new());
    for hazard in &mut spec.hazards {
        match (is_at(hazard, pad), door_lists(hazard)) {
            (true, Some(lists)) => own = Some(lists),
            (false, lists) => others.extend(lists),
            (true, None) => {}
        }
    }
    let Some([shut, open]) = own else { return };
    if shut.contains(&door) {
        for [shut, open] in others.into_iter().chain([[shut, open]]) {
            open.extend(shut.extract_if(.., |other| *other == door));
        }
    } else if open.contains(&door) {
        open.retain(|&other| other != door);
    } else {
        let starts_open = others.iter().any(|[_, open]| open.contains(&door));
        if starts_open { open } else { shut }.push(door);
        spec.set_wall(edge, false);
    }
}

pub fn ring_count(spec: &TerminalSpec) -> u8 {
    spec.rings.len().clamp(MIN_RINGS.into(), MAX_RINGS.into()) as u8
}

/// The spec without the walls and hazards that do not fit it, and that maze, to draw.
pub fn what_fits(spec: &TerminalSpec) -> (TerminalSpec, Maze) {
    let rings = ring_count(spec);
    let mut sound = TerminalSpec {
        exit: spec.exit.rem_euclid(cells_in_ring(rings).into()),
        ..TerminalSpec::blank(rings)
    };
    for (ring, typed) in (1..=rings).zip(&spec.rings) {
        for cell in Cell::of_ring(ring) {
            sound.set_wall(Edge::Inner(cell), !typed.gaps.contains(&cell.index.into()));
            sound.set_wall(Edge::Side(cell), typed.walls.contains(&cell.index.into()));
        }
    }
    let mut maze = sound.build().expect("only what exists was set");
    for hazard in &spec.hazards {
        sound.hazards.push(hazard.clone());
        match sound.build() {
            Ok(with_it) => maze = with_it,
            Err(_) => drop(sound.hazards.pop()),
        }
    }
    (
        TerminalSpec {
            rings: sound.rings,
            exit: sound.exit,
            hazards: sound.hazards,
            ..spec.clone()
        },
        maze,
    )
}

/// Takes a generated maze, and keeps what the author wrote about the old one's clue, name and idea.
pub fn fill(spec: &mut TerminalSpec, generated: TerminalSpec) {
    *spec = TerminalSpec {
        name: std::mem::take(&mut spec.name),
        clue_time_s: spec.clue_time_s,
        idea: spec.idea.take(),
        ..generated
    };
}
