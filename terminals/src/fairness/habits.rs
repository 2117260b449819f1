//! What a player tries before understanding the maze, as lever scripts.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::{Lever, Script, Ticks};

/// Two wins are then exactly the 1% that mashing is allowed.
pub(super) const MASH_RUNS: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// One way, for good.
    Hold,
    /// One way, on and off.
    Pulse,
    /// To and fro, equally.
    Wiggle,
    /// To and fro, further one way than back.
    Drift,
    /// At random. The only family that is not regular.
    Mash,
}

impl Family {
    pub const ALL: [Self; 5] = [
        Self::Hold,
        Self::Pulse,
        Self::Wiggle,
        Self::Drift,
        Self::Mash,
    ];
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hold => "hold",
            Self::Pulse => "pulse",
            Self::Wiggle => "wiggle",
            Self::Drift => "drift",
            Self::Mash => "mash",
        })
    }
}

/// Every shallow script, each lasting at least `length`. A longer length only adds to their ends.
pub(super) fn habits(length: Ticks) -> Vec<(Family, Script)> {
    let mut all = Vec::new();
    let mut add = |family, opening: &[(Lever, f32)], cycle: &[(Lever, f32)]| {
        all.push((
            family,
            script(opening.iter().chain(cycle.iter().cycle()).copied(), length),
        ));
    };
    for (forth, back) in [(Lever::RIGHT, Lever::LEFT), (Lever::LEFT, Lever::RIGHT)] {
        for wait_s in [0.0, 0.25, 0.5, 1.0, 2.0] {
            add(
                Family::Hold,
                &[(Lever::REST, wait_s)],
                &[(forth, length.seconds())],
            );
        }
        for on_s in [0.2, 0.3, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0] {
            for off_s in [0.15, 0.3, 0.5, 1.0, 1.5] {
                add(Family::Pulse, &[], &[(forth, on_s), (Lever::REST, off_s)]);
            }
        }
        // From a tremble to more than a full turn, both from the start and evenly about it.
        let fine = (1..=16_u8).map(|quarters| f32::from(quarters) / 4.0);
        for swing_s in fine.chain([4.5, 5.0, 5.5, 6.0, 6.5, 7.0, 8.0, 9.0, 10.0]) {
            add(Family::Wiggle, &[], &[(forth, swing_s), (back, swing_s)]);
            add(
                Family::Wiggle,
                &[(back, swing_s / 2.0)],
                &[(forth, swing_s), (back, swing_s)],
            );
        }
        for forth_s in [0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0] {
            for share in [0.2, 0.35, 0.5, 0.65, 0.8] {
                add(
                    Family::Drift,
                    &[],
                    &[(forth, forth_s), (back, forth_s * share)],
                );
            }
        }
    }
    all.extend((0..MASH_RUNS).map(|seed| (Family::Mash, mash(seed, length))));
    all
}

fn mash(seed: u64, length: Ticks) -> Script {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    // From frantic to ponderous.
    let longest_tenths = [5_u8, 10, 20, 30, 50][seed as usize % 5];
    let levers = [
        Lever::RIGHT,
        Lever::RIGHT,
        Lever::LEFT,
        Lever::LEFT,
        Lever::REST,
    ];
    let holds = std::iter::repeat_with(|| {
        let lever = levers[random.random_range(0..levers.len())];
        (
            lever,
            f32::from(random.random_range(1..=longest_tenths)) / 10.0,
        )
    });
    script(holds, length)
}

fn script(mut holds: impl Iterator<Item = (Lever, f32)>, length: Ticks) -> Script {
    let (mut script, mut so_far) = (Script::default(), Ticks::ZERO);
    while so_far < length
        && let Some((lever, seconds)) = holds.next()
    {
        script.push(lever, Ticks::from_seconds(seconds));
        so_far += Ticks::from_seconds(seconds);
    }
    script
}
