//! Why a request is refused, and the status that says so.

use std::io;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use labyrinth_research::study::{BadId, NoSeat};

use crate::stderr::tell;
use crate::store::AppendError;

/// No message repeats anything that a request held.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("There is no such page.")]
    NotFound,
    #[error("This link is not one of this study's. Please check that you have the whole of it.")]
    WrongSecret,
    #[error("A recording is named RUN-SITTING.labrec, as the game names it.")]
    BadName,
    #[error(
        "A recording's first piece must hold its whole header, with your own code and its run."
    )]
    NotOwnRecording,
    #[error("The id in this link cannot be used: {0}. Please come by the study's own page.")]
    BadId(#[from] BadId),
    #[error("The request is larger than the limit of {0} bytes.")]
    TooLarge(usize),
    #[error("The request is cut short or malformed.")]
    Malformed,
    #[error("There are too many requests. Please try again in a moment.")]
    TooFast,
    #[error(transparent)]
    NoSeat(#[from] NoSeat),
    #[error(transparent)]
    Append(#[from] AppendError),
    #[error("The server cannot use its files: {0}.")]
    Disk(#[from] io::Error),
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let words = self.to_string();
        let status = match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::WrongSecret | Self::NotOwnRecording => StatusCode::FORBIDDEN,
            Self::BadName | Self::BadId(_) | Self::Malformed => StatusCode::BAD_REQUEST,
            Self::TooLarge(_) | Self::Append(AppendError::Full) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooFast => {
                let wait = [(header::RETRY_AFTER, "1")];
                return (StatusCode::TOO_MANY_REQUESTS, wait, words).into_response();
            }
            Self::NoSeat(_) => StatusCode::GONE,
            Self::Append(AppendError::Gap(stored)) => {
                return (StatusCode::CONFLICT, stored.to_string()).into_response();
            }
            Self::Append(AppendError::Differs) => StatusCode::PRECONDITION_FAILED,
            Self::Append(AppendError::Unwritable(_)) | Self::Disk(_) => {
                tell(format_args!("warning: {words}"));
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        (status, words).into_response()
    }
}

/// A body that states too great a length is refused before any of it is read.
pub(super) async fn read_body(body: Body, limit_bytes: usize) -> Result<Bytes, Refusal> {
    let stated_bytes = body.size_hint().exact();
    if stated_bytes.is_some_and(|bytes| bytes > limit_bytes as u64) {
        return Err(Refusal::TooLarge(limit_bytes));
    }
    let read = axum::body::to_bytes(body, limit_bytes).await;
    read.map_err(|_| stated_bytes.map_or(Refusal::TooLarge(limit_bytes), |_| Refusal::Malformed))
}

/// Runs work that waits for the disk where it holds up no other request.
pub(super) async fn off_the_runtime<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    (tokio::task::spawn_blocking(work).await).map_err(io::Error::other)?
}
