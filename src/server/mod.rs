//! The web server behind `labyrinth serve`: a site, and for a study its recordings and its link for everybody.

mod join;
mod rate;
mod refusal;
mod site;
mod study;
mod upload;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use axum::routing::{get, put};
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::timeout::TimeoutLayer;

use crate::store::{Site, StudyFolder};
pub use study::HostedStudy;

/// For a request's body to arrive and its answer to begin.
const REQUEST_TIME: Duration = Duration::from_secs(60);

/// Answers requests until Ctrl+C. The process may be killed at any moment too: whatever the server
/// has acknowledged is on the disk.
pub fn run(listener: TcpListener, site: Site, study: Option<HostedStudy>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        tokio::spawn(axum::serve(listener, routes(site, study)).into_future());
        tokio::signal::ctrl_c().await
    })
}

fn routes(site: Site, study: Option<HostedStudy>) -> Router {
    let mut routes = Router::new()
        .route("/", get(site::file))
        .route("/{*name}", get(site::file))
        .with_state(site);
    if let Some(study) = study {
        let of_study = Router::new()
            .route(&format!("/{}", StudyFolder::STUDY_FILE), get(study::file))
            .route("/recordings/{name}", put(upload::receive))
            .route("/join/{secret}", get(join::page).post(join::deal));
        routes = routes.merge(of_study.with_state(Arc::new(study)));
    }
    let usually =
        |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    routes
        .layer(TimeoutLayer::with_status_code(
            StatusCode::REQUEST_TIMEOUT,
            REQUEST_TIME,
        ))
        .layer(usually(header::CACHE_CONTROL, "no-store"))
        .layer(usually(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        // The link for everybody has its secret, and a recruiter's id, in its address.
        .layer(usually(header::REFERRER_POLICY, "no-referrer"))
}
