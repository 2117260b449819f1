//! Mixes the voices into one stereo stream. Levels glide and the sum is limited, so nothing clicks or clips.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{
    audio::{ChannelCount, SampleRate, Source},
    prelude::*,
};

use super::{library::Sound, synth::SAMPLES_PER_SECOND};

/// With no sound device nothing drains the voices, so their number is capped.
const MOST_VOICES: usize = 32;
const BLOCK_FRAMES: usize = 256;

/// The share of a change of level that is made each sample: about 15 ms in all.
const GLIDE: f32 = 0.002;

struct Voice {
    sound: Sound,
    samples: &'static [f32],
    repeats: bool,
    position: f64,
    pitch: f32,
    /// Left and right.
    level: Vec2,
    wanted: Vec2,
}

#[derive(Asset, Resource, TypePath, Clone, Default)]
pub struct Mixer(Arc<Mutex<Vec<Voice>>>);

impl Mixer {
    fn voices(&self) -> MutexGuard<'_, Vec<Voice>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn play(&self, sound: Sound, level: Vec2, pitch: f32) {
        let voice = Voice {
            sound,
            samples: sound.samples(),
            repeats: false,
            position: 0.0,
            pitch,
            level,
            wanted: level,
        };
        let mut voices = self.voices();
        if voices.len() < MOST_VOICES {
            voices.push(voice);
        }
    }

    /// Keeps these sounds going round at these levels and pitches, and fades out any other that repeats.
    pub fn sustain(&self, wanted: &[(Sound, Vec2, f32)]) {
        let wanted: Vec<_> = wanted
            .iter()
            .map(|&(sound, level, pitch)| (sound, sound.samples(), level, pitch))
            .collect();
        let mut voices = self.voices();
        voices
            .iter_mut()
            .filter(|voice| voice.repeats)
            .for_each(|voice| voice.wanted = Vec2::ZERO);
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
                    level: Vec2::ZERO,
                    wanted: level,
                }),
            }
        }
    }

    fn block(&self) -> Vec<f32> {
        let mut frames = [Vec2::ZERO; BLOCK_FRAMES];
        self.voices().retain_mut(|voice| voice.add_to(&mut frames));
        frames
            .iter()
            .flat_map(|frame| [frame.x.tanh(), frame.y.tanh()])
            .collect()
    }
}

impl Voice {
    /// Returns whether there is more of it to come.
    fn add_to(&mut self, frames: &mut [Vec2]) -> bool {
        let length = self.samples.len();
        for frame in frames {
            let index = self.position as usize;
            if index >= length && !self.repeats {
                return false;
            }
            self.level += (self.wanted - self.level) * GLIDE;
            *frame += self.level
                * self.samples[index % length].lerp(
                    self.samples[(index + 1) % length],
                    self.position.fract() as f32,
                );
            self.position += f64::from(self.pitch);
        }
        self.level.max(self.wanted).max_element() > 1e-4
    }
}

pub struct Stream {
    mixer: Mixer,
    block: std::vec::IntoIter<f32>,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.block.len() == 0 {
            self.block = self.mixer.block().into_iter();
        }
        self.block.next()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLES_PER_SECOND).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Decodable for Mixer {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream {
            mixer: self.clone(),
            block: Vec::new().into_iter(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pile_of_loud_sounds_stays_in_range_on_its_own_side_and_ends() {
        let mixer = Mixer::default();
        (0..100).for_each(|_| mixer.play(Sound::Caught, Vec2::X, 1.0));
        let samples: Vec<f32> = mixer
            .decoder()
            .take(3 * 2 * SAMPLES_PER_SECOND as usize)
            .collect();
        assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
        assert!(samples.iter().step_by(2).any(|left| left.abs() > 0.5));
        assert!(samples.iter().skip(1).step_by(2).all(|&right| right == 0.0));
        assert!(mixer.voices().is_empty());
    }
}
