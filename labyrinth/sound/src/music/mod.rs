//! The music: one tune, written as notes in `assets/music` and arranged for each part of the game.

mod arrange;
mod file;
mod instrument;
mod notation;
mod performance;
mod player;
mod score;

pub use performance::Tension;
pub(crate) use player::Player;
pub use score::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Title,
    Courts,
    Cloisters,
    Caves,
    Clockwork,
    Kitchen,
    Book,
}

impl Piece {
    pub const ALL: [Self; 7] = [
        Self::Title,
        Self::Courts,
        Self::Cloisters,
        Self::Caves,
        Self::Clockwork,
        Self::Kitchen,
        Self::Book,
    ];

    /// The name of its file, without an ending.
    pub fn file_stem(self) -> &'static str {
        match self {
            Self::Title => "1-title",
            Self::Courts => "2-courts",
            Self::Cloisters => "3-cloisters",
            Self::Caves => "4-caves",
            Self::Clockwork => "5-clockwork",
            Self::Kitchen => "6-kitchen",
            Self::Book => "7-book",
        }
    }
}

#[cfg(test)]
mod tests;
