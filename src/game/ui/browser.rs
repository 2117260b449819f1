//! Chooses a file, by clicking through folders or by typing its path.

use std::io;
use std::path::{Path, PathBuf};

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, Key, ScrollArea, TextEdit, Ui};

use super::theme;
use crate::store;

/// In a web browser, the list holds only what the game has stored. These buttons bring in more, and
/// what is picked arrives as if it were dropped. Gives whether one was chosen.
#[cfg(target_family = "wasm")]
pub fn pick_from_device(ui: &mut Ui) -> bool {
    let choices = [("From this device…", false), ("A whole folder…", true)];
    let picked = ui.columns_const(|columns: &mut [Ui; 2]| {
        let buttons = columns.iter_mut().zip(choices);
        buttons.fold(None, |picked, (ui, (words, folder))| {
            theme::choice(ui, words).then_some(folder).or(picked)
        })
    });
    picked.map(crate::page::pick_files).is_some()
}

/// Which files are listed, and in how much room.
#[derive(Clone, Copy)]
struct Listing {
    endings: &'static [&'static str],
    height: f32,
}

const TO_EDIT: Listing = Listing {
    endings: &["ron", "txt", "json"],
    height: 230.0,
};
const TO_PLAY: Listing = Listing {
    endings: &["ron", "txt", "json", "labrec", "zip"],
    height: 168.0,
};

pub struct Browser {
    listing: Listing,
    folder: PathBuf,
    /// Whether each is a file, so that folders sort first, and its name.
    entries: io::Result<Vec<(bool, String)>>,
    name: String,
    wants_keyboard: bool,
}

impl Browser {
    /// Starts in the working folder if it is given none.
    pub fn new(folder: Option<PathBuf>, name: String) -> Self {
        Self::of(TO_EDIT, folder, name)
    }

    /// Lists recordings too, and leaves the keyboard to the board that it is on.
    pub fn for_playing() -> Self {
        Self {
            wants_keyboard: false,
            ..Self::of(TO_PLAY, None, String::new())
        }
    }

    fn of(listing: Listing, folder: Option<PathBuf>, name: String) -> Self {
        let folder = folder
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        Self {
            entries: list(&folder, listing.endings),
            listing,
            folder,
            name,
            wants_keyboard: true,
        }
    }

    /// Gives a file that is chosen by Enter or a double click.
    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let (mut enter, mut accepted) = (None, false);
        ui.horizontal(|ui| {
            if ui
                .add_enabled(self.folder.parent().is_some(), egui::Button::new("↑ Up"))
                .clicked()
            {
                enter = self.folder.parent().map(PathBuf::from);
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
        let height = self
            .listing
            .height
            .min(ui.ctx().content_rect().height() - 230.0)
            .max(40.0);
        egui::Frame::new()
            .fill(ui.visuals().extreme_bg_color)
            .inner_margin(4)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let entries = self.entries.as_deref().unwrap_or_default();
                let row_height = ui.spacing().interact_size.y;
                let area = ScrollArea::vertical()
                    .id_salt(&self.folder)
                    .auto_shrink(false)
                    .min_scrolled_height(height)
                    .max_height(height);
                area.show_rows(ui, row_height, entries.len(), |ui, rows| {
                    for (is_file, name) in &entries[rows] {
                        let words = if *is_file {
                            name.clone()
                        } else {
                            format!("▸ {name}")
                        };
                        let row = ui.selectable_label(*name == self.name, words);
                        if row.clicked() && *is_file {
                            accepted = row.double_clicked() && *name == self.name;
                            self.name.clone_from(name);
                        } else if row.clicked() {
                            enter = Some(self.folder.join(name));
                        }
                    }
                    if let Err(cause) = &self.entries {
                        ui.colored_label(
                            theme::EMBER,
                            format!("This folder cannot be read: {cause}"),
                        );
                    } else if entries.is_empty() {
                        ui.colored_label(theme::FADED, "None of the game's files is here yet.");
                    }
                });
            });
        let field = TextEdit::singleline(&mut self.name)
            .hint_text("A name, or a whole path")
            .desired_width(f32::INFINITY);
        let mut field = field.show(ui);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_keyboard) {
            field.response.request_focus();
            field.state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(self.name.chars().count()),
            )));
            field.state.store(ui.ctx(), field.response.id);
        }
        accepted |= field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if let Some(folder) = enter {
            *self = Self::of(self.listing, Some(folder), std::mem::take(&mut self.name));
        }
        accepted.then(|| self.accept()).flatten()
    }

    /// The file that is named. A folder is entered instead.
    pub fn accept(&mut self) -> Option<PathBuf> {
        let name = self.name.trim();
        let path = match (name.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(name),
        };
        if store::is_folder(&path) {
            *self = Self::of(self.listing, Some(store::real_path(&path)), String::new());
            return None;
        }
        Some(path)
    }
}

fn list(folder: &Path, endings: &[&str]) -> io::Result<Vec<(bool, String)>> {
    let shown = store::list(folder)?.into_iter().filter_map(|path| {
        let name = path.file_name()?.to_str()?.to_owned();
        let is_content = path.extension().is_some_and(|ending| {
            endings
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
        });
        let is_file = !store::is_folder(&path);
        (!name.starts_with('.') && (is_content || !is_file)).then_some((is_file, name))
    });
    let mut entries: Vec<_> = shown.collect();
    entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    Ok(entries)
}
