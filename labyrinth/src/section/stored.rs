//! The form in which a section's live state goes into a save or a recording.
//!
//! A recording's checksums are taken over these fields in this order, whatever the mode. Adding or
//! moving one makes older recordings fail to verify.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Section, SectionState};
use crate::floor::{
    BARRIER_TICKS, BarrierState, Fading, GuideAnswer, Pursuer, PursuerKind, SectionStatus, Setting,
    Taken,
};
use crate::grid::{Point, Square};
use crate::modes::ModeState;
use crate::modes::maze_chase::{self, StoredMazeChase};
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
    taken: Taken,
    /// Whether each is unlocked, and the ticks it has spent opening.
    barriers: Vec<(bool, u32)>,
    at_door: Option<Square>,
    plates_stepped: Vec<Symbol>,
    plate_underfoot: Option<Symbol>,
    pursuers: Vec<StoredPursuer>,
    hint_light: Option<Fading<Square>>,
    guide_light: Option<Fading<Square>>,
    guide_words: Option<Fading<GuideAnswer>>,
    seen: Vec<u64>,
    #[serde(rename = "hall")]
    maze_chase: Option<StoredMazeChase>,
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
        let mut stored = StoredSection {
            setting: self.setting,
            seed: self.seed,
            draws: 0,
            status: self.status,
            ticks: self.ticks,
            moves: self.moves,
            hints: self.hints,
            catches: self.catches,
            player: self.player,
            taken: self.taken.clone(),
            barriers: self
                .barriers
                .iter()
                .map(|state| (state.unlocked, state.travel))
                .collect(),
            at_door: self.at_door,
            plates_stepped: self.plates_stepped.clone(),
            plate_underfoot: self.plate_underfoot,
            pursuers: pursuers.collect(),
            hint_light: self.hint_light,
            guide_light: None,
            guide_words: None,
            seen: self.seen.bits.clone(),
            maze_chase: None,
        };
        match &self.mode {
            ModeState::Plain(_) | ModeState::Chase(_) => {}
            ModeState::Quest(quest) => {
                (stored.guide_light, stored.guide_words) = (quest.light, quest.words)
            }
            ModeState::NineKeys(cave) => stored.draws = cave.draws,
            ModeState::MazeChase(game) => stored.maze_chase = Some(game.snapshot()),
        }
        stored
    }

    /// The state that was stored, which goes on exactly as it would have.
    pub fn restore(section: Arc<Section>, stored: &StoredSection) -> Result<Self, RestoreError> {
        let mut restored = Self::new(section, stored.setting, stored.seed);
        stored.check_against(&restored)?;
        let state = &mut restored.shared;
        state.status = stored.status;
        (state.ticks, state.moves) = (stored.ticks, stored.moves);
        (state.hints, state.catches) = (stored.hints, stored.catches);
        state.player = stored.player;
        state.taken = stored.taken.clone();
        state.barriers = stored
            .barriers
            .iter()
            .map(|&(unlocked, travel)| BarrierState { unlocked, travel })
            .collect();
        state.at_door = stored.at_door;
        state.plates_stepped.clone_from(&stored.plates_stepped);
        state.plate_underfoot = stored.plate_underfoot;
        state.pursuers = stored.pursuers.iter().map(StoredPursuer::restore).collect();
        state.hint_light = stored.hint_light;
        state.seen.bits.clone_from(&stored.seen);
        match (&mut restored.mode, &stored.maze_chase) {
            (ModeState::Plain(_) | ModeState::Chase(_), None) => {}
            (ModeState::Quest(quest), None) => {
                (quest.light, quest.words) = (stored.guide_light, stored.guide_words)
            }
            (ModeState::NineKeys(cave), None) => cave.draws = stored.draws,
            (ModeState::MazeChase(game), Some(snapshot)) => game.restore(snapshot)?,
            (ModeState::MazeChase(_), None) | (_, Some(_)) => {
                return Err(RestoreError::Misfit("rules"));
            }
        }
        Ok(restored)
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
        // A maze chase checks its own player, who may be on a later board.
        let player_fits = self.maze_chase.is_some() || self.player.iter().all(on_floor);
        let taken_fit = self.taken.is_sorted_by(|a, b| a < b)
            && self.taken.iter().all(|&at| fresh.section.has_pickup(at));
        let checks = [
            (doors_fit, "doors"),
            (player_fits && taken_fit, "squares"),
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
