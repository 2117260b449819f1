//! A quest's brushes, and its number of doors.

use bevy_egui::egui::Ui;
use labyrinth_rules::floor::{Item, Mark};
use labyrinth_rules::modes::ModeOptions;
use labyrinth_rules::modes::quest::Options;

use super::{ModePage, Tool};
use crate::editor::ui::widgets::stepper;

pub struct Quest;

impl ModePage for Quest {
    fn tools(&self) -> Vec<Tool> {
        vec![
            Tool::new(
                "Box",
                Item::all().map(Mark::Box),
                "Holds the item for the door of the same number.",
            ),
            Tool::new(
                "Door",
                Item::all().map(Mark::Door),
                "Opens to the item from the box of the same number.",
            ),
            Tool::new("Guide", [Mark::Guide], "Tells the player where to go next."),
        ]
    }

    fn levers(&self, ui: &mut Ui, options: &mut ModeOptions) {
        stepper(ui, "Doors", &mut options.quest.stages, Options::STAGES);
    }
}
