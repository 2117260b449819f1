//! A study as the server holds it: its file, its players, and who may write for each.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use labyrinth_research::study::{
    Dealt, Handover, Pass, RecruiterId, Secret, Study, join_secret_in, passes_in,
};
use labyrinth_text::{Diagnostic, Source};

use super::rate::Rate;
use super::refusal::Refusal;
use crate::store::{self, Lock, Returned, StudyFolder};

/// Tells the page that this is no static host, so that it sends its recordings.
const COLLECTS_HEADER: &str = "labyrinth-collects";

/// For each player. The game sends a piece every two seconds.
const UPLOADS_PER_SECOND: u32 = 5;
const UPLOAD_BURST: u32 = 50;

/// For all who join. A recruiter may send a few hundred at once.
const JOINS_PER_SECOND: u32 = 20;
const JOIN_BURST: u32 = 300;

pub struct HostedStudy {
    folder: StudyFolder,
    file: Bytes,
    /// What a player agrees to.
    pub(super) notice: String,
    codes: Vec<String>,
    players: BTreeMap<String, Arc<Player>>,
    /// That of the link for everybody, if there is one.
    pub join_secret: Option<Secret>,
    pub(super) joins: Rate,
    dealt: Mutex<Dealt>,
    _only_server: Lock,
}

pub(super) struct Player {
    pub code: String,
    secrets: Mutex<Vec<Secret>>,
    pub uploads: Rate,
    pub recordings: Arc<tokio::sync::Mutex<Returned>>,
}

impl HostedStudy {
    pub fn open(folder: StudyFolder) -> Result<Self, Vec<Diagnostic>> {
        let source = store::read_source(&folder.study_file()).map_err(|error| vec![error])?;
        let study = Study::read(&source)?;
        Self::of(folder, &source, &study).map_err(|error| vec![error])
    }

    fn of(folder: StudyFolder, source: &Source, study: &Study) -> Result<Self, Diagnostic> {
        let only_server = Lock::try_take(&folder.returned_folder()).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::WouldBlock => "another `labyrinth serve` is serving this study".into(),
                _ => format!("cannot be written: {error}"),
            };
            Diagnostic::about_file(folder.0.display().to_string(), cause)
        })?;
        let dealt = Dealt::read(&read_if_there(&folder.dealt_file())?)?;
        let own_links = passes_in(&read_if_there(&folder.links_file())?)?;
        let player = |code: &String| {
            let passes = own_links.iter().chain(dealt.passes());
            let secrets = passes
                .filter(|pass| pass.code == *code)
                .map(|pass| pass.secret);
            let player = Player {
                code: code.clone(),
                secrets: Mutex::new(secrets.collect()),
                uploads: Rate::new(UPLOADS_PER_SECOND, UPLOAD_BURST),
                recordings: Arc::new(folder.returned_by(code).into()),
            };
            (code.clone(), Arc::new(player))
        };
        let codes = study.spec().codes.clone();
        Ok(Self {
            file: source.text().to_owned().into(),
            notice: study.notice(Handover::Sent),
            players: codes.iter().map(player).collect(),
            codes,
            join_secret: join_secret_in(&read_if_there(&folder.everybody_file())?)?,
            joins: Rate::new(JOINS_PER_SECOND, JOIN_BURST),
            dealt: Mutex::new(dealt),
            _only_server: only_server,
            folder,
        })
    }

    pub(super) fn holder_of(&self, pass: &Pass) -> Option<Arc<Player>> {
        let player = self.players.get(&pass.code)?;
        let secrets = (player.secrets.lock()).unwrap_or_else(PoisonError::into_inner);
        secrets.contains(&pass.secret).then(|| player.clone())
    }

    /// Gives the code that `secret` opens from now on, once that is on the disk.
    pub(super) fn deal(&self, id: Option<RecruiterId>, secret: Secret) -> Result<String, Refusal> {
        let mut dealt = self.dealt.lock().unwrap_or_else(PoisonError::into_inner);
        let has_played = |code: &str| self.folder.returned_by(code).has_any();
        let mut after = dealt.clone();
        let code = after.deal(&self.codes, has_played, id, secret)?;
        // The code of somebody who returns may have been taken out of the study file.
        let player = self.players.get(&code).ok_or(Refusal::WrongSecret)?;
        if after != *dealt {
            store::write_atomically(&self.folder.dealt_file(), after.to_csv().as_bytes())?;
            *dealt = after;
            let secrets = player.secrets.lock();
            secrets.unwrap_or_else(PoisonError::into_inner).push(secret);
        }
        Ok(code)
    }
}

/// A file that is not there reads as an empty one.
fn read_if_there(path: &Path) -> Result<Source, Diagnostic> {
    match store::exists(path) {
        true => store::read_source(path),
        false => Ok(Source::new("", "")),
    }
}

/// The researcher's own file, and not the site's copy, which may be from before their last edit.
pub(super) async fn file(State(study): State<Arc<HostedStudy>>) -> impl IntoResponse {
    let kind = (header::CONTENT_TYPE.as_str(), "text/plain; charset=utf-8");
    ([kind, (COLLECTS_HEADER, "1")], study.file.clone())
}
