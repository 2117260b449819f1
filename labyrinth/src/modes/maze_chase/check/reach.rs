//! Checks that a level can be finished, and that nobody can be stranded in it.

use labyrinth_text::path;
use labyrinth_text::{Problem, Step};

use super::super::board::{Board, Doorways, Terrain};
use super::super::config::Goal;
use super::super::level::Level;
use super::super::motion::Position;
use super::Checker;
use crate::grid::{Heading, Square};

/// The floor tiles that a search has come to.
struct Reached<'a> {
    board: &'a Board,
    tiles: Vec<bool>,
}

impl<'a> Reached<'a> {
    fn none(board: &'a Board) -> Self {
        Self {
            board,
            tiles: vec![false; board.columns() as usize * board.rows() as usize],
        }
    }

    fn contains(&self, square: Square) -> bool {
        self.board
            .index(square)
            .is_some_and(|index| self.tiles[index])
    }

    /// Spreads from `start`. `onwards` is given each new tile, and adds those that it leads to.
    fn spread(&mut self, start: Square, mut onwards: impl FnMut(Square, &mut Vec<Square>)) {
        let mut pending = vec![start];
        while let Some(square) = pending.pop() {
            if self.board.is_floor(square)
                && let Some(index) = self.board.index(square)
                && !std::mem::replace(&mut self.tiles[index], true)
            {
                onwards(square, &mut pending);
            }
        }
    }

    /// Everywhere that `start` leads to, gates ignored.
    fn from(board: &'a Board, start: Square) -> Self {
        let mut reached = Self::none(board);
        reached.spread(start, |square, pending| {
            pending.extend(Heading::ALL.map(|heading| board.beyond(square, heading)));
        });
        reached
    }

    /// Everywhere that leads to `goal`, gates ignored.
    fn towards(board: &'a Board, goal: Square) -> Self {
        let mut reached = Self::none(board);
        reached.spread(goal, |square, pending| {
            pending.extend(board.ways_into(square).map(|(from, _)| from));
        });
        reached
    }

    /// Everywhere the player can go from `start`, picking up keys on the way.
    fn by_the_player(level: &'a Level, start: Square) -> Self {
        let (board, config) = (&*level.board, &level.config);
        let mut open: Vec<bool> = config.gates.iter().map(|gate| gate.open).collect();
        let mut met = vec![false; open.len()];
        let mut reached = Self::none(board);
        reached.spread(start, |square, pending| {
            let ids = level
                .key_at(square)
                .into_iter()
                .flat_map(|key| &config.keys[key].gates);
            for gate in ids.filter_map(|id| level.gate_named(id)) {
                open[gate] = true;
                pending.extend(met[gate].then_some(config.gates[gate].at));
            }
            for next in Heading::ALL.map(|heading| board.beyond(square, heading)) {
                match level.gate_at(next) {
                    Some(gate) if !open[gate] => met[gate] = true,
                    _ => pending.push(next),
                }
            }
        });
        reached
    }
}

impl Checker {
    pub(super) fn reach(&mut self, level: &Level) {
        let (board, config) = (&*level.board, &level.config);
        let start = level.player_start.square();
        let reached = Reached::by_the_player(level, start);
        if let Some((first, message)) = unreached_dots(level, &reached) {
            let tile = Step::Character(first.column as usize);
            self.fail(path!["map", first.row as usize].then(tile), message);
        }
        for (index, key) in config.keys.iter().enumerate() {
            if !reached.contains(key.at) {
                self.fail(
                    path!["keys", index, "at"],
                    format!("the key at {} cannot be reached", key.at),
                );
            }
        }
        self.goal(level);

        let mut sound = Reached::from(board, start);
        self.no_traps(board, &sound, start);
        let mut around_home = Reached::from(board, start);
        for (index, (ghost, rules)) in config.ghosts.iter().zip(&level.ghosts).enumerate() {
            let doorstep = rules.doorstep.square();
            if !around_home.contains(doorstep) {
                around_home = Reached::from(board, doorstep);
            }
            if !sound.contains(doorstep) {
                self.no_traps(board, &around_home, doorstep);
                sound
                    .tiles
                    .iter_mut()
                    .zip(&around_home.tiles)
                    .for_each(|(all, new)| *all |= new);
            }
            if !rules.starts_in_house && !around_home.contains(Position::from(ghost.at).square()) {
                let message = format!(
                    "once eaten, the ghost \"{}\" would have no way home",
                    ghost.id
                );
                self.fail(path!["ghosts", index, "at"], message);
            }
        }
    }

    fn goal(&mut self, level: &Level) {
        let config = &level.config;
        let (dots, energizers) = (level.dots.count(), level.energizers.count());
        let can_score = (dots > 0 && config.pellet_score > 0)
            || (energizers > 0 && config.power_score > 0)
            || config.keys.iter().map(|key| key.score).sum::<u32>() >= config.target_score;
        match config.goal {
            Goal::Clear if dots + energizers == 0 => {
                self.fail(
                    path!["map"],
                    "there is nothing to clear: the map has no `.` or `o`",
                );
            }
            Goal::Score if !can_score => {
                let message = format!(
                    "nothing on the board can earn {} points",
                    config.target_score
                );
                self.fail(path!["goal"], message);
            }
            Goal::Clear | Goal::Score => {}
        }
    }

    /// Only a portal can make a way with no way back.
    fn no_traps(&mut self, board: &Board, reached: &Reached<'_>, start: Square) {
        if board.portals.is_empty() {
            return;
        }
        let returning = Reached::towards(board, start);
        let is_trap = |square: Square| reached.contains(square) && !returning.contains(square);
        let Some(trap) = board.squares().find(|&square| is_trap(square)) else {
            return;
        };
        let culprit = board
            .portals
            .iter()
            .position(|portal| is_trap(portal.to) || is_trap(portal.from));
        let path = culprit.map_or(path!["portals"], |index| path!["portals", index]);
        self.fail(
            path,
            format!("there is a way from {start} to {trap}, but none back"),
        );
    }
}

/// The first dot that is out of reach, and what to say about it.
fn unreached_dots(level: &Level, reached: &Reached<'_>) -> Option<(Square, String)> {
    let food = level.dots.iter().chain(level.energizers.iter());
    let lost: Vec<Square> = food.filter(|&square| !reached.contains(square)).collect();
    let first = *lost.iter().min()?;
    let message = match lost.len() - 1 {
        0 => format!("the dot at {first} cannot be reached"),
        more => format!("the dot at {first} cannot be reached, nor can {more} more"),
    };
    Some((first, message))
}

/// Why a tile could not be opened as a doorway.
pub(in super::super) fn doorway_fault(level: &Level, square: Square) -> Option<&'static str> {
    let board = &level.board;
    let Some(inwards) = board.inwards(square) else {
        return Some("must be on the edge of the board");
    };
    let inside = square.step(inwards);
    let beside = [inwards.turned_left(), inwards.turned_right()].map(|side| square.step(side));
    if beside
        .iter()
        .chain([&square])
        .any(|&tile| board.terrain(tile) != Terrain::Wall)
    {
        Some("must be a wall tile of the map, between two others")
    } else if !board.is_floor(inside) || level.gate_at(inside).is_some() {
        Some("must open onto plain floor")
    } else if board.beyond(inside, inwards.reversed()) != square {
        Some("is behind a portal")
    } else {
        None
    }
}

pub(in super::super) fn doorway_problems(level: &Level, doorways: Doorways) -> Vec<Problem> {
    let mut checker = Checker::default();
    let Doorways { entrance, exit } = doorways;
    for (name, square) in [("entrance", entrance), ("exit", exit)] {
        if let Some(fault) = doorway_fault(level, square) {
            checker.fail(path![name], format!("the {name} at {square} {fault}"));
        }
    }
    if entrance.steps_to(exit) < 2 {
        checker.fail(
            path!["exit"],
            "the exit needs a wall between it and the entrance",
        );
    }
    if !checker.problems.is_empty() {
        return checker.problems;
    }
    let board = &*level.board;
    let inside = |doorway: Square| {
        board
            .inwards(doorway)
            .map_or(doorway, |way| doorway.step(way))
    };
    if let Some((_, message)) =
        unreached_dots(level, &Reached::by_the_player(level, inside(entrance)))
    {
        checker.fail(path!["entrance"], format!("from the entrance, {message}"));
    }
    // Every gate opens with the exit.
    if !Reached::from(board, level.player_start.square()).contains(inside(exit)) {
        checker.fail(
            path!["exit"],
            format!("there is no way to the exit at {exit}"),
        );
    }
    checker.problems
}
