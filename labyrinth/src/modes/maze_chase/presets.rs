//! The two ready-made games and their level tables.

use std::collections::BTreeMap;

use labyrinth_text::Problem;
use serde::{Deserialize, Serialize};

use super::config::{
    ARCADE_FRAME, Collision, Config, Elroy, Fruit, GhostConfig, House, Personality, Portal, Spot,
};
use super::generator::Generator;
use super::tuning::{FruitPatch, GhostMode, GhostPatch, Levels, Phase, Tuning};
use crate::grid::{Heading, Square};

/// The arcade's 100%, in tiles a second: 75.75757625 pixels over tiles of 8.
const FULL_SPEED: f64 = 75.757_576_25 / 8.0;

/// The clockwork creatures, in the order in which they join a board.
pub(super) const CREATURES: [(&str, Personality); 5] = [
    ("ratchet", Personality::Chase),
    ("pawl", Personality::Ambush),
    ("pinion", Personality::Vector),
    ("fusee", Personality::Shy),
    ("flywheel", Personality::Random),
];

const CLASSIC_MAP: [&str; 31] = [
    "############################",
    "#......##..........##......#",
    "#.####.##.########.##.####.#",
    "#.####.##.########.##.####.#",
    "#o..##....########....##..o#",
    "###.##.##.########.##.##.###",
    "###.##.##..........##.##.###",
    "#......####.####.####......#",
    "#.####.####.####.####.####.#",
    "#.####......####......####.#",
    "#.####.#### #### ####.####.#",
    "#.####.#### #### ####.####.#",
    "#......##          ##......#",
    "###.## ## ###==### ## ##.###",
    "###.## ## #HHHHHH# ## ##.###",
    "###.##    #HHHHHH#    ##.###",
    "###.##### #HHHHHH# #####.###",
    "###.##### ######## #####.###",
    "   ....##          ##....   ",
    "######.## ######## ##.######",
    "######.## ######## ##.######",
    "#...........####...........#",
    "#.##.######.####.######.##.#",
    "#.##.######.####.######.##.#",
    "#.##....##...  ...##....##.#",
    "#.#####.##.######.##.#####.#",
    "#o..###.##.######.##.###..o#",
    "###.###....######....###.###",
    "###.###.##.######.##.###.###",
    "###.....##........##.....###",
    "############################",
];

const CLASSIC_TUNNEL_ROW: i32 = 18;
const CLASSIC_LEVELS: u32 = 21;
const GARDEN_LEVELS: u32 = 12;

/// A ready-made game. Each gives an ordinary [`Config`], any field of which may then be changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Preset {
    /// The arcade's figures and level table on a fixed board.
    #[default]
    Classic,
    /// A new board for each level, and a gentler table.
    Garden(Generator),
}

impl Preset {
    /// Fails, with the causes, only for a garden whose generator is out of range.
    pub fn starting_at(self, level: u32) -> Result<Config, Vec<Problem>> {
        match self {
            Self::Classic => Ok(Config { level, ..classic() }),
            Self::Garden(generator) => match super::check::generator_problems(&generator) {
                problems if problems.is_empty() => Ok(garden(generator, level)),
                problems => Err(problems),
            },
        }
    }
}

pub(super) fn classic() -> Config {
    let ghost = |index: usize, at, scatter: (i32, i32), release_after_death| {
        let (id, personality) = CREATURES[index];
        GhostConfig {
            release_after_death,
            ..GhostConfig::new(id, personality, at, scatter.into())
        }
    };
    let (exit, home) = (Spot(13.5, 12.0), Spot(13.5, 15.0));
    let tunnel = [0, 1, 2, 25, 26, 27].map(|column| Square::new(column, CLASSIC_TUNNEL_ROW));
    Config {
        map: CLASSIC_MAP.map(str::to_owned).into(),
        player: Some(Spot(13.5, 24.0)),
        ghosts: vec![
            ghost(0, exit, (25, -3), None),
            ghost(1, home, (2, -3), Some(7)),
            ghost(2, Spot(11.5, 15.0), (27, 31), Some(17)),
            ghost(3, Spot(15.5, 15.0), (0, 31), Some(32)),
        ],
        house: Some(House {
            exit,
            home,
            door: Some(Spot(13.5, 13.0)),
            exit_direction: Heading::Left,
        }),
        portals: Portal::wrapping(CLASSIC_TUNNEL_ROW, 28).into(),
        no_up: [(11, 12), (16, 12), (11, 24), (16, 24)]
            .map(Square::from)
            .into(),
        tunnel_cells: tunnel.into(),
        fruit: Some(Fruit::new(Spot(13.5, 18.0), vec![70, 170], 100)),
        arcade_cornering: true,
        up_target_bug: true,
        collision: Collision::Tile,
        levels: Levels::Table((1..=CLASSIC_LEVELS).map(classic_level).collect()),
        ..Config::default()
    }
}

fn garden(generator: Generator, level: u32) -> Config {
    let mut config = Config {
        level,
        levels: Levels::Table((1..=GARDEN_LEVELS).map(garden_level).collect()),
        ..Config::default()
    };
    generator.furnish(&mut config, level);
    config.generator = Some(generator);
    config
}

/// A row of table A.1 in Jamey Pittman's Pac-Man Dossier.
pub(super) fn classic_level(level: u32) -> Tuning {
    const FRIGHT_SECONDS: [u8; CLASSIC_LEVELS as usize] = [
        6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0,
    ];

    let level = level.clamp(1, CLASSIC_LEVELS);
    let speed = |percent: u32| (f64::from(percent) * FULL_SPEED * 1e4).round() / 1e6;
    let (player, ghost, tunnel, frightened_player, frightened) = match level {
        1 => (80, 75, 40, 90, 50),
        2..=4 => (90, 85, 45, 95, 55),
        5..=20 => (100, 95, 50, 100, 60),
        _ => (90, 95, 50, 100, 60),
    };
    let elroy_dots = match level {
        1 => 20,
        2 => 30,
        3..=5 => 40,
        6..=8 => 50,
        9..=11 => 60,
        12..=14 => 80,
        15..=18 => 100,
        _ => 120,
    };
    let elroy = vec![
        Elroy {
            remaining: elroy_dots,
            speed: speed(ghost + 5),
        },
        Elroy {
            remaining: elroy_dots / 2,
            speed: speed(ghost + 10),
        },
    ];
    let (third_dots, fourth_dots) = match level {
        1 => (30, 60),
        2 => (0, 50),
        _ => (0, 0),
    };
    let release = |dots| GhostPatch {
        release_dots: Some(dots),
        ..GhostPatch::default()
    };
    let fright_seconds = FRIGHT_SECONDS[level as usize - 1];
    Tuning {
        player_speed: Some(speed(player)),
        frightened_player_speed: Some(speed(frightened_player)),
        ghost_speed: Some(speed(ghost)),
        frightened_speed: Some(speed(frightened)),
        tunnel_speed: Some(speed(tunnel)),
        frightened_seconds: Some(fright_seconds.into()),
        flashes: Some([0, 3, 5][usize::from(fright_seconds.min(2))]),
        schedule: Some(classic_schedule(level)),
        starvation_seconds: Some(if level < 5 { 4.0 } else { 3.0 }),
        fruit: Some(fruit_of(level)),
        ghosts: BTreeMap::from([
            (
                CREATURES[0].0.to_owned(),
                GhostPatch {
                    elroy: Some(elroy),
                    ..GhostPatch::default()
                },
            ),
            (CREATURES[2].0.to_owned(), release(third_dots)),
            (CREATURES[3].0.to_owned(), release(fourth_dots)),
        ]),
        ..Tuning::default()
    }
}

pub(super) fn classic_schedule(level: u32) -> Vec<Phase> {
    let seconds = match level {
        1 => [7.0, 20.0, 7.0, 20.0, 5.0, 20.0, 5.0, 1.0],
        2..=4 => [7.0, 20.0, 7.0, 20.0, 5.0, 1033.0, ARCADE_FRAME, 1.0],
        _ => [5.0, 20.0, 5.0, 20.0, 5.0, 1037.0, ARCADE_FRAME, 1.0],
    };
    let modes = [GhostMode::Scatter, GhostMode::Chase].into_iter().cycle();
    modes
        .zip(seconds)
        .map(|(mode, seconds)| Phase { mode, seconds })
        .collect()
}

fn fruit_of(level: u32) -> FruitPatch {
    let (kind, score) = match level {
        ..=1 => ("cherry", 100),
        2 => ("strawberry", 300),
        3..=4 => ("peach", 500),
        5..=6 => ("apple", 700),
        7..=8 => ("grapes", 1000),
        9..=10 => ("flagship", 2000),
        11..=12 => ("bell", 3000),
        _ => ("key", 5000),
    };
    FruitPatch {
        kind: Some(kind.to_owned()),
        score: Some(score),
    }
}

/// Each figure closes in on its limit without reaching it, so the ghosts never match the player.
pub(super) fn garden_level(level: u32) -> Tuning {
    let played = f64::from(level.saturating_sub(1));
    let ramp = |first: f64, limit: f64| {
        let value = first + (limit - first) * played / (played + f64::from(GARDEN_LEVELS));
        Some((value * 100.0).round() / 100.0)
    };
    Tuning {
        player_speed: ramp(6.5, 9.5),
        ghost_speed: ramp(5.0, 9.0),
        frightened_speed: ramp(3.2, 5.5),
        tunnel_speed: ramp(2.8, 4.5),
        frightened_seconds: ramp(9.0, 1.0),
        fruit: Some(fruit_of(level)),
        ..Tuning::default()
    }
}
