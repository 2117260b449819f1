//! What a picture shows of play, over the maze.

use std::fmt::{self, Formatter};

use super::svg::line;
use crate::fairness::Played;

const PATH: &str = "#1d56b8";

pub(super) fn overlay(f: &mut Formatter<'_>, played: &Played) -> fmt::Result {
    path(f, played.path().step_by(2).chain(played.path().last()))
}

pub(super) fn path(
    f: &mut Formatter<'_>,
    through: impl IntoIterator<Item = [f32; 2]>,
) -> fmt::Result {
    line(f, through, PATH, 0.05, "")
}
