//! Where a ghost wants to go, and which way it turns to get there.

use super::config::Personality;
use super::game::Game;
use super::state::GhostPhase;
use super::tuning::GhostMode;
use crate::grid::{Heading, Square};

/// Between turns that come equally near the target, the first of these is taken.
const TIE_ORDER: [Heading; 4] = [Heading::Up, Heading::Left, Heading::Down, Heading::Right];

const AMBUSH_AHEAD: u16 = 4;
const VECTOR_AHEAD: u16 = 2;
const SHY_DISTANCE: f64 = 8.0;

fn squared_distance(from: Square, to: Square) -> u64 {
    let (across, down) = (from.column.abs_diff(to.column), from.row.abs_diff(to.row));
    u64::from(across)
        .pow(2)
        .saturating_add(u64::from(down).pow(2))
}

impl Game {
    pub(super) fn target_of(&self, index: usize) -> Option<Square> {
        let (config, ghost) = (&self.config().ghosts[index], &self.state.ghosts[index]);
        let player = self.state.player.square();
        let scatters = self.mode() == GhostMode::Scatter && self.elroy_speed(index).is_none();
        Some(match config.personality {
            _ if ghost.phase.is_eyes() => self.level.ghosts[index].doorstep.touched()[0],
            _ if ghost.frightened => return None,
            Personality::Random => return None,
            _ if scatters => config.scatter,
            Personality::Chase => player,
            Personality::Ambush => self.ahead_of_player(config.ahead.unwrap_or(AMBUSH_AHEAD)),
            Personality::Vector => {
                let pivot = self.ahead_of_player(config.ahead.unwrap_or(VECTOR_AHEAD));
                let anchor = self.state.ghosts[self.level.ghosts[index].anchor]
                    .walker
                    .square();
                pivot.offset(pivot.column - anchor.column, pivot.row - anchor.row)
            }
            Personality::Shy => {
                let near = config.near_distance.unwrap_or(SHY_DISTANCE);
                let is_far = squared_distance(ghost.walker.square(), player) as f64 >= near * near;
                if is_far { player } else { config.scatter }
            }
        })
    }

    fn ahead_of_player(&self, tiles: u16) -> Square {
        let player = &self.state.player;
        let ahead = player.square().stride(player.heading, tiles.into());
        match player.heading {
            Heading::Up if self.config().up_target_bug => ahead.stride(Heading::Left, tiles.into()),
            _ => ahead,
        }
    }

    /// The way a ghost will leave `square`, having come in heading `arriving`.
    pub(super) fn choose(&mut self, index: usize, square: Square, arriving: Heading) -> Heading {
        if self.state.ghosts[index].phase == GhostPhase::Eyes {
            return self.level.way_home(index, square).unwrap_or(arriving);
        }
        let ways = Heading::ALL.map(|heading| self.ghost_way(index, square, heading));
        let is_open = |heading: &Heading| ways[*heading as usize].is_some();
        let back = arriving.reversed();
        let onwards = |heading: &Heading| *heading != back && is_open(heading);
        let choice = match self.target_of(index) {
            Some(target) => TIE_ORDER
                .into_iter()
                .filter(onwards)
                .filter(|&heading| {
                    heading != Heading::Up || !self.level.board.no_up.contains(square)
                })
                .min_by_key(|&heading| squared_distance(square.step(heading), target)),
            None => {
                let first = self.state.random.below(Heading::ALL.len());
                Heading::ALL
                    .into_iter()
                    .cycle()
                    .skip(first)
                    .take(4)
                    .find(onwards)
            }
        };
        // Only a dead end turns a ghost back, and only a trap sends it up a no-up tile.
        choice
            .or_else(|| [back, Heading::Up].into_iter().find(is_open))
            .unwrap_or(arriving)
    }
}
