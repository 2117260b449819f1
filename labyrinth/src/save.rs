//! The save file: a run's state with its whole campaign, as JSON.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::campaign::{Campaign, Content, Round};
use crate::run::{Run, StoredRun};

/// The newest version of the save format.
const FORMAT_VERSION: u32 = 1;

/// The largest save that is read.
pub const MAX_BYTES: usize = 8 << 20;

/// Tells one playthrough from every other, across all its sittings. It is a random number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RunId(pub u64);

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<RunId> for String {
    fn from(id: RunId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for RunId {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error(
        "it has save format version {0}, and this release reads up to version {FORMAT_VERSION}"
    )]
    Newer(u64),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

/// A run at one moment. Taking one is cheap; the work is in [`Save::encode`].
#[derive(Clone)]
pub struct Save {
    pub run_id: RunId,
    /// What the run's recordings are labelled with, such as a study code.
    pub labels: Labels,
    /// In a study, how many questions have been answered or skipped. Older saves do not say.
    pub questions_done: Option<usize>,
    campaign: Arc<Campaign>,
    state: StoredRun,
}

pub type Labels = std::collections::BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    labyrinth_save: u64,
    checksum: u32,
    run: T,
}

#[derive(Deserialize)]
struct VersionOnly {
    labyrinth_save: u64,
}

#[derive(Serialize, Deserialize)]
struct Body {
    id: RunId,
    #[serde(default)]
    labels: Labels,
    state: StoredRun,
    content: Content,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    round: Option<Round>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    questions_done: Option<usize>,
}

impl Save {
    pub fn of(run: &Run, run_id: RunId, labels: Labels) -> Self {
        Self {
            run_id,
            labels,
            questions_done: None,
            campaign: Arc::clone(run.campaign()),
            state: run.store(),
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let body = Body {
            id: self.run_id,
            labels: self.labels.clone(),
            state: self.state.clone(),
            content: self.campaign.content().clone(),
            round: self.campaign.round().cloned(),
            questions_done: self.questions_done,
        };
        let run = serde_json::to_value(body).expect("plain data always encodes");
        let envelope = Envelope {
            labyrinth_save: FORMAT_VERSION.into(),
            checksum: checksum(&run),
            run,
        };
        serde_json::to_vec(&envelope).expect("plain data always encodes")
    }

    /// Reads a save, and the run that it resumes.
    pub fn decode(bytes: &[u8]) -> Result<(Self, Run), SaveError> {
        if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) {
            return Err(damaged(
                "it has been saved again as UTF-16, and must be UTF-8",
            ));
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let version = serde_json::from_slice::<VersionOnly>(bytes)
            .map_err(damaged)?
            .labyrinth_save;
        if version > FORMAT_VERSION.into() {
            return Err(SaveError::Newer(version));
        }
        crate::json_limits::check(bytes).map_err(|(_, cause)| damaged(cause))?;
        let envelope: Envelope<Value> = serde_json::from_slice(bytes).map_err(damaged)?;
        if checksum(&envelope.run) != envelope.checksum {
            return Err(damaged("its checksum does not match"));
        }
        let body: Body = serde_json::from_value(envelope.run).map_err(damaged)?;
        let campaign =
            Arc::new(Campaign::of_stored_round(body.content, body.round).map_err(damaged)?);
        let run = Run::restore(Arc::clone(&campaign), &body.state).map_err(damaged)?;
        Ok((
            Self {
                run_id: body.id,
                labels: body.labels,
                questions_done: body.questions_done,
                campaign,
                state: body.state,
            },
            run,
        ))
    }
}

fn damaged(cause: impl fmt::Display) -> SaveError {
    SaveError::Damaged(cause.to_string())
}

/// Hashes the values and not the text, so that spacing and the order of keys do not matter.
fn checksum(value: &Value) -> u32 {
    let mut hash = crc32fast::Hasher::new();
    match value {
        Value::Null => hash.update(b"null"),
        Value::Bool(truth) => hash.update(&[u8::from(*truth)]),
        Value::Number(number) => hash.update(&number.as_f64().unwrap_or(0.0).to_le_bytes()),
        Value::String(text) => hash.update(text.as_bytes()),
        Value::Array(items) => items
            .iter()
            .for_each(|item| hash.update(&checksum(item).to_le_bytes())),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(name, _)| *name);
            for (name, field) in fields {
                hash.update(name.as_bytes());
                hash.update(&checksum(field).to_le_bytes());
            }
        }
    }
    hash.finalize()
}
