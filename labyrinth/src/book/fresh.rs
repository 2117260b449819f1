//! How hard a freshly made terminal is.

use labyrinth_terminals::{HazardKind, Recipe, Route};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Challenge {
    Gentle,
    #[default]
    Tricky,
    Hard,
    Fiendish,
}

impl Challenge {
    pub const ALL: [Self; 4] = [Self::Gentle, Self::Tricky, Self::Hard, Self::Fiendish];

    pub fn name(self) -> &'static str {
        match self {
            Self::Gentle => "Gentle",
            Self::Tricky => "Tricky",
            Self::Hard => "Hard",
            Self::Fiendish => "Fiendish",
        }
    }

    pub fn recipe(self, seed: u64) -> Recipe {
        use HazardKind::{Hole, Rotor, Shutter};
        let (rings, route, hazards, time_factor) = match self {
            Self::Gentle => (4, Route::Short, vec![], 2.0),
            Self::Tricky => (5, Route::Short, vec![Hole], 1.8),
            Self::Hard => (6, Route::Short, vec![Rotor, Shutter], 1.6),
            Self::Fiendish => (7, Route::Long, vec![Hole, Rotor, Shutter], 1.5),
        };
        Recipe {
            route,
            hazards,
            time_factor,
            ..Recipe::new(rings, seed)
        }
    }
}
