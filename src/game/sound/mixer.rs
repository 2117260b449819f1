//! Mixes the voices into one stereo stream. Levels glide and the sum is limited, so nothing clicks or clips.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

use crate::game::art::sounds::{Sound, synth::SAMPLES_PER_SECOND};

/// With no sound device nothing drains the voices, so their number is capped.
const MOST_VOICES: usize = 32;

/// The share of a change of level that is made in each of a sound's samples: about 15 ms in all.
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

#[derive(Resource, Clone, Default)]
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

    /// Overwrites `frames` with what comes next, left and right, for a device that plays `rate_hz` of them a second.
    pub fn mix(&self, frames: &mut [Vec2], rate_hz: u32) {
        let step = SAMPLES_PER_SECOND as f32 / rate_hz as f32;
        frames.fill(Vec2::ZERO);
        self.voices().retain_mut(|voice| voice.add_to(frames, step));
        for frame in frames {
            *frame = frame.map(f32::tanh);
        }
    }
}

impl Voice {
    /// Returns whether there is more of it to come.
    fn add_to(&mut self, frames: &mut [Vec2], step: f32) -> bool {
        let length = self.samples.len();
        for frame in frames {
            let index = self.position as usize;
            if index >= length && !self.repeats {
                return false;
            }
            self.level += (self.wanted - self.level) * GLIDE * step;
            *frame += self.level
                * self.samples[index % length].lerp(
                    self.samples[(index + 1) % length],
                    self.position.fract() as f32,
                );
            self.position += f64::from(self.pitch * step);
        }
        self.level.max(self.wanted).max_element() > 1e-4
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pile_of_loud_sounds_stays_in_range_on_its_own_side_and_ends() {
        let mixer = Mixer::default();
        (0..100).for_each(|_| mixer.play(Sound::Caught, Vec2::X, 1.0));
        let mut frames = vec![Vec2::ZERO; 3 * 48_000];
        mixer.mix(&mut frames, 48_000);
        assert!(frames.iter().all(|it| it.x.abs() <= 1.0 && it.y == 0.0));
        assert!(frames.iter().any(|frame| frame.x.abs() > 0.5));
        assert!(mixer.voices().is_empty());
    }

    #[test]
    fn a_sound_lasts_as_long_on_a_device_of_any_rate() {
        let seconds = |rate_hz: u32| {
            let mixer = Mixer::default();
            mixer.play(Sound::Caught, Vec2::X, 1.0);
            let mut frames = vec![Vec2::ZERO; 3 * rate_hz as usize];
            mixer.mix(&mut frames, rate_hz);
            frames.iter().rposition(|it| it.x != 0.0).unwrap() as f32 / rate_hz as f32
        };
        assert!((seconds(22_050) - seconds(96_000)).abs() < 0.01);
    }
}
