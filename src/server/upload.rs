//! Takes in a recording piece by piece, as it grows in a player's browser.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, header};
use labyrinth_research::study::code_in;
use labyrinth_rules::recording::{EXTENSION, Recording};
use labyrinth_rules::save::RunId;
use serde::Deserialize;

use super::refusal::{Refusal, off_the_runtime, read_body};
use super::study::HostedStudy;

const MAX_PIECE_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
pub(super) struct Place {
    /// The byte of the recording at which the piece begins.
    at: u64,
}

/// Answers with the length that is stored.
pub(super) async fn receive(
    State(study): State<Arc<HostedStudy>>,
    Path(name): Path<String>,
    Query(Place { at }): Query<Place>,
    headers: HeaderMap,
    body: Body,
) -> Result<String, Refusal> {
    let holder = || {
        let offered = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
        study.holder_of(&offered.strip_prefix("Bearer ")?.parse().ok()?)
    };
    let player = holder().ok_or(Refusal::WrongSecret)?;
    player.uploads.admit()?;
    let run = run_of(&name).ok_or(Refusal::BadName)?;
    let piece = read_body(body, MAX_PIECE_BYTES).await?;
    // A player's requests wait for one another here, where they take up no thread.
    let mut recordings = player.recordings.clone().lock_owned().await;
    off_the_runtime(move || {
        if at == 0 && !begins_own_recording(&piece, run, &player.code) {
            return Err(Refusal::NotOwnRecording);
        }
        Ok(recordings.append(&name, at, &piece)?.to_string())
    })
    .await
}

/// The run that a file's name gives, if it is spelt exactly as the game spells one.
fn run_of(name: &str) -> Option<RunId> {
    let (run, sitting) = name.split_once('.')?.0.split_once('-')?;
    let run = RunId::try_from(run.to_owned()).ok()?;
    let sitting = sitting.parse::<u16>().ok()?;
    (name == format!("{run}-{sitting}.{EXTENSION}")).then_some(run)
}

/// A report goes by the code inside a recording, so without this one player could spoil another's result.
fn begins_own_recording(piece: &[u8], run: RunId, code: &str) -> bool {
    Recording::read_header(piece).is_ok_and(|header| {
        header.identity.run_id == run && code_in(&header.identity.labels) == Some(code)
    })
}
