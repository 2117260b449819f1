//! The form in which a section's live state goes into a save or a recording.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::state::{BARRIER_TICKS, BarrierState};
use super::{Fading, PursuerKind, Section, SectionState, SectionStatus, Setting};
use crate::grid::{Point, Square};
use crate::modes::maze_chase::{self, Hall, HallSnapshot};
use crate::modes::{GuideAnswer, Pursuer};
use crate::symbol::Symbol;

/// All that a [`SectionState`] knows beyond its [`Section`]. The file that holds it gives it its version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredSection {
    setting: Setting,
    seed: u64,
    draws: u64,
    status: SectionStatus,
    ticks: u32,
    moves: u32,
    hints: u32,
    catches: u32,
    player: Option<Square>,
    taken: Vec<Square>,
    /// Whether each is unlocked, and the ticks it has spent opening.
    barriers: Vec<(bool, u32)>,
    at_door: Option<Square>,
    plates_stepped: Vec<Symbol>,
    plate_underfoot: Option<Symbol>,
    pursuers: Vec<StoredPursuer>,
    /// These three are each with their ticks left.
    hint_light: Option<(Square, u32)>,
    guide_light: Option<(Square, u32)>,
    guide_words: Option<(GuideAnswer, u32)>,
    seen: Vec<u64>,
    hall: Option<HallSnapshot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredPursuer {
    kind: PursuerKind,
    awake: bool,
    position: (f32, f32),
    came_from: Square,
    trail: Vec<Square>,
}

/// A stored state that cannot belong to the section it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error("the stored {0} do not fit the section")]
    Misfit(&'static str),
    #[error(transparent)]
    MazeChase(#[from] maze_chase::RestoreError),
}

impl SectionState {
    pub fn store(&self) -> StoredSection {
        let pursuers = self.pursuers.iter().map(|pursuer| StoredPursuer {
            kind: pursuer.kind,
            awake: pursuer.awake,
            position: (pursuer.position.x, pursuer.position.y),
            came_from: pursuer.came_from,
            trail: pursuer.trail.iter().copied().collect(),
        });
        StoredSection {
            setting: self.setting,
            seed: self.seed,
            draws: self.draws,
            status: self.status,
            ticks: self.ticks,
            moves: self.moves,
            hints: self.hints,
            catches: self.catches,
            player: self.player,
            taken: self.taken.iter().copied().collect(),
            barriers: self
                .barriers
                .iter()
                .map(|state| (state.unlocked, state.travel))
                .collect(),
            at_door: self.at_door,
            plates_stepped: self.plates_stepped.clone(),
            plate_underfoot: self.plate_underfoot,
            pursuers: pursuers.collect(),
            hint_light: self.hint_light.map(pair),
            guide_light: self.guide_light.map(pair),
            guide_words: self.guide_words.map(pair),
            seen: self.seen.bits.clone(),
            hall: self.hall.as_ref().map(Hall::snapshot),
        }
    }

    /// The state that was stored, which goes on exactly as it would have.
    pub fn restore(section: Arc<Section>, stored: &StoredSection) -> Result<Self, RestoreError> {
        let mut state = Self::new(section, stored.setting, stored.seed);
        stored.check_against(&state)?;
        state.draws = stored.draws;
        state.status = stored.status;
        (state.ticks, state.moves) = (stored.ticks, stored.moves);
        (state.hints, state.catches) = (stored.hints, stored.catches);
        state.player = stored.player;
        state.taken = stored.taken.iter().copied().collect();
        state.barriers = stored
            .barriers
            .iter()
            .map(|&(unlocked, travel)| BarrierState { unlocked, travel })
            .collect();
        state.at_door = stored.at_door;
        state.plates_stepped.clone_from(&stored.plates_stepped);
        state.plate_underfoot = stored.plate_underfoot;
        state.pursuers = stored.pursuers.iter().map(StoredPursuer::restore).collect();
        state.hint_light = stored.hint_light.map(fading);
        state.guide_light = stored.guide_light.map(fading);
        state.guide_words = stored.guide_words.map(fading);
        state.seen.bits.clone_from(&stored.seen);
        if let (Some(hall), Some(snapshot)) = (&mut state.hall, &stored.hall) {
            hall.restore(snapshot)?;
        }
        Ok(state)
    }
}

impl StoredSection {
    fn check_against(&self, fresh: &SectionState) -> Result<(), RestoreError> {
        let on_floor = |square: &Square| fresh.section.grid.is_open(*square);
        // A pursuer goes straight from each square to the next, and must meet no wall on the way.
        let is_step = |(from, to): (&Square, &Square)| {
            let corners = [
                Square::new(from.column, to.row),
                Square::new(to.column, from.row),
            ];
            from.column.abs_diff(to.column) <= 1
                && from.row.abs_diff(to.row) <= 1
                && corners.iter().all(on_floor)
        };
        let sound = |pursuer: &StoredPursuer| {
            let (x, y) = pursuer.position;
            let place = [Point::new(x, y).square(), pursuer.came_from];
            let way = std::iter::once(&place[0]).chain(&pursuer.trail);
            x.is_finite()
                && y.is_finite()
                && !pursuer.trail.is_empty()
                && pursuer.trail.iter().chain(&place).all(on_floor)
                && way.zip(&pursuer.trail).all(is_step)
        };
        let doors_fit = self.barriers.len() == fresh.barriers.len()
            && self
                .barriers
                .iter()
                .all(|&(_, travel)| travel <= BARRIER_TICKS);
        let checks = [
            (doors_fit, "doors"),
            (self.hall.is_some() == fresh.hall.is_some(), "rules"),
            (
                // A maze chase checks its own player, who may be on a later board.
                self.taken
                    .iter()
                    .chain(self.player.iter().filter(|_| self.hall.is_none()))
                    .all(on_floor),
                "squares",
            ),
            (self.pursuers.iter().all(sound), "pursuers"),
            (self.seen.len() == fresh.seen.bits.len(), "map squares"),
        ];
        checks
            .into_iter()
            .find(|(fits, _)| !fits)
            .map_or(Ok(()), |(_, what)| Err(RestoreError::Misfit(what)))
    }
}

impl StoredPursuer {
    fn restore(&self) -> Pursuer {
        Pursuer {
            kind: self.kind,
            awake: self.awake,
            position: Point::new(self.position.0, self.position.1),
            came_from: self.came_from,
            trail: self.trail.iter().copied().collect(),
        }
    }
}

fn pair<T>(fading: Fading<T>) -> (T, u32) {
    (fading.what, fading.ticks_left)
}

fn fading<T>((what, ticks_left): (T, u32)) -> Fading<T> {
    Fading { what, ticks_left }
}
