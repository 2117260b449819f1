//! Reverberation: eight delay lines that feed one another, and one distinct echo.

use std::array;

use serde::Deserialize;

use crate::signal::{BLOCK_S, Block, Stereo, approach, decay_per_sample};

/// Lengths in samples. They are prime, so that no two lines ring at one pitch.
const LINES: [usize; 8] = [797, 1021, 1279, 1511, 1801, 2099, 2411, 2753];
const DIFFUSERS: [usize; 4] = [113, 163, 281, 409];
const DIFFUSION: f32 = 0.62;

/// The distinct echo comes from a wall about 40 m away.
const ECHO_SAMPLES: usize = 7_451;

/// Keeps a tail from fading into subnormal numbers, on which processors are very slow.
const NEVER_SILENT: f32 = 1e-18;

/// How a place answers a sound.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Acoustics {
    /// How long the tail takes to fall by 60 dB.
    pub tail_s: f32,
    /// How loud the tail is.
    pub level: f32,
    /// How much of its treble the tail keeps, from 0 to 1.
    pub brightness: f32,
    /// How loud the one distinct echo is.
    #[serde(default)]
    pub echo: f32,
}

impl Acoustics {
    pub const DRY: Self = Self {
        tail_s: 0.3,
        level: 0.0,
        brightness: 0.5,
        echo: 0.0,
    };
}

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self {
            samples: vec![0.0; length],
            at: 0,
        }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample;
        self.at += 1;
        if self.at == self.samples.len() {
            self.at = 0;
        }
    }

    /// Smears a sound in time and leaves its colour as it is.
    fn diffuse(&mut self, sample: f32) -> f32 {
        let delayed = self.oldest();
        let fed = sample + DIFFUSION * delayed;
        self.push(fed);
        delayed - DIFFUSION * fed
    }
}

pub(crate) struct Reverb {
    pub wanted: Acoustics,
    now: Acoustics,
    /// What each line keeps of a sound that goes through it once.
    kept: [f32; 8],
    lines: [Delay; 8],
    dulled: [f32; 8],
    diffusers: [Delay; 4],
    echo: Delay,
    dulled_echo: f32,
}

impl Reverb {
    pub fn new(acoustics: Acoustics) -> Self {
        Self {
            wanted: acoustics,
            now: acoustics,
            kept: kept_by_lines(acoustics.tail_s),
            lines: LINES.map(Delay::new),
            dulled: [0.0; 8],
            diffusers: DIFFUSERS.map(Delay::new),
            echo: Delay::new(ECHO_SAMPLES),
            dulled_echo: 0.0,
        }
    }

    /// Adds the place's answer to `block`.
    pub fn answer(&mut self, block: &mut Block) {
        self.glide();
        let treble = 0.25 + 0.7 * self.now.brightness;
        for frame in block {
            let direct = frame.mono() + NEVER_SILENT;
            self.dulled_echo += (self.echo.oldest() - self.dulled_echo) * 0.3;
            self.echo.push(direct + 0.3 * self.dulled_echo);
            let fed = (self.diffusers.iter_mut()).fold(direct, |fed, delay| delay.diffuse(fed));
            for (dulled, line) in self.dulled.iter_mut().zip(&self.lines) {
                *dulled += (line.oldest() - *dulled) * treble;
            }
            let out = self.dulled;
            let returns = scattered(array::from_fn(|line| out[line] * self.kept[line]));
            for (line, sample) in self.lines.iter_mut().zip(returns) {
                line.push(sample + fed);
            }
            let tail = Stereo::new(
                out[0] - out[3] + out[5] - out[6],
                out[1] - out[2] + out[4] - out[7],
            );
            *frame += tail * (0.35 * self.now.level)
                + Stereo::new(1.0, 0.6) * (self.dulled_echo * self.now.echo);
        }
    }

    /// One place turns into the next within about a second.
    fn glide(&mut self) {
        if self.now != self.wanted {
            let (now, wanted) = (self.now, self.wanted);
            self.now = Acoustics {
                tail_s: approach(now.tail_s, wanted.tail_s, 4.0 * BLOCK_S),
                level: approach(now.level, wanted.level, 0.6 * BLOCK_S),
                brightness: approach(now.brightness, wanted.brightness, BLOCK_S),
                echo: approach(now.echo, wanted.echo, 0.3 * BLOCK_S),
            };
            self.kept = kept_by_lines(self.now.tail_s);
        }
    }
}

fn kept_by_lines(tail_s: f32) -> [f32; 8] {
    LINES.map(|length| decay_per_sample(tail_s).powi(length as i32))
}

/// Spreads each line over all eight with no gain or loss: a Hadamard transform.
fn scattered(mut lines: [f32; 8]) -> [f32; 8] {
    for span in [1, 2, 4] {
        lines = array::from_fn(|line| match line & span {
            0 => lines[line] + lines[line | span],
            _ => lines[line ^ span] - lines[line],
        });
    }
    lines.map(|sample| sample / 8.0_f32.sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::signal::{BLOCK, Noise};

    #[test]
    fn a_tail_falls_by_60_db_in_the_time_that_is_asked_even_after_a_change_of_place() {
        for tail_s in [0.6, 1.5, 3.5] {
            let mut reverb = Reverb::new(Acoustics::DRY);
            reverb.wanted = Acoustics {
                tail_s,
                level: 0.5,
                brightness: 1.0,
                echo: 0.0,
            };
            let mut noise = Noise::new(400.0, 1);
            let mut power_db = |seconds: f32, level: f32| {
                let mut sum = 0.0;
                for _ in 0..(seconds / BLOCK_S) as usize {
                    let mut block = [(); BLOCK].map(|()| Stereo::both(noise.sample() * level));
                    reverb.answer(&mut block);
                    sum += block.iter().map(|frame| frame.left.powi(2)).sum::<f32>();
                }
                10.0 * sum.log10()
            };
            power_db(2.0, 0.3);
            power_db(0.1, 0.0);
            let fall_db = power_db(tail_s / 2.0, 0.0) - power_db(tail_s / 2.0, 0.0);
            assert!((fall_db - 30.0).abs() < 4.0, "{tail_s} s: {fall_db} dB");
        }
    }
}
