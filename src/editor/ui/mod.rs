//! The editor's screen: which page is up, and the commands that every page shares.

mod campaign;
mod canvas;
mod chrome;
mod court;
mod dialogs;
mod files;
mod section;
mod strokes;
mod terminal;
mod widgets;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy_egui::egui::{self, Context, Id, LayerId, Ui, UiBuilder};
use labyrinth_editing::draft::court::Side;
use labyrinth_editing::project::{Direction, HOME, Project};
use labyrinth_editing::trial::Trial;
use labyrinth_rules::campaign::Content;
use labyrinth_rules::kind::Kind;

use super::checks::{CourtReviews, Reviews, Verdicts};
use super::safe::{Rescued, Safe};
use crate::jobs::{self, Instant};
use crate::store::FileWatcher;
use dialogs::Dialog;

/// The most work that a crash can lose.
const KEEPING_INTERVAL: Duration = Duration::from_secs(1);

/// What a menu, a button or a shortcut asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Offers the ways to begin.
    Welcome,
    New(Kind),
    /// Asks which file.
    Open,
    OpenFile(PathBuf),
    OpenBuiltIn(String),
    Save,
    SaveAs,
    /// Saves, and gives the player a copy from the browser's storage.
    #[cfg(target_family = "wasm")]
    Download,
    Travel(Direction),
    /// Plays what the page shows.
    Play,
    Try(Trial),
    /// Copies the terminal on show as a link or a code.
    Share,
    /// Goes to the title screen.
    Leave,
    Quit,
}

/// What the editor needs the game to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Try(Trial),
    /// The terminal of this area.
    Share(usize),
    Leave,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Campaign,
    Area,
    Terminal,
    Section,
    Court(Side),
    Home,
}

/// What every page works with.
struct Desk {
    project: Project,
    page: Page,
    /// 0 outside a campaign.
    area: usize,
    verdicts: Verdicts,
    reviews: Reviews,
    courts: CourtReviews,
    /// How to use the tool in hand, or what is under the pointer.
    hint: String,
    message: Option<Message>,
    /// A menu or a dialog is up, so a click is not meant for the drawing.
    covered: bool,
    commands: Vec<Command>,
    dialog: Option<Dialog>,
}

struct Message {
    words: String,
    is_bad: bool,
    since: Instant,
}

impl Desk {
    fn new(project: Project) -> Self {
        let mut desk = Self {
            project,
            page: Page::Campaign,
            area: 0,
            verdicts: Verdicts::default(),
            reviews: Reviews::default(),
            courts: CourtReviews::default(),
            hint: String::new(),
            message: None,
            covered: false,
            commands: Vec::new(),
            dialog: None,
        };
        desk.keep_to_what_exists();
        desk
    }

    fn say(&mut self, words: impl Into<String>) {
        self.message = Some(Message {
            words: words.into(),
            is_bad: false,
            since: Instant::now(),
        });
    }

    fn refuse(&mut self, words: impl Display) {
        let words = widgets::sentence(&words.to_string());
        self.message = Some(Message {
            words,
            is_bad: true,
            since: Instant::now(),
        });
    }

    /// The drawing is only a backdrop, until the author has said what to make.
    fn is_backdrop(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Welcome | Dialog::Rescue { .. }))
    }

    /// Whose court is on show: an area's, or the campaign's home.
    fn court_area(&self) -> usize {
        if self.page == Page::Home {
            HOME
        } else {
            self.area
        }
    }

    fn in_campaign(&self) -> bool {
        matches!(self.project.content(), Content::Campaign(_))
    }

    /// Undo and reloading can take away the area, or even the kind of content, that is on show.
    fn keep_to_what_exists(&mut self) {
        self.area = self.area.min(self.project.areas().len().saturating_sub(1));
        self.page = match self.project.content() {
            Content::Terminal(_) => Page::Terminal,
            Content::Section(_) => Page::Section,
            Content::Court(_) => Page::Court(Side::Before),
            Content::Campaign(campaign) if campaign.areas.is_empty() => Page::Campaign,
            Content::Campaign(_) => self.page,
        };
    }
}

#[derive(Default)]
struct Pages {
    terminal: terminal::TerminalPage,
    section: section::SectionPage,
    court: court::CourtPage,
    campaign: campaign::CampaignPages,
}

pub struct Editor {
    desk: Desk,
    pages: Pages,
    safe: Option<Safe>,
    watcher: FileWatcher,
    kept: Instant,
    focus: Option<Id>,
}

impl Editor {
    /// Without a project, it begins by asking what to make. Unsaved work is copied to `safe_folder`.
    pub fn new(project: Option<Project>, safe_folder: Option<&Path>) -> Self {
        let welcome = project.is_none().then_some(Dialog::Welcome);
        let mut desk = Desk::new(project.unwrap_or_else(|| files::starter(Kind::Terminal)));
        desk.dialog = match safe_folder.and_then(Rescued::find) {
            Some(work) => Some(Dialog::Rescue {
                work,
                otherwise: welcome.map(Box::new),
            }),
            None => welcome,
        };
        if let Some(refusal) = safe_folder.and_then(Rescued::refusal) {
            desk.refuse(refusal);
        }
        let (safe, now) = (safe_folder.map(Safe::new), Instant::now());
        Self {
            desk,
            pages: Pages::default(),
            safe,
            watcher: FileWatcher::default(),
            kept: now,
            focus: None,
        }
    }

    pub fn project(&self) -> &Project {
        &self.desk.project
    }

    /// The file's name, and whether it is saved.
    pub fn title(&self) -> String {
        format!(
            "{}{}",
            if self.project().is_unsaved() {
                "• "
            } else {
                ""
            },
            self.desk.file_name()
        )
    }

    /// It is carried out in the next frame.
    pub fn command(&mut self, command: Command) {
        if command == Command::Quit && !matches!(self.desk.dialog, Some(Dialog::Unsaved { .. })) {
            self.desk.dialog = None;
        }
        let opens = matches!(command, Command::Open | Command::OpenFile(_));
        if self.desk.dialog.is_none()
            || (opens && matches!(self.desk.dialog, Some(Dialog::Welcome)))
        {
            self.desk.commands.push(command);
        }
    }

    pub fn say(&mut self, words: String) {
        self.desk.say(words);
    }

    pub fn refuse(&mut self, words: impl Display) {
        self.desk.refuse(words);
    }

    /// Frees the cores for a trial, and keeps the work safe through it.
    pub fn rest(&mut self) {
        self.desk.verdicts.pursue(None);
        let _ = self.safe.as_mut().map(Safe::flush);
        self.keep_safe();
    }

    pub fn show(&mut self, context: &Context) -> Option<Request> {
        let game_style = context.global_style();
        context.set_global_style(widgets::compact(&game_style));
        self.begin_frame(context);
        let whole = UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(context.viewport_rect());
        let mut ui = Ui::new(context.clone(), "editor".into(), whole);
        self.draw(&mut ui);
        let request = self.show_dialog(context);
        context.set_global_style(game_style);

        let commands = std::mem::take(&mut self.desk.commands);
        // A page that has just come up has checks to start, as one that has been touched has.
        if !commands.is_empty() || context.input(|input| !input.events.is_empty()) {
            jobs::nudge();
        }
        if !commands.is_empty() {
            context.request_repaint();
        }
        commands.into_iter().fold(request, |request, command| {
            request.or_else(|| self.obey(command))
        })
    }

    fn begin_frame(&mut self, context: &Context) {
        // A field gives up the keyboard to a shortcut, so that what was typed counts, and only once.
        if let Some(field) = self.focus.filter(|_| !self.desk.commands.is_empty()) {
            context.memory_mut(|memory| memory.surrender_focus(field));
        }
        let focus = context.memory(|memory| memory.focused());
        let (pressed, held) = context.input(|input| {
            (
                input.pointer.any_pressed(),
                input.pointer.any_down() || input.pointer.any_released(),
            )
        });
        let same_field = std::mem::replace(&mut self.focus, focus) == focus;
        if pressed || !(held || (same_field && context.text_edit_focused())) {
            self.desk.project.end_step();
        }
        match self.watcher.follow(self.desk.project.watched()) {
            Ok(true) => self.desk.project.reread(),
            Ok(false) => {}
            Err(error) => self.desk.refuse(error),
        }
        if self.kept.elapsed() >= KEEPING_INTERVAL {
            self.keep_safe();
        }
        if let Some(notice) = self.desk.project.take_notices().pop() {
            self.desk.say(notice);
        }
        self.desk.covered = self.desk.dialog.is_some() || egui::Popup::is_any_open(context);
    }

    fn keep_safe(&mut self) {
        self.kept = Instant::now();
        if let Some(Err(error)) = self.safe.as_mut().map(|safe| safe.keep(&self.desk.project)) {
            self.desk.refuse(format!(
                "no copy of this work can be kept against a crash: {error}"
            ));
        }
    }

    fn draw(&mut self, ui: &mut Ui) {
        let (desk, pages) = (&mut self.desk, &mut self.pages);
        desk.keep_to_what_exists();
        chrome::bars(ui, desk);
        desk.keep_to_what_exists();
        desk.reviews.pursue(&desk.project, desk.area);
        desk.courts.pursue(&desk.project, desk.court_area());
        match desk.page {
            Page::Campaign => pages.campaign.overview(ui, desk),
            Page::Area => pages.campaign.area(ui, desk),
            Page::Terminal => pages.terminal.show(ui, desk),
            Page::Court(side) => {
                desk.verdicts.pursue(None);
                pages.court.show(ui, desk, side);
            }
            Page::Home => {
                desk.verdicts.pursue(None);
                pages.court.show(ui, desk, Side::Before);
            }
            Page::Section => {
                desk.verdicts.pursue(None);
                pages.section.show(ui, desk);
            }
        }
    }

    /// Where the disc was last drawn, and what it showed.
    pub fn disc(&self) -> Option<&terminal::Drawn> {
        self.pages.terminal.drawn()
    }

    pub fn is_searching(&self) -> bool {
        self.desk.verdicts.is_searching()
    }
}
