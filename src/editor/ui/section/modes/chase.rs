//! A chase's two options.

use bevy_egui::egui::Ui;
use labyrinth_rules::modes::chase::Chase as Rules;
use labyrinth_rules::section::SectionSpec;

use super::{ModePage, or_usual};

pub struct Chase;

impl ModePage for Chase {
    fn options(&self, ui: &mut Ui, spec: &mut SectionSpec) {
        let usual = Rules::UNSTATED;
        let point = &mut spec.chase_point;
        let speed = &mut spec.chase_speed;
        or_usual(
            ui,
            "The chaser comes at",
            point,
            usual.point,
            Rules::POINTS,
            " % of the way",
        );
        or_usual(ui, "Its speed", speed, usual.speed, Rules::SPEEDS, " of 5");
    }
}
