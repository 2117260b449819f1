//! All that the game plays: sound effects, music written as notes, and the mixer that joins them.
//!
//! Nothing here uses Bevy, a clock, a file or a thread. Whoever owns the sound device asks the
//! [`Mixer`] for samples, and the music is computed at that moment.

mod effects;
mod mixer;
pub mod music;
mod reverb;
mod signal;

pub use effects::Sound;
pub use mixer::Mixer;
pub use reverb::Acoustics;
pub use signal::{SAMPLES_PER_SECOND, Stereo};
