//! The small engravings on a clue, as SVG. Each is drawn within -1..1, y down.

use std::fmt::Write;

use super::Turn;
use crate::floor::LandmarkKind;
use crate::symbol::Symbol;

pub(super) const BALL_KEY: &str = r#"<circle r=".5"/><circle r=".78" fill="none" stroke-width=".14" stroke="currentColor"/><path d="M0-1.12V-.78M0 1.12V.78M-1.12 0H-.78M1.12 0H.78" stroke-width=".16" stroke="currentColor"/>"#;
pub(super) const ENTRANCE: &str = r#"<path d="M0-1 .8 .1H.3V1H-.3V.1H-.8Z"/>"#;
pub(super) const PLATE: &str = r#"<rect x="-.7" y="-.7" width="1.4" height="1.4" rx=".2" fill="none" stroke-width=".3" stroke="currentColor"/>"#;
pub(super) const DOOR: &str = r#"<path d="M-1.1-.45H1.1M-1.1 .45H1.1M-.7-1.1V1.1M0-1.1V1.1M.7-1.1V1.1" stroke-width=".26" stroke="currentColor"/>"#;
pub(super) const CAVE_KEY: &str = r#"<circle cy="-.5" r=".36" fill="none" stroke-width=".28" stroke="currentColor"/><path d="M0-.1V.95M0 .82H.45M0 .42H.36" stroke-width=".28" stroke="currentColor"/>"#;
pub(super) const WRAITH: &str = r#"<path fill-rule="evenodd" d="M0-1.1C.6-.7 .75-.1 .85 1L.3 .62 0 1.05-.3 .62-.85 1C-.75-.1-.6-.7 0-1.1ZM0-.55C-.42-.2-.36 .2 0 .28C.36 .2 .42-.2 0-.55Z"/>"#;

/// An icon with its centre at (x, y), reaching `radius` from there.
pub(super) fn placed(icon: &str, x: f32, y: f32, radius: f32) -> String {
    format!(r#"<g transform="translate({x:.2} {y:.2}) scale({radius:.2})">{icon}</g>"#)
}

pub(super) fn symbol(symbol: Symbol) -> String {
    let mut points = String::new();
    for [x, y] in symbol.outline() {
        let _ = write!(points, "{x:.3},{:.3} ", -y);
    }
    format!(r#"<polygon points="{points}"/>"#)
}

pub(super) fn turn(turn: Turn) -> &'static str {
    match turn {
        Turn::Left => {
            r#"<path d="M.75 .95V.1Q.75-.62 .05-.62H-.2V-1L-.98-.38-.2 .24V-.14H0Q.27-.14 .27 .15V.95Z"/>"#
        }
        Turn::Ahead => r#"<path d="M0-1 .62-.2H.24V.95H-.24V-.2H-.62Z"/>"#,
        Turn::Right => {
            r#"<path d="M-.75 .95V.1Q-.75-.62-.05-.62H.2V-1L.98-.38 .2 .24V-.14H0Q-.27-.14-.27 .15V.95Z"/>"#
        }
    }
}

/// SVG shapes within -1..1, with y down.
pub fn landmark(kind: LandmarkKind) -> &'static str {
    match kind {
        LandmarkKind::Obelisk => r#"<path d="M0-1 .2-.7 .32 .62H.55V1H-.55V.62H-.32L-.2-.7Z"/>"#,
        LandmarkKind::Clock => {
            r#"<circle r=".85" fill="none" stroke-width=".22" stroke="currentColor"/><path d="M0-.55V0L.4 .25" fill="none" stroke-width=".2" stroke="currentColor"/>"#
        }
        LandmarkKind::Kettle => {
            r#"<path d="M-.62 .85Q-.85-.2-.1-.25Q.4-.25 .5 .15L.8-.3H1.02L.62 .55 .55 .85Z"/><path d="M-.55-.05C-.7-1.1 .45-1.1 .32-.1" fill="none" stroke-width=".16" stroke="currentColor"/>"#
        }
        LandmarkKind::Bell => {
            r#"<path d="M-.12-1H.12V-.82C.65-.72 .45 .15 .9 .58H-.9C-.45 .15-.65-.72-.12-.82Z"/><circle cy=".8" r=".2"/>"#
        }
        LandmarkKind::Lamp => {
            r#"<path d="M-.35-.95H.35L.72-.1H.1V.68L.5 .82V1H-.5V.82L-.1 .68V-.1H-.72Z"/>"#
        }
        LandmarkKind::Chair => r#"<path d="M-.62-1H-.36V.05H.62V1H.38V.33H-.36V1H-.62Z"/>"#,
        LandmarkKind::Well => {
            r#"<path d="M0-1 .92-.45H.62V.3H.75V1H-.75V.3H-.62V-.45H-.92ZM-.44-.45V.3H.44V-.45H.07V-.15H.2L.15 .15H-.15L-.2-.15H-.07V-.45Z" fill-rule="evenodd"/>"#
        }
        LandmarkKind::Urn => {
            r#"<path d="M-.45-.95H.45L.26-.6C.95-.3 .7 .35 .18 .68L.42 .95H-.42L-.18 .68C-.7 .35-.95-.3-.26-.6Z"/>"#
        }
        LandmarkKind::Tree => {
            r#"<circle cy="-.52" r=".46"/><circle cx="-.44" cy="-.08" r=".44"/><circle cx=".44" cy="-.08" r=".44"/><path d="M-.14-.2H.14V.75L.4 1H-.4L-.14 .75Z"/>"#
        }
        LandmarkKind::Brazier => {
            r#"<path d="M.05-1.05C.1-.65 .55-.55 .38-.1H-.38C-.55-.4-.3-.5-.25-.72L-.1-.55ZM-.78 .03H.78Q.65 .45 .2 .5L.55 1H.28L0 .62-.28 1H-.55L-.2 .5Q-.65 .45-.78 .03Z"/>"#
        }
        LandmarkKind::Statue => {
            r#"<circle cy="-.75" r=".25"/><path d="M-.42-.42H.42L.5 .1H.26L.32 .62H.6V1H-.6V.62H-.32L-.26 .1H-.5Z"/>"#
        }
        LandmarkKind::Fountain => {
            r#"<path d="M-.95 .3H.95Q.8 .75 .25 .78L.4 1H-.4L-.25 .78Q-.8 .75-.95 .3Z"/><path d="M0 .3V-.4C0-1.05 .68-1 .68-.1M0-.4C0-1.05-.68-1-.68-.1" fill="none" stroke-width=".2" stroke="currentColor"/>"#
        }
    }
}
