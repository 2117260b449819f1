//! Which screen is up and which menus are open over it. Pausing and the cursor's grab follow from these.

use bevy::prelude::*;
use labyrinth_rules::recording::Recording;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    #[default]
    Title,
    Playing,
    Watching,
    Editing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Title,
    SavedGames,
    Endless,
    FreePlay,
    FreshTerminal,
    Book,
    PuzzleSolved,
    Scores,
    Times,
    Recordings,
    /// For a file or a shared puzzle.
    Open,
    Pause,
    /// Holds a continued game until the player is ready for its clue.
    ClueWaiting,
    Journal,
    Settings,
    Controls,
    Assists,
    /// The words and credits after an ending that was played.
    Epilogue,
    Ending,
    JoinStudy,
    StudyNotice,
    StudyQuestion,
    /// Shows a study's player what to send back, on their way out.
    LeavingStudy(Departure),
    /// The player wants to go, and saving fails.
    NotSaved(Departure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    /// To the screen that the run was started from.
    Leave,
    Quit,
}

/// In a browser the player closes the tab instead.
pub(crate) const OFFERS_QUIT: bool = !cfg!(target_family = "wasm");

/// The open menus, the one in front last.
#[derive(Resource, Default)]
pub struct Menus(pub Vec<Menu>);

impl Menus {
    pub(crate) fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// Panels are covered while the timers are stopped, or a pause would give unlimited time with a clue.
    pub fn veils_panels(&self) -> bool {
        matches!(self.0.first(), Some(Menu::Pause | Menu::ClueWaiting))
    }
}

/// Present while a script drives the window, which then neither grabs the cursor nor idles.
#[derive(Resource)]
pub(crate) struct Automated;

/// Opens the editor. The editor is built on the game, so it is the editor that provides this.
#[derive(Resource, Clone, Copy)]
pub(crate) struct OpenEditor(pub fn(&mut World));

/// A recording that the player has picked from the menu. The viewer takes it and shows it.
#[derive(Resource)]
pub(crate) struct PickedRecording(pub Recording);

/// The address of the page that the game is running in. Links to shared puzzles lead there.
#[derive(Resource)]
pub struct Site(pub String);
