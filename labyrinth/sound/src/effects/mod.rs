//! Every sound effect, and the caption that stands in for it.

mod clip;

use std::{f32::consts::TAU, sync::OnceLock};

use clip::{BELL, Clip, METAL, REED, TOWER_BELL, WOOD};

/// Declares the enum and the list of its variants together, so that none is left out of the list.
macro_rules! sounds {
    ($($name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sound {
            $($name,)*
        }

        impl Sound {
            pub const ALL: [Self; [$(Sound::$name,)*].len()] = [$(Self::$name,)*];
        }
    };
}

sounds! {
    Chain,
    BallDrop,
    Knock,
    Tick,
    Ratchet,
    Button,
    Swivel,
    Solved,
    Failed,
    Alarm,
    PadPress,
    BoltSlide,
    BoltShot,
    StoneLodges,
    StoneFalls,
    Gate,
    Door,
    Locked,
    Plate,
    Pickup,
    Spark,
    Fanfare,
    Bell,
    Hoot,
    Bellow,
    Wail,
    Caught,
    StepOnStone,
    StepOnGravel,
    StepOnGrass,
    StepOnWood,
    StepOnSnow,
    StepOnBrass,
    StepInWater,
    Roll,
    Clatter,
    Whisper,
    Morning,
    Dusk,
    Cavern,
    Clocks,
}

impl Sound {
    /// Made the first time that it is asked for, which takes a few milliseconds.
    pub(crate) fn samples(self) -> &'static [f32] {
        static MADE: [OnceLock<Vec<f32>>; Sound::ALL.len()] =
            [const { OnceLock::new() }; Sound::ALL.len()];
        MADE[self as usize].get_or_init(|| self.synthesise())
    }

    pub fn caption(self) -> Option<&'static str> {
        Some(match self {
            Self::Chain => "a chain rattles",
            Self::Solved => "bells ring",
            Self::Failed => "the panel spins",
            Self::Alarm => "the timer races",
            Self::PadPress => "a pad clacks",
            Self::BoltShot => "a bolt shoots home",
            Self::StoneLodges => "a stone lodges",
            Self::Gate => "a gate grinds open",
            Self::Door => "a door grinds",
            Self::Locked => "a bolt holds fast",
            Self::Bellow => "something bellows behind you",
            Self::Wail => "a wraith wakes",
            _ => return None,
        })
    }

    fn synthesise(self) -> Vec<f32> {
        let clip = Clip::silent;
        let fading = |level: f32| move |share: f32| level * (1.0 - share).powi(3);
        let swelling = |level: f32| move |share: f32| level * (TAU / 2.0 * share).sin();
        let gusting =
            |level: f32| move |share: f32| level * (0.7 + 0.3 * (2.0 * TAU * share).sin());
        match self {
            Self::Chain => clip(1.0)
                .rattle(0.8, 24.0, 1900.0, 0.09)
                .strike(0.8, WOOD, 130.0, 0.2, 0.3)
                .finished(),
            Self::BallDrop => clip(0.5)
                .strike(0.0, METAL, 880.0, 0.25, 0.16)
                .strike(0.14, METAL, 900.0, 0.15, 0.08)
                .finished(),
            Self::Knock => clip(0.14)
                .strike(0.0, METAL, 1250.0, 0.12, 0.2)
                .strike(0.0, WOOD, 310.0, 0.06, 0.25)
                .finished(),
            Self::Tick => clip(0.08).strike(0.0, WOOD, 1050.0, 0.05, 0.16).finished(),
            Self::Ratchet => clip(0.05)
                .strike(0.0, METAL, 2300.0, 0.03, 0.045)
                .finished(),
            Self::Button => clip(0.25)
                .strike(0.0, WOOD, 240.0, 0.1, 0.35)
                .strike(0.06, METAL, 1500.0, 0.1, 0.08)
                .finished(),
            Self::Swivel => clip(0.9)
                .rush(0.0, 0.7, 420.0, swelling(0.16))
                .rattle(0.6, 30.0, 800.0, 0.04)
                .finished(),
            Self::Solved => clip(2.4)
                .peal(&[392.0, 493.9, 587.3, 784.0], 0.13, 1.9, 0.14)
                .finished(),
            Self::Failed => clip(1.2)
                .strike(0.0, METAL, 146.8, 0.9, 0.2)
                .strike(0.18, METAL, 110.0, 1.0, 0.2)
                .finished(),
            Self::Alarm => clip(1.0).peal(&[1568.0; 7], 0.07, 0.4, 0.08).finished(),
            Self::PadPress => clip(0.45)
                .strike(0.0, WOOD, 420.0, 0.07, 0.3)
                .rattle(0.14, 55.0, 2600.0, 0.06)
                .strike(0.15, METAL, 640.0, 0.22, 0.16)
                .finished(),
            Self::BoltSlide => clip(0.35).rush(0.0, 0.3, 1700.0, swelling(0.1)).finished(),
            Self::BoltShot => clip(0.5)
                .strike(0.0, METAL, 233.0, 0.4, 0.2)
                .strike(0.0, WOOD, 110.0, 0.12, 0.3)
                .finished(),
            Self::StoneLodges => clip(0.6)
                .rush(0.0, 0.25, 520.0, fading(0.18))
                .strike(0.2, WOOD, 87.0, 0.3, 0.45)
                .finished(),
            Self::StoneFalls => clip(0.6)
                .strike(0.1, WOOD, 196.0, 0.14, 0.3)
                .strike(0.3, WOOD, 185.0, 0.1, 0.16)
                .strike(0.42, WOOD, 190.0, 0.08, 0.08)
                .finished(),
            Self::Gate => clip(2.5)
                .rush(0.0, 2.0, 130.0, swelling(0.3))
                .rattle(1.9, 13.0, 520.0, 0.16)
                .strike(1.9, METAL, 73.0, 0.6, 0.25)
                .finished(),
            Self::Door => clip(1.3)
                .rush(0.0, 1.0, 120.0, swelling(0.5))
                .rush(0.0, 1.0, 700.0, swelling(0.08))
                .strike(0.9, WOOD, 62.0, 0.4, 0.4)
                .finished(),
            Self::Locked => clip(0.5)
                .strike(0.0, METAL, 180.0, 0.2, 0.2)
                .strike(0.13, METAL, 170.0, 0.3, 0.2)
                .finished(),
            Self::Plate => clip(0.9)
                .strike(0.0, WOOD, 98.0, 0.25, 0.4)
                .strike(0.05, BELL, 329.6, 0.8, 0.1)
                .finished(),
            Self::Pickup => clip(1.1).peal(&[784.0, 1174.7], 0.09, 0.9, 0.12).finished(),
            Self::Spark => clip(0.16).strike(0.0, BELL, 1318.5, 0.15, 0.06).finished(),
            Self::Fanfare => clip(4.5)
                .peal(&[196.0, 293.7, 392.0, 493.9, 587.3, 784.0], 0.22, 3.2, 0.12)
                .finished(),
            // On E, whose chord of E, G and B suits the key of every act.
            Self::Bell => clip(6.0)
                .strike(0.0, TOWER_BELL, 329.6, 4.2, 0.085)
                .rush(0.0, 0.06, 1400.0, fading(0.08))
                .finished(),
            Self::Hoot => clip(0.8)
                .moan(0.0, 0.2, WOOD, (420.0, 400.0), 0.14)
                .moan(0.3, 0.45, WOOD, (430.0, 370.0), 0.14)
                .finished(),
            Self::Bellow => clip(1.8)
                .moan(0.0, 1.7, REED, (98.0, 62.0), 0.2)
                .rush(0.0, 1.7, 300.0, swelling(0.15))
                .finished(),
            Self::Wail => clip(2.0)
                .moan(0.0, 1.9, WOOD, (520.0, 780.0), 0.1)
                .moan(0.1, 1.8, WOOD, (551.0, 740.0), 0.1)
                .finished(),
            Self::Caught => clip(2.0)
                .strike(0.0, METAL, 58.0, 1.9, 0.2)
                .strike(0.0, METAL, 247.0, 1.4, 0.09)
                .rush(0.0, 0.9, 500.0, fading(0.3))
                .finished(),
            // Each step is a heel, and then a softer toe.
            Self::StepOnStone => clip(0.18)
                .rush(0.0, 0.07, 1100.0, fading(0.11))
                .strike(0.0, WOOD, 115.0, 0.08, 0.11)
                .rush(0.07, 0.08, 1700.0, fading(0.04))
                .finished(),
            Self::StepOnGravel => clip(0.28)
                .strike(0.0, WOOD, 80.0, 0.08, 0.08)
                .crunch(0.0, 0.12, 22, 2200.0, 0.035)
                .crunch(0.09, 0.14, 16, 2700.0, 0.02)
                .finished(),
            Self::StepOnGrass => clip(0.28)
                .strike(0.0, WOOD, 70.0, 0.1, 0.09)
                .rush(0.0, 0.1, 420.0, fading(0.07))
                .rush(0.02, 0.22, 3300.0, swelling(0.016))
                .finished(),
            Self::StepOnWood => clip(0.3)
                .strike(0.0, WOOD, 150.0, 0.2, 0.12)
                .strike(0.0, WOOD, 236.0, 0.1, 0.05)
                .rush(0.0, 0.04, 800.0, fading(0.06))
                .strike(0.08, WOOD, 178.0, 0.14, 0.05)
                .finished(),
            Self::StepOnSnow => clip(0.34)
                .rush(0.0, 0.2, 190.0, swelling(0.06))
                .crunch(0.03, 0.25, 40, 1000.0, 0.028)
                .finished(),
            Self::StepOnBrass => clip(0.45)
                .strike(0.0, WOOD, 120.0, 0.07, 0.09)
                .strike(0.0, METAL, 415.0, 0.42, 0.032)
                .rush(0.0, 0.03, 2400.0, fading(0.06))
                .strike(0.08, METAL, 622.0, 0.25, 0.014)
                .finished(),
            Self::StepInWater => clip(0.42)
                .rush(0.0, 0.3, 1500.0, fading(0.09))
                .rush(0.04, 0.3, 600.0, swelling(0.035))
                .moan(0.03, 0.05, &[(1.0, 1.0)], (380.0, 720.0), 0.04)
                .moan(0.17, 0.04, &[(1.0, 1.0)], (900.0, 1500.0), 0.018)
                .moan(0.28, 0.03, &[(1.0, 1.0)], (1300.0, 2000.0), 0.01)
                .finished(),
            Self::Roll => clip(2.0)
                .rush(0.0, 2.0, 260.0, |_| 0.18)
                .rush(0.0, 2.0, 1400.0, |_| 0.02)
                .looped(),
            Self::Clatter => clip(2.15)
                .rush(0.0, 2.15, 110.0, |_| 0.12)
                .rattle(2.0, 8.0, 330.0, 0.22)
                .rattle(2.0, 16.0, 1150.0, 0.06)
                .looped(),
            Self::Whisper => clip(4.0)
                .rush(0.0, 4.0, 1700.0, gusting(0.1))
                .moan(0.2, 3.5, WOOD, (233.0, 220.0), 0.07)
                .looped(),
            Self::Morning => {
                let chirp = |clip: Clip, start_s: f32| {
                    clip.moan(start_s, 0.09, &[(1.0, 1.0)], (2900.0, 3700.0), 0.02)
                };
                [1.0, 1.15, 1.3, 5.2, 5.4, 8.6]
                    .into_iter()
                    .fold(clip(11.0).rush(0.0, 11.0, 380.0, gusting(0.022)), chirp)
                    .looped()
            }
            Self::Dusk => {
                let cricket = |clip: Clip, beat: u8| {
                    clip.moan(
                        0.3 + f32::from(beat / 3) * 0.9 + f32::from(beat % 3) * 0.05,
                        0.04,
                        &[(1.0, 1.0)],
                        (4200.0, 4200.0),
                        0.01,
                    )
                };
                (0..27)
                    .fold(clip(9.0).rush(0.0, 9.0, 240.0, gusting(0.025)), cricket)
                    .looped()
            }
            Self::Cavern => {
                let drip = |clip: Clip, (start_s, hz): (f32, f32)| {
                    clip.strike(start_s, WOOD, hz, 0.2, 0.05).strike(
                        start_s + 0.25,
                        WOOD,
                        hz,
                        0.3,
                        0.01,
                    )
                };
                [(1.2, 1400.0), (4.1, 1050.0), (5.0, 1700.0), (8.3, 1200.0)]
                    .into_iter()
                    .fold(clip(10.0).rush(0.0, 10.0, 100.0, gusting(0.045)), drip)
                    .looped()
            }
            Self::Clocks => {
                let beat = |clip: Clip, beat: u8| {
                    clip.strike(
                        0.3 + f32::from(beat),
                        WOOD,
                        if beat.is_multiple_of(2) { 420.0 } else { 340.0 },
                        0.2,
                        0.05,
                    )
                };
                (0..8)
                    .fold(clip(8.15).rush(0.0, 8.15, 130.0, gusting(0.022)), beat)
                    .looped()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_within_range_and_joins_up_without_a_click() {
        for sound in Sound::ALL {
            let samples = sound.samples();
            let peak = samples
                .iter()
                .fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.01..1.0).contains(&peak), "{sound:?} peaks at {peak}");
            let seam = (samples[0] - samples[samples.len() - 1]).abs();
            assert!(seam < 0.05, "{sound:?} jumps by {seam} between its ends");
        }
    }
}
