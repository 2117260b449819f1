//! A maze chase in the window: its figures on screen, its sounds and its high scores.

mod fruit;
mod models;
mod scene;

use bevy::prelude::*;
use labyrinth_rules::{
    floor::Setting,
    grid::{Point, Square},
    layout::Place,
    modes::{
        Mode, ModeOptions,
        maze_chase::{Config, Event, GhostPhase, Goal, Preset, Status, View},
    },
    run::Run,
    section::SectionView,
};
use labyrinth_sound::Sound;

use super::{Drone, Form, Look, Score, Scoreboard};
use crate::game::{models::rig::Rig, stage::Stage};

/// There are many ghosts, so only those within this many tiles are marked as threats.
const NEAR_TILES: f32 = 6.0;

/// Scores on different boards cannot be compared, so each preset has a table of its own.
const CLASSIC_TABLE: &str = "maze-chase-classic";
const GARDEN_TABLE: &str = "maze-chase-garden";
const OTHER_TABLE: &str = "maze-chase";

pub struct MazeChase;

impl Look for MazeChase {
    fn furnish(&self, rig: &mut Rig, parent: Entity, stage: &Stage, place: &Place, own: &[Square]) {
        scene::furnish(rig, parent, stage, place, own);
    }

    fn populate(&self, rig: &mut Rig, root: Entity, stage: &Stage, place: &Place) {
        scene::populate(rig, root, stage, place);
    }

    fn drones(&self, stage: &Stage, section: &SectionView) -> Vec<Drone> {
        Vec::from_iter(in_play(stage, section).map(|game| Drone {
            sound: Sound::Clatter,
            sources: game.ghosts.iter().map(|ghost| ghost.position).collect(),
            level: 0.5,
            pitch: if game.fright > 0.0 { 2.6 } else { 1.6 },
        }))
    }

    fn threats(&self, stage: &Stage, section: &SectionView) -> Vec<(Point, f32)> {
        let Some(game) = in_play(stage, section) else {
            return Vec::new();
        };
        (game.ghosts.iter())
            .filter(|ghost| ghost.phase == GhostPhase::Roaming && !ghost.frightened)
            .map(|ghost| ghost.position)
            .map(|at| (at, 1.0 - at.distance(game.player.position) / NEAR_TILES))
            .filter(|&(_, nearness)| nearness > 0.0)
            .collect()
    }

    fn scoreboard(&self, section: &SectionView, setting: Setting) -> Option<Scoreboard> {
        let game = section.board()?;
        let lives = (game.lives).map(|lives| format!("Level {}\nLives {lives}", game.level));
        let alone = setting == Setting::Alone;
        let (to_go, wound) = match game.goal {
            _ if game.to_go == 0 => (None, None),
            Goal::Clear => (Some(format!("{} sparks to go", game.to_go)), None),
            Goal::Score if alone => (Some(format!("{} points to go", game.to_go)), None),
            Goal::Score => {
                let share = game.score as f32 / (game.score as f32 + game.to_go as f32);
                (None, Some((share, "Winding")))
            }
        };
        let fright = match game.fright_ending {
            true => "Waking!",
            false => "Run down",
        };
        Some(Scoreboard {
            score: alone.then_some(game.score),
            lines: lives.into_iter().chain(to_go).collect(),
            gauges: wound
                .into_iter()
                .chain((game.fright > 0.0).then_some((game.fright, fright)))
                .collect(),
            banner: match game.status {
                Status::Ready => Some("Ready"),
                Status::Dying => Some("Caught"),
                Status::LevelComplete if game.lives.is_none() => Some("The way on is open"),
                Status::LevelComplete => Some("Cleared"),
                Status::Playing | Status::Lost => None,
            },
            won: game
                .scores
                .iter()
                .filter(|_| alone)
                .map(|it| (it.position, it.score))
                .collect(),
        })
    }

    fn moment(&self, section: &SectionView) -> Option<(&'static str, Vec<Point>)> {
        let game = (section.board()).filter(|it| {
            it.time.seconds() > 4.0 && it.status == Status::Playing && it.scores.is_empty()
        })?;
        let name = match (game.flash, game.fright > 0.0) {
            (true, _) => "hall-waking",
            (false, true) => "hall-fright",
            (false, false) => "hall-hunt",
        };
        Some((name, game.ghosts.iter().map(|it| it.position).collect()))
    }

    fn offer(&self, form: &mut dyn Form, options: &mut ModeOptions) {
        let preset = &mut options.maze_chase.preset;
        let mut garden = *preset != Preset::Classic;
        if form.either("Board", &mut garden, ["Classic", "Garden"]) {
            *preset = match garden {
                true => Preset::Garden(default()),
                false => Preset::Classic,
            };
        }
    }

    fn summary(&self, section: &SectionView, time: &str) -> String {
        let (score, level) = section.board().map_or((0, 1), |it| (it.score, it.level));
        format!("score {score}   level {level}   time {time}")
    }

    fn score(&self, run: &Run, section: &SectionView) -> Option<Score> {
        let (Mode::MazeChase(definition), game) =
            (&run.section(0)?.section().mode, section.board()?)
        else {
            return None;
        };
        Some(Score {
            table: table_of(definition.config()),
            points: game.score,
            reached: format!("level {}", game.level),
        })
    }

    fn tables(&self) -> &'static [(&'static str, &'static str)] {
        &[
            (CLASSIC_TABLE, "Maze chase: classic"),
            (GARDEN_TABLE, "Maze chase: garden"),
            (OTHER_TABLE, "Maze chase: other boards"),
        ]
    }
}

/// The game, while the player is in it and the ghosts are moving.
fn in_play<'a>(stage: &Stage, section: &'a SectionView) -> Option<&'a View> {
    (section.board()).filter(|game| stage.view.carried && game.status == Status::Playing)
}

fn table_of(game: &Config) -> &'static str {
    let (preset, table) = match game.generator.clone() {
        Some(generator) => (Preset::Garden(generator), GARDEN_TABLE),
        None => (Preset::Classic, CLASSIC_TABLE),
    };
    let is_unchanged = preset.starting_at(game.level).is_ok_and(|usual| {
        usual.map == game.map && usual.levels == game.levels && usual.lives == game.lives
    });
    if is_unchanged { table } else { OTHER_TABLE }
}

pub fn sound_of(event: Event) -> Option<Sound> {
    use Event::*;
    Some(match event {
        Pellet { .. } => Sound::Spark,
        Power { .. } | Start { .. } => Sound::Plate,
        GhostEaten { .. } => Sound::BallDrop,
        FruitEaten { .. } | ExtraLife | Key { .. } => Sound::Pickup,
        FruitSpawn | FrightOver => Sound::Button,
        Death { .. } => Sound::Caught,
        LevelComplete { .. } => Sound::Solved,
        Gate { .. } => Sound::Door,
        Portal { ghost: None, .. } => Sound::Swivel,
        FruitExpired
        | GhostRelease { .. }
        | GhostRevived { .. }
        | Mode(_)
        | GameOver
        | LevelStart { .. }
        | Portal { .. }
        | Refilled
        | Entered
        | Left
        | SentBack => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_campaigns_halls_show_progress_and_no_points() {
        let view = Run::new(crate::content::built_in(), default()).view();
        for hall in [9, 10].map(|area| view.section(area).unwrap()) {
            let shown = MazeChase.scoreboard(hall, Setting::Campaign).unwrap();
            assert!(shown.score.is_none() && !shown.lines.concat().contains("points"));
            assert_eq!(shown.lines.len() + shown.gauges.len(), 1);
            assert_eq!(
                MazeChase.scoreboard(hall, Setting::Alone).unwrap().score,
                Some(0)
            );
        }
    }

    #[test]
    fn each_preset_has_its_own_table_until_it_is_changed() {
        let mut classic = Preset::Classic.starting_at(1).unwrap();
        let garden = Preset::Garden(default()).starting_at(1).unwrap();
        assert_eq!(
            [&classic, &garden].map(table_of),
            ["maze-chase-classic", "maze-chase-garden"]
        );
        classic.lives += 1;
        assert_eq!(table_of(&classic), "maze-chase");
    }
}
