//! The music's files, as they are typed.

use serde::Deserialize;

use super::instrument::Instrument;
use crate::reverb::Acoustics;

/// Lines of notes, each after its name.
pub type NamedLines = Vec<(String, String)>;

/// `tune.ron`: what every piece may use.
#[derive(Deserialize)]
#[serde(rename = "Tune", deny_unknown_fields)]
pub struct TuneSpec {
    pub instruments: Vec<Instrument>,
    pub lines: NamedLines,
    /// Parts that join any piece as a terminal's time runs out.
    pub timer: Vec<PartSpec>,
    /// Parts that join any piece as a pursuer nears.
    pub pursuit: Vec<PartSpec>,
}

#[derive(Deserialize)]
#[serde(rename = "Piece", deny_unknown_fields)]
pub struct PieceSpec {
    pub title: String,
    pub beats_per_minute: f32,
    /// Moves the whole piece by this many semitones.
    #[serde(default)]
    pub transpose: i32,
    /// Brings it to the loudness of the other pieces.
    pub level: f32,
    pub acoustics: Acoustics,
    pub lines: NamedLines,
    pub passages: Vec<PassageSpec>,
}

/// Some bars, as many as `chords` has. A part that is shorter is repeated.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PassageSpec {
    pub chords: String,
    /// Semitones, on top of the piece's.
    #[serde(default)]
    pub transpose: i32,
    /// How much longer the last beat is than the others, as a share. The last two bars lead up to it.
    #[serde(default)]
    pub slowing: f32,
    pub parts: Vec<PartSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartSpec {
    /// An instrument's name.
    pub on: String,
    /// A line's name.
    pub play: String,
    #[serde(default)]
    pub octave: i32,
    pub level: f32,
    /// For a part of `timer` or `pursuit`: the tension, from 0 to 1, at which it comes in.
    #[serde(default)]
    pub from: f32,
}
