//! The maze-chase side of the section commands.

use super::Failure;
use super::bench::Figure;

pub fn bench() -> Result<Vec<Figure>, Failure> {
    Ok(Vec::new())
}
