//! The parts that a generated court is drawn with, and the tiles that each theme has for them.

use std::collections::HashMap;
use std::sync::LazyLock;

use labyrinth_text::Source;
use rand::seq::IndexedRandom;
use serde::Deserialize;

use crate::court::{Fixture, ScenerySpec, Tile};
use crate::layout::Theme;
use crate::seed::Dice;

/// What a square is for. The theme says what it is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Fixture(Fixture),
    Floor,
    Path,
    /// Floor behind a row of pillars.
    Aisle,
    Wall,
    /// Wall that carries something against the sky.
    Crest,
    /// Bare, and not walked on.
    Ground,
    /// Ground with something that can be seen over.
    Low,
    Tall,
    Pillar,
    Lamp,
    /// A low hedge or wall.
    Screen,
    /// The edge of a terrace.
    Parapet,
    Pool,
    /// Pool with something in it.
    Afloat,
}

impl Role {
    /// Its character in the rows, and in `tiles.ron`.
    pub fn sign(self) -> char {
        match self {
            Self::Fixture(fixture) => fixture.sign(),
            Self::Floor => '.',
            Self::Path => ',',
            Self::Aisle => ':',
            Self::Wall => '#',
            Self::Crest => 'W',
            Self::Ground => 'b',
            Self::Low => '*',
            Self::Tall => 't',
            Self::Pillar => 'i',
            Self::Lamp => 'l',
            Self::Screen => 'h',
            Self::Parapet => 'p',
            Self::Pool => '~',
            Self::Afloat => 'o',
        }
    }

    pub fn is_floor(self) -> bool {
        matches!(
            self,
            Self::Fixture(_) | Self::Floor | Self::Path | Self::Aisle
        )
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Kit {
    #[serde(default)]
    ceilings_m: Vec<f32>,
    /// A court takes one choice from each list. Tiles that must match are in one choice.
    choices: Vec<Vec<Vec<(char, Tile)>>>,
}

static KITS: LazyLock<HashMap<Theme, Kit>> = LazyLock::new(|| {
    let kits = Source::new("tiles.ron", include_str!("tiles.ron")).parse();
    kits.expect("the generator's tiles are sound")
});

/// Gives a drawing a legend, and a ceiling if its theme has one.
pub(super) fn dressed(rows: Vec<String>, theme: Theme, dice: &mut Dice) -> ScenerySpec {
    let kit = &KITS[&theme];
    let ceiling_m = kit.ceilings_m.choose(dice).copied();
    let chosen = kit
        .choices
        .iter()
        .filter_map(|choices| choices.choose(dice));
    let is_drawn = |(sign, _): &&(char, Tile)| rows.iter().any(|row| row.contains(*sign));
    ScenerySpec {
        legend: chosen.flatten().filter(is_drawn).cloned().collect(),
        ceiling_m,
        rows,
        ..ScenerySpec::default()
    }
}
