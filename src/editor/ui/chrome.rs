//! The bars around every page: menus, a campaign's tabs, news of the file, and the status line.

use std::time::Duration;

use bevy_egui::egui::{self, Align, Button, Layout, Panel, RichText, Ui};
use labyrinth_editing::draft::court::Side;
use labyrinth_editing::project::{Direction, Trouble};
use labyrinth_rules::kind::Kind;
use labyrinth_text::Severity;

use super::{Command, Desk, Page, widgets};
use crate::content;
use crate::game::{shell::OFFERS_QUIT, ui::theme};

const MESSAGE_STAYS: Duration = Duration::from_secs(6);

pub(super) fn bars(ui: &mut Ui, desk: &mut Desk) {
    Panel::top("menus")
        .frame(widgets::bar())
        .show(ui, |ui| ui.horizontal(|ui| menus(ui, desk)));
    if !desk.project.areas().is_empty() {
        Panel::top("tabs")
            .frame(widgets::bar())
            .show(ui, |ui| ui.horizontal(|ui| tabs(ui, desk)));
    }
    Panel::bottom("status")
        .frame(widgets::bar())
        .show(ui, |ui| status(ui, desk));
    trouble(ui, desk);
}

fn menus(ui: &mut Ui, desk: &mut Desk) {
    let mut commands = Vec::new();
    ui.menu_button("File", |ui| {
        let mut item = |ui: &mut Ui, words: &str, keys: &str, command| {
            if ui
                .add(Button::new(words).shortcut_text(with_modifier(keys)))
                .clicked()
            {
                commands.push(command);
            }
        };
        item(ui, "New…", "N", Command::Welcome);
        item(ui, "Open…", "O", Command::Open);
        ui.menu_button("Open a copy of", |ui| {
            item(
                ui,
                "The built-in campaign",
                "",
                Command::OpenBuiltIn("campaign.ron".into()),
            );
            for (words, kind) in [
                ("A built-in terminal", Kind::Terminal),
                ("A built-in section", Kind::Section),
                ("A built-in court", Kind::Court),
            ] {
                if let Some(name) = ui
                    .menu_button(words, |ui| built_in(ui, kind))
                    .inner
                    .flatten()
                {
                    desk.commands.push(Command::OpenBuiltIn(name));
                }
            }
        });
        item(ui, "Save", "S", Command::Save);
        item(ui, "Save as…", "Shift+S", Command::SaveAs);
        #[cfg(target_family = "wasm")]
        item(ui, "Download", "", Command::Download);
        ui.separator();
        item(ui, "Back to the title screen", "W", Command::Leave);
        if OFFERS_QUIT {
            item(ui, "Quit", "Q", Command::Quit);
        }
    });
    let may_save = desk.project.is_unsaved() || desk.project.path().is_none();
    for (words, keys, command, enabled) in [
        ("Save", "S", Command::Save, may_save),
        (
            "Undo",
            "Z",
            Command::Travel(Direction::Undo),
            desk.project.can(Direction::Undo),
        ),
        (
            "Redo",
            "Y",
            Command::Travel(Direction::Redo),
            desk.project.can(Direction::Redo),
        ),
    ] {
        if ui
            .add_enabled(enabled, Button::new(words))
            .on_hover_text(with_modifier(keys))
            .clicked()
        {
            commands.push(command);
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let words = match desk.page {
            Page::Campaign | Page::Area => format!("▶ Play from area {}  (F5)", desk.area + 1),
            Page::Terminal => "▶ Play it  (F5)".into(),
            Page::Section | Page::Court(_) | Page::Home => "▶ Walk it  (F5)".into(),
        };
        if ui
            .add(Button::new(words).fill(theme::TEAL))
            .on_hover_text("F5 also brings you back")
            .clicked()
        {
            commands.push(Command::Play);
        }
        let about = "Copy this terminal for a friend, with your best attempt as a ghost to race";
        if desk.page == Page::Terminal && ui.button("Share").on_hover_text(about).clicked() {
            commands.push(Command::Share);
        }
        ui.centered_and_justified(|ui| {
            let unsaved = if desk.project.is_unsaved() {
                " (not saved)"
            } else {
                ""
            };
            ui.add(
                egui::Label::new(RichText::new(desk.file_name() + unsaved).color(theme::FADED))
                    .truncate(),
            );
        });
    });
    desk.commands.extend(commands);
}

fn with_modifier(keys: &str) -> String {
    match keys {
        "" => String::new(),
        // A browser keeps these for its own windows and tabs.
        "N" | "W" if cfg!(target_family = "wasm") => String::new(),
        _ if cfg!(target_os = "macos") => format!("Cmd+{keys}"),
        _ => format!("Ctrl+{keys}"),
    }
}

/// A menu of the built-in terminals, sections or courts. Gives the name of the file that is chosen.
pub(super) fn built_in(ui: &mut Ui, kind: Kind) -> Option<String> {
    let mut chosen = None;
    for name in content::built_in_names(&format!("{}s", kind.name())) {
        let stem = name
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .trim_end_matches(".ron");
        if ui.button(stem.replace('-', " ")).clicked() {
            chosen = Some(name);
        }
    }
    chosen
}

fn tabs(ui: &mut Ui, desk: &mut Desk) {
    ui.selectable_value(&mut desk.page, Page::Campaign, "Campaign");
    ui.selectable_value(&mut desk.page, Page::Home, "Home");
    ui.separator();
    let areas = desk.project.areas();
    let name = |index: usize| format!("{}. {}", index + 1, areas[index].name);
    let chooser = egui::ComboBox::from_id_salt("area")
        .width(210.0)
        .height(400.0)
        .truncate();
    chooser.show_index(ui, &mut desk.area, areas.len(), name);
    for (page, words) in [
        (Page::Area, "Story and clues"),
        (Page::Court(Side::Before), "Court"),
        (Page::Terminal, "Terminal"),
        (Page::Section, "Section"),
        (Page::Court(Side::Beyond), "Scenery"),
    ] {
        ui.selectable_value(&mut desk.page, page, words);
    }
}

fn status(ui: &mut Ui, desk: &mut Desk) {
    desk.message
        .take_if(|message| message.since.elapsed() > MESSAGE_STAYS);
    let text = match &desk.message {
        Some(message) if message.is_bad => {
            RichText::new(format!("✗ {}", message.words)).color(theme::EMBER)
        }
        Some(message) => RichText::new(&message.words).color(theme::BRASS),
        None => RichText::new(&desk.hint).color(theme::FADED),
    };
    ui.add(egui::Label::new(text.size(13.0)).truncate());
}

fn trouble(ui: &mut Ui, desk: &mut Desk) {
    let Some((path, trouble)) = desk.project.trouble() else {
        return;
    };
    let (name, trouble) = (
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        trouble.clone(),
    );
    Panel::top("trouble")
        .frame(widgets::bar().fill(widgets::ALARM))
        .show(ui, |ui| match trouble {
            Trouble::Broken(errors) => {
                ui.label(format!(
                    "{name} was saved with an error. This is its last good version."
                ));
                widgets::quotation(ui, &errors[0].render(Severity::Error));
            }
            Trouble::Gone(cause) => {
                ui.label(format!(
                    "{name} can no longer be read ({cause}). Saving writes it again."
                ));
            }
            Trouble::Conflict(_) => {
                ui.horizontal_wrapped(|ui| {
                    ui.label(format!(
                        "{name} changed on disk, and you have unsaved work."
                    ));
                    if ui
                        .button("Load the file")
                        .on_hover_text("Undo brings your version back")
                        .clicked()
                    {
                        desk.project.load_theirs();
                    }
                    if ui
                        .button("Keep mine")
                        .on_hover_text("Your next save writes over the file")
                        .clicked()
                    {
                        desk.project.keep_mine();
                    }
                });
            }
        });
}
