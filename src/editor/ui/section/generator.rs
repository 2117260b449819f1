//! Fills the section from the generator, or furnishes the one that is drawn.

use bevy_egui::egui::Ui;
use labyrinth_editing::draft::campaign;
use labyrinth_rules::carve::Algorithm;
use labyrinth_rules::modes::{Ground, ModeKind, SectionOptions};
use labyrinth_rules::section::{Furnishing, PlateDoor, PlateOptions, SectionSpec, generate};
use labyrinth_rules::seed::Seed;
use labyrinth_rules::symbol::Symbol;
use serde::{Deserialize, Serialize};

use super::super::Desk;
use super::super::widgets::{self, number, row};
use super::modes;
use crate::game::ui::theme;
use crate::jobs::{Job, Priority};

#[derive(Serialize, Deserialize)]
enum Order {
    Alone(SectionOptions),
    ForCampaign(SectionOptions, Furnishing),
    Furnish(Box<SectionSpec>, Furnishing),
}

/// Why no section came, in the words of the generator or of the drawing's first error.
#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
#[error("{0}")]
struct Refusal(String);

impl Order {
    fn make(self, seed: u64) -> Result<SectionSpec, Refusal> {
        let made = match self {
            Self::Alone(options) => {
                generate(&options, &Seed::from(seed)).map(|section| SectionSpec::of(&section))
            }
            Self::ForCampaign(options, furnishing) => {
                campaign::generated(&options, &furnishing, seed)
            }
            Self::Furnish(spec, furnishing) => {
                let section =
                    (spec.build()).map_err(|problems| Refusal(problems[0].message.clone()))?;
                campaign::furnished(&section, &furnishing, seed)
            }
        };
        made.map_err(|cause| Refusal(cause.to_string()))
    }
}

pub(super) struct Generator {
    options: SectionOptions,
    seed: u32,
    /// Fewer than two are none.
    plates: usize,
    landmarks: usize,
    /// With the area that it is for.
    running: Option<(usize, Job<Result<SectionSpec, Refusal>>)>,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            options: campaign::options(ModeKind::default()),
            seed: 1,
            plates: 0,
            landmarks: 3,
            running: None,
        }
    }
}

impl Generator {
    /// Puts a section that has come in place of `spec`.
    pub fn deliver(&mut self, spec: &mut SectionSpec, desk: &mut Desk) {
        self.running.take_if(|(area, _)| *area != desk.area);
        let Some(result) = self.running.as_mut().and_then(|(_, job)| job.news()) else {
            return;
        };
        match result {
            Ok(generated) => {
                desk.project.end_step();
                *spec = generated;
                desk.say(format!(
                    "This is seed {}. Do it again for another, or undo.",
                    self.seed
                ));
            }
            Err(cause) => desk.refuse(cause),
        }
        (self.running, self.seed) = (None, self.seed.wrapping_add(1));
    }

    pub fn show(&mut self, ui: &mut Ui, spec: &SectionSpec, desk: &Desk) {
        if self.options.mode != spec.mode {
            self.options = campaign::options(spec.mode);
        }
        let has_plates = spec.mode.profile().ground != Ground::Board;
        let plates = (self.plates >= 2 && has_plates).then_some(PlateOptions {
            count: self.plates,
            door: PlateDoor::BeforeChute,
        });
        let furnishing = Furnishing {
            plates,
            landmarks: self.landmarks,
        };
        widgets::fold(ui, "Generate a maze", false, |ui| {
            self.levers(ui);
            if self.button(ui, "Generate") {
                let order = match desk.in_campaign() {
                    true => Order::ForCampaign(self.options.clone(), furnishing),
                    false => Order::Alone(self.options.clone()),
                };
                self.start(desk.area, order);
            }
        });
        widgets::fold(ui, "Furnish it for a campaign", false, |ui| {
            theme::aside(
                ui,
                "Hides the chute where a clue is needed to find it, and adds these.",
            );
            widgets::stepper(ui, "Landmarks", &mut self.landmarks, 0..=12);
            if has_plates {
                let had = self.plates;
                widgets::stepper(ui, "Plates", &mut self.plates, 0..=Symbol::ALL.len());
                if self.plates == 1 {
                    self.plates = if had == 0 { 2 } else { 0 };
                }
            }
            if self.button(ui, "Furnish") {
                self.start(desk.area, Order::Furnish(spec.clone().into(), furnishing));
            }
        });
    }

    fn levers(&mut self, ui: &mut Ui) {
        let (sides, options) = (self.options.sides(), &mut self.options);
        let profile = options.mode.profile();
        modes::page_of(options.mode).levers(ui, &mut options.mode_options);
        if (profile.sized)(&options.mode_options) {
            row(ui, "Size in cells", |ui| {
                ui.add(number(&mut options.height, sides.clone(), " down"));
                ui.add(number(&mut options.width, sides, " across"));
            });
        }
        if profile.ground == Ground::Corridors {
            widgets::choice(
                ui,
                "Carving",
                &mut options.algorithm,
                &Algorithm::ALL,
                |algorithm| widgets::capital(algorithm.name()),
            );
            row(ui, "Loops, from 0 to 1", |ui| {
                ui.add(number(&mut options.braid, 0.0..=1.0, "").speed(0.01))
            });
        }
        if profile.ground != Ground::Board {
            widgets::stepper(ui, "Collectibles", &mut options.collectibles, 0..=999);
        }
        row(ui, "Seed", |ui| {
            ui.add(number(&mut self.seed, 0..=u32::MAX, ""))
        });
    }

    fn button(&self, ui: &mut Ui, words: &str) -> bool {
        let idle = self.running.is_none();
        ui.add_enabled(
            idle,
            bevy_egui::egui::Button::new(if idle { words } else { "Working…" }),
        )
        .clicked()
    }

    fn start(&mut self, area: usize, order: Order) {
        let input = (order, self.seed);
        let job = Job::apart(Priority::Awaited, input, |(order, seed), _, report| {
            report(order.make(seed.into()));
        });
        self.running = Some((area, job));
    }
}
