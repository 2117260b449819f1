//! The commands that work on a campaign.

use super::bench::Figure;
use super::check::Findings;
use super::{Document, Failure, Reply};

pub fn info(_document: Option<&Document>) -> Result<Reply, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

pub fn check(_document: Option<&Document>) -> Result<Findings, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

pub fn draw(
    _document: Option<&Document>,
    _area: Option<usize>,
    _solution: bool,
) -> Result<String, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

pub fn draw_clues(_document: Option<&Document>, _area: Option<usize>) -> Result<String, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

pub fn bench() -> Result<Vec<Figure>, Failure> {
    Ok(Vec::new())
}
