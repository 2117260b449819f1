//! Carries out commands. Whatever would lose unsaved work asks first.

use std::path::{Path, PathBuf};

use labyrinth_editing::draft::{self, court::Side};
use labyrinth_editing::project::{Project, SaveError};
use labyrinth_editing::trial::Trial;
use labyrinth_rules::campaign::Content;
use labyrinth_rules::kind::Kind;
use labyrinth_text::Severity;

use super::dialogs::{Dialog, Purpose};
use super::{Command, Desk, Editor, Page, Pages, Request};
use crate::editor::{RealDisk, safe::Safe};
use crate::game::ui::browser::Browser;

pub(super) fn starter(kind: Kind) -> Project {
    Project::new(
        &RealDisk,
        match kind {
            Kind::Terminal => Content::Terminal(draft::terminal::starter()),
            Kind::Section => Content::Section(draft::section::starter()),
            Kind::Court => Content::Court(draft::court::starter()),
            Kind::Campaign => Content::Campaign(draft::campaign::starter()),
        },
    )
}

impl Desk {
    pub(super) fn kind(&self) -> Kind {
        match self.project.content() {
            Content::Terminal(_) => Kind::Terminal,
            Content::Section(_) => Kind::Section,
            Content::Court(_) => Kind::Court,
            Content::Campaign(_) => Kind::Campaign,
        }
    }

    pub(super) fn file_name(&self) -> String {
        match self.project.path().and_then(Path::file_name) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => format!("new {}", self.kind().name()),
        }
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        let name = match (&purpose, self.project.path()) {
            (Purpose::Save { .. }, Some(_)) => self.file_name(),
            (Purpose::Save { .. }, None) => format!("{}.ron", self.kind().name()),
            _ => String::new(),
        };
        let folder = self
            .project
            .path()
            .and_then(Path::parent)
            .map(PathBuf::from);
        self.dialog = Some(Dialog::Browse(Browser::new(folder, name), purpose));
    }

    /// Says why, if the file cannot be opened.
    pub(super) fn read(&mut self, path: &Path) -> Option<Project> {
        let errors = match Project::open(&RealDisk, path) {
            Ok(project) => return Some(project),
            Err(errors) => errors,
        };
        let quoted: Vec<_> = errors
            .iter()
            .take(3)
            .map(|error| error.render(Severity::Error))
            .collect();
        self.dialog = Some(Dialog::Unopened(quoted.join("\n")));
        None
    }
}

impl Editor {
    pub(super) fn obey(&mut self, command: Command) -> Option<Request> {
        let closes = matches!(
            command,
            Command::New(_)
                | Command::OpenFile(_)
                | Command::OpenBuiltIn(_)
                | Command::Leave
                | Command::Quit
        );
        if closes && self.desk.project.is_unsaved() {
            self.desk.dialog = Some(Dialog::Unsaved { then: command });
            return None;
        }
        self.carry_out(command)
    }

    pub(super) fn carry_out(&mut self, command: Command) -> Option<Request> {
        let desk = &mut self.desk;
        match command {
            Command::Welcome => desk.dialog = Some(Dialog::Welcome),
            Command::New(kind) => self.replace(starter(kind)),
            Command::Open => desk.browse(Purpose::Open),
            Command::OpenFile(path) => {
                let project = desk.read(&path)?;
                self.replace(project);
            }
            Command::OpenBuiltIn(name) => {
                self.replace(Project::built_in(&RealDisk, &name)?);
                self.desk
                    .say("This is a copy. Saving it leaves the game's own as it is.");
            }
            Command::Save => return self.save(None),
            Command::SaveAs => desk.browse(Purpose::Save { then: None }),
            #[cfg(target_family = "wasm")]
            Command::Download => match desk.project.path() {
                Some(path) if !desk.project.is_unsaved() => {
                    let is_part = |part: &&Path| *part != path && crate::store::is_file(part);
                    let parts = desk.project.watched().filter(is_part).map(PathBuf::from);
                    let sent = crate::store::download(path, &Vec::from_iter(parts));
                    sent.unwrap_or_else(|cause| desk.refuse(cause));
                }
                _ => return self.save(Some(Command::Download)),
            },
            Command::Travel(direction) => desk.project.travel(direction),
            Command::Play => {
                return Some(Request::Try(match desk.page {
                    Page::Campaign | Page::Area | Page::Court(Side::Before) => {
                        Trial::Area(desk.area)
                    }
                    Page::Home => Trial::Home,
                    Page::Terminal => Trial::Terminal(desk.area),
                    Page::Section | Page::Court(Side::Beyond) => Trial::Section(desk.area, None),
                }));
            }
            Command::Try(trial) => return Some(Request::Try(trial)),
            Command::Share => return Some(Request::Share(desk.area)),
            Command::Leave | Command::Quit => {
                self.safe.iter_mut().for_each(Safe::empty);
                return Some(if command == Command::Quit {
                    Request::Quit
                } else {
                    Request::Leave
                });
            }
        }
        None
    }

    pub(super) fn replace(&mut self, project: Project) {
        self.safe.iter_mut().for_each(Safe::empty);
        // A terminal that has just been proved is often the next file's part.
        let verdicts = std::mem::take(&mut self.desk.verdicts);
        (self.desk, self.pages) = (
            Desk {
                verdicts,
                ..Desk::new(project)
            },
            Pages::default(),
        );
    }

    /// Saves under the file's own name, or asks for one. `then` follows only a save that worked.
    pub(super) fn save(&mut self, then: Option<Command>) -> Option<Request> {
        match self.desk.project.path().map(PathBuf::from) {
            Some(path) => self.save_to(path, false, then),
            None => {
                self.desk.browse(Purpose::Save { then });
                None
            }
        }
    }

    pub(super) fn save_to(
        &mut self,
        path: PathBuf,
        overwrite: bool,
        then: Option<Command>,
    ) -> Option<Request> {
        self.desk.dialog = match self.desk.project.save(&path, overwrite) {
            Ok(()) => {
                self.keep_safe();
                self.desk.say(format!("Saved {}.", path.display()));
                return self.carry_out(then?);
            }
            Err(SaveError::WouldOverwrite(other)) => Some(Dialog::Overwrite { path, other, then }),
            Err(error) => Some(Dialog::NotSaved {
                cause: error.to_string(),
                then,
            }),
        };
        None
    }
}
