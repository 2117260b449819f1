//! Fills the disc from the generator's levers.

use bevy_egui::egui::Ui;
use labyrinth_editing::draft::terminal::{fill, ring_count};
use labyrinth_terminals::fairness::MIN_TIME_FACTOR;
use labyrinth_terminals::{GenerateError, MIN_RINGS, Recipe, Route, TerminalSpec, generate};

use super::super::Desk;
use super::super::widgets::{self, number, row};
use crate::game::ui::theme;
use crate::jobs::{Job, Priority};

pub(super) struct Generator {
    recipe: Recipe,
    /// With the area that it is for.
    running: Option<(usize, Job<Result<TerminalSpec, GenerateError>>)>,
}

impl Default for Generator {
    fn default() -> Self {
        // The check that follows in any case shows whether a quick maze is fair.
        Self {
            recipe: Recipe {
                quick: true,
                // Seed 1 would give the maze that a new terminal already has.
                ..Recipe::new(MIN_RINGS, 2)
            },
            running: None,
        }
    }
}

impl Generator {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// Puts a maze that has come in place of `spec`.
    pub fn deliver(&mut self, spec: &mut TerminalSpec, desk: &mut Desk) {
        self.running.take_if(|(area, _)| *area != desk.area);
        let Some(result) = self.running.as_mut().and_then(|(_, job)| job.news()) else {
            return;
        };
        self.running = None;
        match result {
            Ok(generated) => {
                desk.project.end_step();
                fill(spec, generated);
                desk.say(format!(
                    "This is seed {}. Generate again for another, or undo.",
                    self.recipe.seed
                ));
                self.recipe.seed += 1;
            }
            Err(error) => desk.refuse(error),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, spec: &TerminalSpec, area: usize) {
        let recipe = &mut self.recipe;
        recipe.rings = ring_count(spec);
        widgets::fold(ui, "Generate a maze", false, |ui| {
            row(ui, "Route", |ui| {
                ui.selectable_value(&mut recipe.route, Route::Long, "Long");
                ui.selectable_value(&mut recipe.route, Route::Short, "Short");
            });
            ui.horizontal_wrapped(|ui| {
                for kind in Recipe::HAZARDS {
                    let mut wanted = recipe.hazards.contains(&kind);
                    if ui
                        .checkbox(&mut wanted, widgets::capital(kind.name()))
                        .changed()
                    {
                        recipe.hazards.retain(|&other| other != kind);
                        recipe.hazards.extend(wanted.then_some(kind));
                        recipe.hazards.sort();
                    }
                }
            });
            row(ui, "Time, against the median", |ui| {
                ui.add(number(&mut recipe.time_factor, MIN_TIME_FACTOR..=10.0, " ×").speed(0.01))
            });
            row(ui, "Seed", |ui| {
                ui.add(number(&mut recipe.seed, 0..=u32::MAX.into(), ""))
            });
            let mut proved = !recipe.quick;
            ui.checkbox(&mut proved, "Only one that is proved fair (slow)");
            recipe.quick = !proved;
            ui.horizontal(|ui| match &self.running {
                Some((_, job)) => {
                    let status = job.status();
                    if ui.button("Stop").clicked() {
                        self.running = None;
                    }
                    theme::aside(ui, format!("Maze {}: {}", status.candidate, status.stage));
                }
                None => {
                    if ui
                        .button(format!("Generate {} rings", recipe.rings))
                        .clicked()
                    {
                        let order = recipe.clone();
                        let job =
                            Job::apart(Priority::Search, order, |recipe, progress, report| {
                                report(generate(&recipe, progress));
                            });
                        self.running = Some((area, job));
                    }
                }
            });
        });
    }
}
