//! New campaigns and areas, which can be played from the first moment.

use labyrinth_rules::campaign::{AreaSpec, CampaignSpec, Explorers, Part};
use labyrinth_rules::carve::Algorithm;
use labyrinth_rules::clue::ClueSpec;
use labyrinth_rules::layout::Theme;
use labyrinth_rules::modes::{GenerateError, Ground, ModeKind, SectionOptions};
use labyrinth_rules::section::{Furnishing, Section, SectionSpec, furnish, generate};
use labyrinth_rules::seed::Seed;

const LANDMARKS: usize = 3;

/// Enough loops for a chase to be fair.
const CHASE_BRAID: f64 = 0.7;

/// Tries at hiding a chute, for each seed.
const TRIES: u64 = 60;

pub fn starter() -> CampaignSpec {
    CampaignSpec {
        areas: vec![area(&[])],
        ..without_areas()
    }
}

pub fn without_areas() -> CampaignSpec {
    CampaignSpec {
        title: "My labyrinth".into(),
        ending: String::new(),
        ..CampaignSpec::generated(0, Vec::new())
    }
}

/// An area to follow `others`, with a name and a floor of its own.
pub fn area(others: &[AreaSpec]) -> AreaSpec {
    let name_of = |number| format!("Area {number}");
    let number = (others.len() as u64 + 1..)
        .find(|&n| others.iter().all(|area| area.name != name_of(n)))
        .unwrap_or(1);
    AreaSpec {
        name: name_of(number),
        theme: others.last().map_or(Theme::default(), |area| area.theme),
        inscription: String::new(),
        court: None,
        terminal: Part::Inline(super::terminal::starter()),
        section: Part::Inline(section(number)),
        clues: vec![ClueSpec::Map],
        keepsake: None,
        clue_time_s: None,
        hold: None,
        clue_rule: None,
        teaching: None,
    }
}

/// The generator's options that suit a mode in a campaign.
pub fn options(mode: ModeKind) -> SectionOptions {
    SectionOptions {
        // It forks often. In the others' long corridors, keeping to one wall finds the chute.
        algorithm: Algorithm::Prim,
        braid: if mode.profile().pursued && mode.profile().ground == Ground::Corridors {
            CHASE_BRAID
        } else {
            0.0
        },
        ..SectionOptions::new(mode)
    }
}

/// A plain section with a chute and landmarks.
pub fn section(seed: u64) -> SectionSpec {
    let small = SectionOptions {
        width: 8,
        height: 7,
        ..options(ModeKind::default())
    };
    let furnishing = Furnishing {
        plates: None,
        landmarks: LANDMARKS,
    };
    generated(&small, &furnishing, seed).unwrap_or_else(|_| super::section::starter())
}

/// A new section that is furnished for a campaign.
pub fn generated(
    options: &SectionOptions,
    furnishing: &Furnishing,
    seed: u64,
) -> Result<SectionSpec, GenerateError> {
    needing_a_clue(seed, |seed| {
        furnish(&generate(options, &Seed::from(seed))?, furnishing, seed)
    })
}

/// The same walls, furnished for a campaign.
pub fn furnished(
    section: &Section,
    furnishing: &Furnishing,
    seed: u64,
) -> Result<SectionSpec, GenerateError> {
    needing_a_clue(seed, |seed| furnish(section, furnishing, seed))
}

/// The first try whose chute explorers cannot stumble on, or else the first try. Its review will say so.
fn needing_a_clue(
    seed: u64,
    attempt: impl Fn(u64) -> Result<Section, GenerateError>,
) -> Result<SectionSpec, GenerateError> {
    let is_hidden = |section: &Section| {
        Explorers::sent_into(section).is_none_or(|found| found.clue_is_needed())
    };
    let first = attempt(seed * TRIES);
    let hidden = match &first {
        Ok(section) if !is_hidden(section) => (1..TRIES)
            .filter_map(|nth| attempt(seed * TRIES + nth).ok())
            .find(is_hidden),
        _ => None,
    };
    hidden
        .map_or(first, Ok)
        .map(|section| SectionSpec::of(&section))
}
