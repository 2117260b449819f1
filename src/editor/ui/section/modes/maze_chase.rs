//! A maze chase's brushes and their icons, and the options of its game.

use bevy_egui::egui::Ui;
use labyrinth_editing::draft::{BoardThing, Thing};
use labyrinth_rules::modes::ModeOptions;
use labyrinth_rules::modes::maze_chase::{Config, Goal, Levels, Personality, Preset};
use labyrinth_rules::section::SectionSpec;

use super::super::icons::{Icon, MOSS};
use super::{ModePage, Tool, or_usual};
use crate::editor::ui::widgets::{self, CAUTION, DANGER, ROUTE, number, row};
use crate::game::ui::theme::{self, TARNISH, WALNUT};

pub struct MazeChase;

impl ModePage for MazeChase {
    fn tools(&self) -> Vec<Tool> {
        use BoardThing::*;
        use Personality::*;
        let tool = |name, thing, about| Tool::new(name, [Thing::Board(thing)], about);
        let ghosts = [Chase, Ambush, Vector, Shy, Random].map(|kind| Thing::Board(Ghost(kind)));
        vec![
            tool("Dots", Dot, "Drag to lay dots."),
            tool(
                "Energizer",
                Energizer,
                "Frightens the pursuers for a while.",
            ),
            tool("Player", Player, "Where the player starts."),
            Tool::new("Pursuer", ghosts, "Each kind hunts in its own way."),
            tool("Fruit", Fruit, "Where the bonus appears."),
            tool(
                "Tunnel",
                Tunnel,
                "Click the left or right wall to join the two ends of that row.",
            ),
            tool("Gate", Gate, "Bars a corridor until its key is taken."),
            tool("Key", GateKey, "Opens the gates that have no key yet."),
        ]
    }

    fn options(&self, ui: &mut Ui, spec: &mut SectionSpec) {
        if let Some(config) = &mut spec.maze_chase {
            widgets::fold(ui, "The game", false, |ui| game(ui, config));
        }
    }

    fn levers(&self, ui: &mut Ui, options: &mut ModeOptions) {
        let preset = &mut options.maze_chase.preset;
        row(ui, "Board", |ui| {
            ui.selectable_value(preset, Preset::Garden(Default::default()), "Garden");
            ui.selectable_value(preset, Preset::Classic, "Classic");
        });
    }
}

pub(in super::super) fn name_and_icon(thing: BoardThing) -> (String, Icon) {
    let (name, icon) = match thing {
        BoardThing::Dot => ("dot", Icon::Tile(0.24, WALNUT)),
        BoardThing::Energizer => ("energizer", Icon::Disc(0.7, TARNISH)),
        BoardThing::Player => ("player", Icon::OnDisc('P', MOSS)),
        BoardThing::Ghost(personality) => {
            let name = format!("{personality:?} pursuer");
            return (
                name.to_lowercase(),
                Icon::OnDisc(name.as_bytes()[0].into(), DANGER),
            );
        }
        BoardThing::Fruit => ("fruit", Icon::Sign("♥", DANGER)),
        BoardThing::Tunnel => ("tunnel", Icon::OnTile('↔', ROUTE)),
        BoardThing::Gate => ("gate", Icon::OnTile('#', TARNISH)),
        BoardThing::GateKey => ("key", Icon::OnDisc('⚷', TARNISH)),
        BoardThing::House => ("house", Icon::Tile(1.0, CAUTION.gamma_multiply(0.35))),
        BoardThing::HouseDoor => ("house door", Icon::OnTile('=', CAUTION)),
    };
    (name.to_owned(), icon)
}

fn game(ui: &mut Ui, config: &mut Config) {
    widgets::choice(
        ui,
        "Goal",
        &mut config.goal,
        &[Goal::Clear, Goal::Score],
        |goal| {
            (if goal == Goal::Clear {
                "Clear the board"
            } else {
                "Reach a score"
            })
            .into()
        },
    );
    if config.goal == Goal::Score {
        row(ui, "Score", |ui| {
            ui.add(number(&mut config.target_score, 10..=1_000_000, "").speed(10))
        });
    }
    widgets::stepper(ui, "Lives", &mut config.lives, 1..=99);
    widgets::stepper(ui, "First level", &mut config.level, 1..=255);
    if config.levels == Levels::default() {
        let (usual, tuning) = (config.tuning.settings(), &mut config.tuning);
        or_usual(
            ui,
            "Player's speed",
            &mut tuning.player_speed,
            usual.player_speed,
            1.0..=20.0,
            " tiles/s",
        );
        or_usual(
            ui,
            "Pursuers' speed",
            &mut tuning.ghost_speed,
            usual.ghost_speed,
            1.0..=20.0,
            " tiles/s",
        );
        or_usual(
            ui,
            "Fright lasts",
            &mut tuning.frightened_seconds,
            usual.frightened_seconds,
            0.0..=60.0,
            " s",
        );
    } else {
        theme::aside(ui, "Speeds come from this board's table of levels.");
        if ui.button("Drop the table, and set them here").clicked() {
            config.levels = Levels::default();
        }
    }
    theme::aside(
        ui,
        "The file can set much more: the house, level tables, scores and timings.",
    );
}
