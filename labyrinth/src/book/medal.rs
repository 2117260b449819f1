//! The medals that a time earns.

use labyrinth_terminals::{TerminalSpec, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    /// From the easiest to the best.
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
        }
    }
}

/// The slowest time that earns each medal, in the order of [`Medal::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Medals([Ticks; 3]);

impl Medals {
    pub(super) fn of(spec: &TerminalSpec) -> Option<Self> {
        let seconds = spec.medals_s.as_ref()?;
        Some(Self(
            [seconds.bronze, seconds.silver, seconds.gold].map(Ticks::from_seconds),
        ))
    }

    pub fn time_for(self, medal: Medal) -> Ticks {
        self.0[medal as usize]
    }

    pub fn earned(self, time: Ticks) -> Option<Medal> {
        (Medal::ALL.into_iter()).rfind(|&medal| time <= self.time_for(medal))
    }

    /// The easiest medal that a time falls short of.
    pub fn next(self, time: Ticks) -> Option<Medal> {
        (Medal::ALL.into_iter()).find(|&medal| time > self.time_for(medal))
    }
}
