//! One level's rules, ready to be played.

use std::sync::{Arc, OnceLock};

use labyrinth_terminals::Ticks;

use super::board::{Board, Doorways, Terrain, marked};
use super::config::{Config, GhostConfig, House};
use super::motion::Position;
use super::square_set::SquareSet;
use super::tuning::Settings;
use crate::grid::{Heading, Square};

pub(super) fn ticks(seconds: f64) -> Ticks {
    Ticks::from_seconds(seconds as f32)
}

#[derive(Debug)]
pub(super) struct Level {
    pub number: u32,
    /// With the level's table entry applied and its board generated.
    pub config: Config,
    pub settings: Settings,
    pub board: Arc<Board>,
    pub player_start: Position,
    pub dots: SquareSet,
    pub energizers: SquareSet,
    pub ghosts: Vec<GhostRules>,
    gate_squares: SquareSet,
    key_squares: SquareSet,
}

/// What follows from a ghost's config and the board.
#[derive(Debug)]
pub(super) struct GhostRules {
    pub starts_in_house: bool,
    pub home: Position,
    pub anchor: usize,
    /// Where its eyes leave the corridors: outside the house, or at its own home.
    pub doorstep: Position,
    /// Worked out when it is first eaten. Ghosts with a house share the first one's.
    signposts: OnceLock<Vec<Option<Heading>>>,
}

impl GhostRules {
    fn new(ghost: &GhostConfig, config: &Config, board: &Board) -> Self {
        let starts_in_house = board.terrain(Position::from(ghost.at).square()) == Terrain::House;
        let usual_home = match config.house {
            Some(house) if !starts_in_house => house.home,
            _ => ghost.at,
        };
        let home = ghost.home.unwrap_or(usual_home);
        let is_anchor = |other: &GhostConfig| Some(&other.id) == ghost.anchor.as_ref();
        Self {
            starts_in_house,
            home: home.into(),
            anchor: config.ghosts.iter().position(is_anchor).unwrap_or(0),
            doorstep: config.house.map_or(home, |house| house.exit).into(),
            signposts: OnceLock::new(),
        }
    }
}

impl Level {
    /// `config` must be one level of a config whose map and places have been checked.
    pub fn new(config: Config, number: u32, doorways: Option<Doorways>) -> Self {
        let board = Board::new(&config, doorways);
        let (columns, rows) = (board.columns(), board.rows());
        Self {
            number,
            settings: config.tuning.settings(),
            player_start: config.player.expect("a checked map has a player").into(),
            dots: marked(&config.map, b'.'),
            energizers: marked(&config.map, b'o'),
            ghosts: config
                .ghosts
                .iter()
                .map(|g| GhostRules::new(g, &config, &board))
                .collect(),
            gate_squares: SquareSet::of(columns, rows, config.gates.iter().map(|gate| gate.at)),
            key_squares: SquareSet::of(columns, rows, config.keys.iter().map(|key| key.at)),
            board: Arc::new(board),
            config,
        }
    }

    pub fn gate_at(&self, square: Square) -> Option<usize> {
        let search = || self.config.gates.iter().position(|gate| gate.at == square);
        self.gate_squares.contains(square).then(search)?
    }

    pub fn key_at(&self, square: Square) -> Option<usize> {
        let search = || self.config.keys.iter().position(|key| key.at == square);
        self.key_squares.contains(square).then(search)?
    }

    pub fn gate_named(&self, id: &str) -> Option<usize> {
        self.config.gates.iter().position(|gate| gate.id == id)
    }

    /// Zero for the last phase, which never runs out.
    pub fn phase_length(&self, index: usize) -> Ticks {
        match self.settings.schedule.get(index..) {
            Some([phase, _, ..]) => ticks(phase.seconds).max(Ticks::ONE),
            _ => Ticks::ZERO,
        }
    }

    /// The next step of a ghost's eyes. None on its doorstep.
    pub fn way_home(&self, ghost: usize, from: Square) -> Option<Heading> {
        let rules = &self.ghosts[if self.config.house.is_some() {
            0
        } else {
            ghost
        }];
        let signposts = rules
            .signposts
            .get_or_init(|| self.board.signposts(&rules.doorstep.touched()));
        signposts[self.board.index(from)?]
    }
}

/// Where to turn between a place in the house and its centre, if one turn is enough.
pub(super) fn house_corner(board: &Board, house: &House, slot: Position) -> Option<Position> {
    let centre = Position::from(house.home);
    [
        Position {
            x: centre.x,
            y: slot.y,
        },
        Position {
            x: slot.x,
            y: centre.y,
        },
    ]
    .into_iter()
    .find(|&corner| board.is_clear(slot, corner) && board.is_clear(corner, centre))
}
