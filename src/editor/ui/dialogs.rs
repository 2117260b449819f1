//! The questions that stop the editing until they are answered.

use std::path::PathBuf;

use bevy_egui::egui::{self, Context, Frame, Key, RichText, Ui};
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::kind::Kind;
use labyrinth_rules::section::SectionSpec;
use labyrinth_terminals::TerminalSpec;

use super::{Command, Editor, Request, widgets};
use crate::editor::{RealDisk, safe::Rescued};
use crate::game::ui::{browser::Browser, theme};

const WIDTH: f32 = 520.0;

pub(super) enum Dialog {
    Welcome,
    Browse(Browser, Purpose),
    Unsaved {
        then: Command,
    },
    /// Saving to `path` would write over `other`, which is that file or one of its parts.
    Overwrite {
        path: PathBuf,
        other: PathBuf,
        then: Option<Command>,
    },
    NotSaved {
        cause: String,
        then: Option<Command>,
    },
    /// With the errors, quoted.
    Unopened(String),
    Rescue {
        work: Rescued,
        otherwise: Option<Box<Dialog>>,
    },
}

/// What a file is being chosen for.
pub(super) enum Purpose {
    Open,
    Save {
        then: Option<Command>,
    },
    /// To be the terminal, the section or the court of the area on show.
    Part(Kind),
}

enum Answer {
    Yes,
    No,
    Cancel,
    File(PathBuf),
    Command(Command),
}

impl Editor {
    pub(super) fn show_dialog(&mut self, context: &Context) -> Option<Request> {
        let (name, mut dialog) = (self.desk.file_name(), self.desk.dialog.take()?);
        let frame = Frame::popup(&context.global_style())
            .inner_margin(18)
            .stroke((1.5, theme::BRASS));
        let id = egui::Id::new(("dialog", std::mem::discriminant(&dialog)));
        let modal = egui::Modal::new(id).frame(frame).show(context, |ui| {
            ui.set_width(WIDTH.min(context.content_rect().width() - 60.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            ask(ui, &mut dialog, &name)
        });
        let escaped =
            !modal.any_popup_open && context.input(|input| input.key_pressed(Key::Escape));
        let Some(answer) = modal.inner.or(escaped.then_some(Answer::Cancel)) else {
            self.desk.dialog = Some(dialog);
            return None;
        };
        context.request_repaint();
        self.take_answer(dialog, answer)
    }

    fn take_answer(&mut self, dialog: Dialog, answer: Answer) -> Option<Request> {
        match (dialog, answer) {
            (_, Answer::Command(command)) => return self.obey(command),
            (Dialog::Browse(_, Purpose::Open), Answer::File(path)) => {
                return self.obey(Command::OpenFile(path));
            }
            (Dialog::Browse(_, Purpose::Save { then }), Answer::File(path)) => {
                let path = if path.extension().is_none() {
                    path.with_extension("ron")
                } else {
                    path
                };
                return self.save_to(path, false, then);
            }
            (Dialog::Browse(_, Purpose::Part(kind)), Answer::File(path)) => {
                let (other, area) = (self.desk.read(&path)?, self.desk.area);
                let adopted = match kind {
                    Kind::Terminal => self.desk.project.adopt::<TerminalSpec>(area, &other),
                    Kind::Court => self.desk.project.adopt::<CourtSpec>(area, &other),
                    _ => self.desk.project.adopt::<SectionSpec>(area, &other),
                };
                adopted.unwrap_or_else(|cause| self.desk.refuse(cause));
            }
            (Dialog::Unsaved { then }, Answer::Yes) => return self.save(Some(then)),
            (Dialog::Unsaved { then }, Answer::No) => return self.carry_out(then),
            (Dialog::Overwrite { path, then, .. }, Answer::Yes) => {
                return self.save_to(path, true, then);
            }
            (Dialog::Overwrite { then, .. }, Answer::No)
            | (Dialog::NotSaved { then, .. }, Answer::Yes) => {
                self.desk.browse(Purpose::Save { then });
            }
            (Dialog::Rescue { work, .. }, Answer::Yes) => {
                self.replace(work.unsaved.project(&RealDisk)?);
                // The old copy goes only once this editor has one of its own.
                let safe = self.safe.as_mut()?;
                if safe
                    .keep(&self.desk.project)
                    .and_then(|()| safe.flush())
                    .is_ok()
                {
                    work.discard();
                }
            }
            (Dialog::Rescue { work, otherwise }, answer) => {
                if matches!(answer, Answer::No) {
                    work.discard();
                }
                self.desk.dialog = otherwise.map(|dialog| *dialog);
            }
            _ => {}
        }
        None
    }
}

fn ask(ui: &mut Ui, dialog: &mut Dialog, name: &str) -> Option<Answer> {
    match dialog {
        Dialog::Welcome => welcome(ui).map(Answer::Command),
        Dialog::Browse(browser, purpose) => {
            let (heading, verb) = match purpose {
                Purpose::Open => ("Open".to_owned(), "Open"),
                Purpose::Save { .. } => ("Save as".to_owned(), "Save"),
                Purpose::Part(kind) => (format!("Choose a {}", kind.name()), "Choose"),
            };
            title(ui, &heading);
            #[cfg(target_family = "wasm")]
            if matches!(purpose, Purpose::Open) && crate::game::ui::browser::pick_from_device(ui) {
                return Some(Answer::Cancel);
            }
            let picked = browser.show(ui);
            match buttons(ui, [(verb, Answer::Yes), ("Cancel", Answer::Cancel)]) {
                Some(Answer::Yes) => browser.accept().map(Answer::File),
                other => other.or(picked.map(Answer::File)),
            }
        }
        Dialog::Unsaved { .. } => {
            title(ui, "Save your work first?");
            ui.label(format!("“{name}” has changes that are not saved."));
            buttons(
                ui,
                [
                    ("Save", Answer::Yes),
                    ("Discard them", Answer::No),
                    ("Cancel", Answer::Cancel),
                ],
            )
        }
        Dialog::Overwrite { other, .. } => {
            title(ui, "Write over this file?");
            ui.label(format!(
                "{} holds something other than what you are editing.",
                other.display()
            ));
            buttons(
                ui,
                [
                    ("Save elsewhere…", Answer::No),
                    ("Write over it", Answer::Yes),
                    ("Cancel", Answer::Cancel),
                ],
            )
        }
        Dialog::NotSaved { cause, .. } => {
            title(ui, "Not saved");
            ui.colored_label(theme::EMBER, &*cause);
            ui.label("Your work is still here.");
            buttons(
                ui,
                [("Save elsewhere…", Answer::Yes), ("Cancel", Answer::Cancel)],
            )
        }
        Dialog::Unopened(errors) => {
            title(ui, "That file cannot be opened");
            widgets::quotation(ui, errors);
            buttons(ui, [("Close", Answer::Cancel)])
        }
        Dialog::Rescue { work, .. } => {
            title(ui, "Unsaved work was found");
            let what = work
                .unsaved
                .path()
                .map_or("something new".into(), |path| path.display().to_string());
            ui.label(format!(
                "The editor stopped while you were working on {what}."
            ));
            buttons(
                ui,
                [
                    ("Bring it back", Answer::Yes),
                    ("Discard it", Answer::No),
                    ("Ask next time", Answer::Cancel),
                ],
            )
        }
    }
}

fn title(ui: &mut Ui, words: &str) {
    ui.label(RichText::new(words).size(20.0).color(theme::BRASS));
}

/// The first is the safe one, which Enter chooses while nothing else has the keyboard.
fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, Answer); N]) -> Option<Answer> {
    let row = ui.horizontal(|ui| {
        let mut chosen = None;
        for (index, (words, answer)) in choices.into_iter().enumerate() {
            let button = ui.add(egui::Button::new(words).min_size([90.0, 28.0].into()));
            if index == 0
                && ui.memory(|memory| memory.focused().is_none())
                && !ui.input(|input| input.key_pressed(Key::Enter))
            {
                button.request_focus();
            }
            chosen = chosen.or(button.clicked().then_some(answer));
        }
        chosen
    });
    row.inner
}

fn welcome(ui: &mut Ui) -> Option<Command> {
    title(ui, "What would you like to make?");
    let choices = [
        (
            "A terminal",
            "A round maze that the player turns to roll a ball out.",
            Command::New(Kind::Terminal),
        ),
        (
            "A section",
            "A floor maze to walk through, with doors, keys or pursuers.",
            Command::New(Kind::Section),
        ),
        (
            "A court",
            "The place where a terminal stands, with pools, terraces and props.",
            Command::New(Kind::Court),
        ),
        (
            "A campaign",
            "A chain of terminals and sections, with clues and a story.",
            Command::New(Kind::Campaign),
        ),
        (
            "Open a file…",
            "One of yours, or a py_maze maze.",
            Command::Open,
        ),
        (
            "The game's own",
            "A copy of the built-in campaign, to take apart.",
            Command::OpenBuiltIn("campaign.ron".into()),
        ),
    ];
    let mut chosen = None;
    for (words, about, command) in choices {
        ui.horizontal(|ui| {
            if ui
                .add_sized([140.0, 34.0], egui::Button::new(words))
                .clicked()
            {
                chosen = Some(command);
            }
            theme::aside(ui, about);
        });
    }
    chosen
}
