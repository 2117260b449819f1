//! Mixes effects and music into one stereo stream. Levels glide and the sum is limited, so nothing clicks or clips.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::effects::Sound;
use crate::music::{Player, Score, Tension};
use crate::reverb::{Acoustics, Reverb};
use crate::signal::{BLOCK, Block, SAMPLES_PER_SECOND, Stereo};

/// With no sound device nothing drains the voices, so their number is capped.
const MOST_VOICES: usize = 32;

/// The share of a change of level that is made in each of a sound's samples: about 15 ms in all.
const GLIDE: f32 = 0.002;

/// At full volume the music is this much of its own loudness, so that effects are heard over it.
const MUSIC_LEVEL: f32 = 0.5;

/// Up to here the sum is left as it is. Above, it bends smoothly towards 1.
const KNEE: f32 = 0.7;

struct Voice {
    sound: Sound,
    samples: &'static [f32],
    repeats: bool,
    position: f64,
    pitch: f32,
    level: Stereo,
    wanted: Stereo,
}

/// Clones share one mix: the game fills it and the sound device drains it.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Mix>>);

struct Mix {
    voices: Vec<Voice>,
    /// For the effects. A piece of music has its own.
    reverb: Reverb,
    music: Player,
    block: Block,
    /// How many of the block's frames have been taken.
    taken: usize,
    /// The last frames taken. The device's next lies `between` of the way from the second to the third.
    recent: [Stereo; 4],
    between: f64,
}

impl Default for Mix {
    fn default() -> Self {
        Self {
            voices: Vec::new(),
            reverb: Reverb::new(Acoustics::DRY),
            music: Player::default(),
            block: [Stereo::SILENT; BLOCK],
            taken: BLOCK,
            recent: [Stereo::SILENT; 4],
            between: 0.0,
        }
    }
}

impl Mixer {
    fn lock(&self) -> MutexGuard<'_, Mix> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn play(&self, sound: Sound, level: Stereo, pitch: f32) {
        let voice = Voice {
            sound,
            samples: sound.samples(),
            repeats: false,
            position: 0.0,
            pitch,
            level,
            wanted: level,
        };
        let voices = &mut self.lock().voices;
        if voices.len() < MOST_VOICES {
            voices.push(voice);
        }
    }

    /// Keeps these sounds going round at these levels and pitches, and fades out any other that repeats.
    pub fn sustain(&self, wanted: &[(Sound, Stereo, f32)]) {
        let wanted: Vec<_> = wanted
            .iter()
            .map(|&(sound, level, pitch)| (sound, sound.samples(), level, pitch))
            .collect();
        let voices = &mut self.lock().voices;
        voices
            .iter_mut()
            .filter(|voice| voice.repeats)
            .for_each(|voice| voice.wanted = Stereo::SILENT);
        for (sound, samples, level, pitch) in wanted {
            match voices
                .iter_mut()
                .find(|voice| voice.repeats && voice.sound == sound)
            {
                Some(voice) => (voice.wanted, voice.pitch) = (voice.wanted.max(level), pitch),
                None => voices.push(Voice {
                    sound,
                    samples,
                    repeats: true,
                    position: 0.0,
                    pitch,
                    level: Stereo::SILENT,
                    wanted: level,
                }),
            }
        }
    }

    /// Sets how the player's surroundings answer the effects.
    pub fn set_acoustics(&self, acoustics: Acoustics) {
        self.lock().reverb.wanted = acoustics;
    }

    /// Keeps this piece going round, once any other has faded out. `volume` runs from 0 to 1.
    pub fn set_music(&self, score: Option<Arc<Score>>, volume: f32, tension: Tension) {
        (self.lock().music).want(score, volume * MUSIC_LEVEL, tension);
    }

    /// Overwrites `frames` with what comes next, for a device that plays `rate_hz` of them a second.
    pub fn mix(&self, frames: &mut [Stereo], rate_hz: u32) {
        let step = f64::from(SAMPLES_PER_SECOND) / f64::from(rate_hz);
        let mix = &mut *self.lock();
        for frame in frames {
            mix.between += step;
            while mix.between >= 1.0 {
                let [_, second, third, fourth] = mix.recent;
                mix.recent = [second, third, fourth, mix.next_frame()];
                mix.between -= 1.0;
            }
            let sum = interpolated(mix.recent, mix.between as f32);
            *frame = Stereo::new(limited(sum.left), limited(sum.right));
        }
    }
}

impl Mix {
    fn next_frame(&mut self) -> Stereo {
        if self.taken == BLOCK {
            (self.block, self.taken) = ([Stereo::SILENT; BLOCK], 0);
            (self.voices).retain_mut(|voice| voice.add_to(&mut self.block));
            self.reverb.answer(&mut self.block);
            self.music.add_to(&mut self.block);
        }
        self.taken += 1;
        self.block[self.taken - 1]
    }
}

/// The Catmull-Rom curve through four frames, `share` of the way from the second to the third.
fn interpolated([a, b, c, d]: [Stereo; 4], share: f32) -> Stereo {
    let cubic = (b - c) * 3.0 + d - a;
    let square = a * 2.0 - b * 5.0 + c * 4.0 - d;
    b + (c - a + (square + cubic * share) * share) * (share / 2.0)
}

fn limited(sample: f32) -> f32 {
    match sample.abs() - KNEE {
        ..=0.0 => sample,
        over => (KNEE + (1.0 - KNEE) * (over / (1.0 - KNEE)).tanh()).copysign(sample),
    }
}

impl Voice {
    /// Returns whether there is more of it to come.
    fn add_to(&mut self, block: &mut Block) -> bool {
        let length = self.samples.len();
        for frame in block {
            let index = self.position as usize;
            if index >= length && !self.repeats {
                return false;
            }
            let [from, to] = [index, index + 1].map(|index| self.samples[index % length]);
            self.level += (self.wanted - self.level) * GLIDE;
            *frame += self.level * (from + (to - from) * (self.position - index as f64) as f32);
            self.position += f64::from(self.pitch);
        }
        self.level.max(self.wanted).peak() > 1e-4
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Stereo = Stereo::new(1.0, 0.0);

    #[test]
    fn a_pile_of_loud_sounds_stays_in_range_on_its_own_side_and_ends() {
        let mixer = Mixer::default();
        (0..100).for_each(|_| mixer.play(Sound::Caught, LEFT, 1.0));
        let mut frames = vec![Stereo::SILENT; 3 * 48_000];
        mixer.mix(&mut frames, 48_000);
        assert!(frames.iter().all(|it| it.peak() <= 1.0 && it.right == 0.0));
        assert!(frames.iter().any(|frame| frame.left.abs() > 0.5));
        assert!(mixer.lock().voices.is_empty());
    }

    /// How long a sound is heard for.
    fn seconds(mixer: &Mixer, sound: Sound, rate_hz: u32) -> f32 {
        mixer.play(sound, LEFT, 1.0);
        let mut frames = vec![Stereo::SILENT; 3 * rate_hz as usize];
        mixer.mix(&mut frames, rate_hz);
        frames.iter().rposition(|it| it.peak() > 1e-4).unwrap() as f32 / rate_hz as f32
    }

    #[test]
    fn a_sound_lasts_as_long_on_a_device_of_any_rate() {
        let at = |rate_hz| seconds(&Mixer::default(), Sound::Caught, rate_hz);
        assert!((at(22_050) - at(96_000)).abs() < 0.01);
    }

    #[test]
    fn a_footstep_rings_on_in_a_place_that_answers() {
        let mixer = Mixer::default();
        assert!(seconds(&mixer, Sound::StepOnStone, 48_000) < 0.2);
        mixer.set_acoustics(Acoustics {
            tail_s: 3.0,
            level: 0.4,
            ..Acoustics::DRY
        });
        // The first step is taken while the place is still changing.
        seconds(&mixer, Sound::StepOnStone, 48_000);
        assert!(seconds(&mixer, Sound::StepOnStone, 48_000) > 1.0);
    }
}
