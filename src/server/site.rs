//! Sends a site's public files.

use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderValue, header};
use axum::response::Response;
use tower_http::services::ServeFile;

use super::refusal::{Refusal, off_the_runtime};
use crate::store::Site;

/// `scripts/web` names this folder after a hash of all that is in it, so its files never change.
const HASHED_FOLDER: &str = "game-";

pub(super) async fn file(
    State(site): State<Site>,
    name: Option<Path<String>>,
    request: Request,
) -> Result<Response, Refusal> {
    let name = name.map_or_else(String::new, |Path(name)| name);
    let caching = match name.starts_with(HASHED_FOLDER) && name.contains('/') {
        true => "max-age=31536000, immutable",
        false => "no-cache",
    };
    let path = off_the_runtime(move || site.file(&name).ok_or(Refusal::NotFound)).await?;
    let mut response = ServeFile::new(path).try_call(request).await?.map(Body::new);
    (response.headers_mut()).insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    Ok(response)
}
