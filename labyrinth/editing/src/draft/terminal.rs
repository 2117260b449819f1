//! Edits to a terminal, and what lies under the pointer on its disc.

use labyrinth_terminals::{
    Cell, Edge, HazardKind, HazardSpec, MAX_RINGS, MIN_RINGS, Maze, RingSpec, TerminalSpec,
    bearing_of, cells_in_ring, polar,
};

const STARTER_RINGS: u8 = 3;

/// Slow enough for every ring.
const ROTOR_DEG_PER_S: f32 = 18.0;
const SWITCH_RATE: f32 = 1.5;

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

/// Where a hazard is, as it is typed.
pub fn place_of(hazard: HazardSpec) -> (HazardKind, i64, i64) {
    match hazard {
        HazardSpec::Hole { ring, cell } => (HazardKind::Hole, ring, cell),
        HazardSpec::Rotor { ring, cell, .. } => (HazardKind::Rotor, ring, cell),
        HazardSpec::AntiBall { ring, cell } => (HazardKind::AntiBall, ring, cell),
        HazardSpec::Switch { ring, cell, .. } => (HazardKind::Switch, ring, cell),
    }
}

fn is_at(hazard: HazardSpec, at: Cell) -> bool {
    let (_, ring, cell) = place_of(hazard);
    (ring, cell) == (at.ring.into(), at.index.into())
}

pub fn remove_hazards(spec: &mut TerminalSpec, at: Cell) {
    spec.hazards.retain(|&hazard| !is_at(hazard, at));
}

/// Adds a hazard, in place of one that it would clash with, or takes it away if it is there.
/// Gives the rules' reason if it cannot stand there at all.
pub fn toggle_hazard(spec: &mut TerminalSpec, kind: HazardKind, at: Cell) -> Result<(), String> {
    if let Some(index) = spec
        .hazards
        .iter()
        .position(|&old| is_at(old, at) && place_of(old).0 == kind)
    {
        spec.hazards.remove(index);
        return Ok(());
    }
    let (ring, cell) = (at.ring.into(), at.index.into());
    let new = match kind {
        HazardKind::Hole => HazardSpec::Hole { ring, cell },
        HazardKind::Rotor => HazardSpec::Rotor {
            ring,
            cell,
            span: 1,
            blades: 1,
            deg_per_s: ROTOR_DEG_PER_S,
        },
        HazardKind::AntiBall => HazardSpec::AntiBall { ring, cell },
        HazardKind::Switch => HazardSpec::Switch {
            ring,
            cell,
            rate: SWITCH_RATE,
        },
    };
    let judge = |hazards: Vec<HazardSpec>| {
        TerminalSpec {
            hazards,
            ..TerminalSpec::blank(ring_count(spec))
        }
        .build()
    };
    judge(vec![new]).map_err(|problems| problems[0].message.clone())?;
    let clashes = |old| judge(vec![old]).is_ok() && judge(vec![old, new]).is_err();
    spec.hazards = spec
        .hazards
        .iter()
        .copied()
        .filter(|&old| !clashes(old))
        .chain([new])
        .collect();
    Ok(())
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
    for &hazard in &spec.hazards {
        sound.hazards.push(hazard);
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

/// Takes a generated maze, and keeps what the author wrote about the old one's clue and name.
pub fn fill(spec: &mut TerminalSpec, generated: TerminalSpec) {
    *spec = TerminalSpec {
        name: std::mem::take(&mut spec.name),
        clue_time_s: spec.clue_time_s,
        ..generated
    };
}
