//! Small changes to a spec, for the editor and the generator.

use super::{DEFAULT_CLUE_TIME_S, RingSpec, TerminalSpec};
use crate::{Cell, Edge, MAX_RINGS, MIN_RINGS, Plan, cells_in_ring};

impl TerminalSpec {
    /// Bare rings with no gap but the exit, to draw a maze on.
    pub fn blank(rings: u8) -> Self {
        Self::of_plan(&Plan::bare(rings.clamp(MIN_RINGS, MAX_RINGS), 0), 60.0)
    }

    pub(crate) fn of_plan(plan: &Plan, time_limit_s: f32) -> Self {
        let listed = |ring, wanted: &dyn Fn(Cell) -> bool| {
            Cell::of_ring(ring)
                .filter(|&cell| wanted(cell))
                .map(|cell| cell.index.into())
                .collect()
        };
        let ring = |ring| RingSpec {
            gaps: listed(ring, &|cell| !plan.has_wall(Edge::Inner(cell))),
            walls: listed(ring, &|cell| plan.has_wall(Edge::Side(cell))),
        };
        Self {
            version: 1,
            name: String::new(),
            time_limit_s,
            clue_time_s: DEFAULT_CLUE_TIME_S,
            start_angle_deg: 0.0,
            rings: (1..=plan.rings()).map(ring).collect(),
            exit: plan.exit().index.into(),
            hazards: Vec::new(),
            teaching: None,
            naive: Vec::new(),
            needs: Vec::new(),
            idea: None,
            solution: None,
            medals_s: None,
        }
    }

    /// Makes `version` high enough for what the terminal now holds, so that an older release
    /// says that it is too old for the file.
    pub fn raise_version(&mut self) {
        let has_help = self.idea.is_some() || self.solution.is_some() || self.medals_s.is_some();
        let needed = self.hazards.iter().map(|h| h.kind().since_format());
        self.version = needed
            .chain(has_help.then_some(2))
            .fold(self.version, u32::max);
    }

    /// Adds or removes one piece of wall, which changes one number in one list. An edge beyond
    /// the last ring is ignored.
    pub fn set_wall(&mut self, edge: Edge, stands: bool) {
        let cell = edge.cell();
        let Some(ring) = usize::from(cell.ring)
            .checked_sub(1)
            .and_then(|at| self.rings.get_mut(at))
        else {
            return;
        };
        let (list, listed) = match edge {
            Edge::Inner(_) => (&mut ring.gaps, !stands),
            Edge::Side(_) => (&mut ring.walls, stands),
        };
        let index = i64::from(cell.index);
        if !listed {
            list.retain(|&other| other != index);
        } else if !list.contains(&index) {
            list.insert(
                list.iter()
                    .position(|&other| other > index)
                    .unwrap_or(list.len()),
                index,
            );
        }
    }

    /// Adds or removes outer rings. The exit keeps its bearing, a new ring opens where the exit
    /// was, and hazards and doors go with their ring.
    pub fn set_ring_count(&mut self, rings: u8) {
        let rings = rings.clamp(MIN_RINGS, MAX_RINGS);
        let old = self.rings.len().min(MAX_RINGS.into()) as u8;
        let exit = self.exit.rem_euclid(cells_in_ring(old).into());
        let exit_in = |ring| exit * i64::from(cells_in_ring(ring)) / i64::from(cells_in_ring(old));
        let opened = |ring| RingSpec {
            gaps: vec![exit_in(ring)],
            walls: Vec::new(),
        };
        self.rings.extend((old + 1..=rings).map(opened));
        self.rings.truncate(rings.into());
        self.exit = exit_in(rings);
        self.hazards.retain_mut(|hazard| hazard.cut_to(rings));
    }
}
