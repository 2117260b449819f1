//! Recordings: every input of a sitting, with what came of it.
//!
//! The inputs let [`Recording::verify`] play the run again. The poses, events and views stand on
//! their own, so that [`Playback`] and reports never depend on the rules of the day.

mod blend;
mod chunk;
mod error;
mod frame;
mod limits;
mod patch;
mod playback;
mod reader;
mod recorder;
mod verify;

use labyrinth_terminals::Ticks;
use serde::{Deserialize, Serialize};

pub use blend::blend_view;
pub use error::{Flaw, RecordingError};
pub use playback::Playback;
pub use reader::Recording;
pub use recorder::Recorder;
pub use verify::Verdict;

use crate::campaign::{Content, Round};
use crate::run::{Assists, StoredRun};
use crate::save::{Labels, RunId};

/// The newest version of the recording format.
const FORMAT_VERSION: u16 = 1;

/// The largest recording that is read: about a day of play.
pub const MAX_BYTES: usize = 128 << 20;

/// The ending of a recording's file name.
pub const EXTENSION: &str = "labrec";

/// Whether these first bytes of a file are a recording's.
pub fn is_recording(bytes: &[u8]) -> bool {
    bytes.starts_with(frame::MAGIC)
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Player {
    Human,
    /// With the bot's name.
    Bot(String),
}

/// Whose run a recording is. It names no person, account or path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The same in every sitting of a run.
    pub run_id: RunId,
    pub player: Player,
    /// Anything else that a report groups by, such as a study code.
    #[serde(default)]
    pub labels: Labels,
}

/// The first record of a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub game_version: String,
    pub rules_version: u32,
    /// Operating system and processor, such as `linux-x86_64`.
    pub platform: String,
    pub(crate) ticks_per_second: u32,
    pub identity: Identity,
    /// Where the sitting began. Its tick is past zero if the run was continued from a save.
    pub state: StoredRun,
    /// As it was when the sitting began.
    pub content: Content,
    /// Present in the endless labyrinth.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
}

/// Something that happened between two ticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    Paused,
    Resumed,
    /// How long the pause that has just ended lasted, or the break since the last sitting.
    Break {
        seconds: u32,
    },
    /// These hold from the next tick on.
    Assists(Assists),
    /// The content was edited, and play goes on in another recording.
    Reloaded,
    /// The player's answer to one of a study's questions.
    Answer {
        question: String,
        answer: String,
    },
}

/// A value with the tick at whose end it stood.
pub type Timed<T> = (Ticks, T);

const BROWSER: &str = "browser-wasm32";

/// The platforms that are tested to play every tick alike, bit for bit.
const ALIKE_PLATFORMS: [&str; 2] = ["linux-x86_64", BROWSER];

fn this_platform() -> String {
    match cfg!(target_family = "wasm") {
        true => BROWSER.to_owned(),
        false => format!("{}-{}", std::env::consts::OS, std::env::consts::ARCH),
    }
}
