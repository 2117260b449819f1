//! The link for everybody. Its page asks for consent, and only then is a code dealt, so that neither
//! a link's preview nor a visitor who thinks better of it uses one up or leaves an id behind.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::response::Html;
use labyrinth_research::study::RecruiterId;
use labyrinth_text::Escaped;
use serde::Deserialize;

use super::refusal::{Refusal, off_the_runtime, read_body};
use super::study::HostedStudy;

const PAGE: &str = include_str!("join.html");

/// The body is a secret and no more.
const MAX_BODY_BYTES: usize = 64;

#[derive(Deserialize)]
pub(super) struct Visitor {
    #[serde(rename = "PROLIFIC_PID")]
    id: Option<String>,
}

impl Visitor {
    /// Their id, if they came with one, provided that they came by the right link.
    fn admit(self, study: &HostedStudy, secret: &str) -> Result<Option<RecruiterId>, Refusal> {
        if study.join_secret.is_none() || secret.parse().ok() != study.join_secret {
            return Err(Refusal::WrongSecret);
        }
        let id = self.id.filter(|id| !id.is_empty());
        Ok(id.map(|id| id.parse()).transpose()?)
    }
}

pub(super) async fn page(
    State(study): State<Arc<HostedStudy>>,
    Path(secret): Path<String>,
    Query(visitor): Query<Visitor>,
) -> Result<Html<String>, Refusal> {
    visitor.admit(&study, &secret)?;
    let lines = study.notice.lines().filter(|line| !line.trim().is_empty());
    let paragraphs: Vec<_> = lines
        .map(|line| format!("<p>{}</p>", Escaped(line)))
        .collect();
    Ok(Html(
        PAGE.replace("<!-- notice -->", &paragraphs.join("\n")),
    ))
}

/// Answers with the code. The browser has made its own secret, so that the server gives out none.
pub(super) async fn deal(
    State(study): State<Arc<HostedStudy>>,
    Path(secret): Path<String>,
    Query(visitor): Query<Visitor>,
    body: Body,
) -> Result<String, Refusal> {
    let id = visitor.admit(&study, &secret)?;
    study.joins.admit()?;
    let body = read_body(body, MAX_BODY_BYTES).await?;
    let own_secret = (String::from_utf8_lossy(&body).parse()).map_err(|_| Refusal::Malformed)?;
    off_the_runtime(move || study.deal(id, own_secret)).await
}
