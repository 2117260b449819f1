//! Makes a campaign from a seed. An area depends on the seed and its own number alone, so an
//! endless labyrinth can be made a stretch at a time.

mod blueprint;
mod court;
mod words;

use std::ops::Range;
use std::sync::Arc;

use labyrinth_terminals::fairness::Progress;
use labyrinth_terminals::{Recipe, TerminalSpec, Ticks};
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::bot::play_through;
use crate::campaign::{AreaSpec, Campaign, CampaignSpec, Explorers, Part, theme_of};
use crate::clue::ClueSpec;
use crate::section::{self, Section, SectionSpec};
use crate::seed::{Dice, Seed};
use blueprint::{Blueprint, Tell};
pub use court::generate_court;

/// Sections tried for one area. Most pass; with directions and plates together, one in ten.
const FLOOR_TRIES: usize = 400;

/// Seeds tried for one terminal, each of which the terminals' generator works on at length.
const TERMINAL_TRIES: usize = 4;

#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum GenerateError {
    #[error("area {0}: no section passed its review; try another seed")]
    Floor(usize),
    #[error("area {0}: {1}")]
    Terminal(usize, labyrinth_terminals::GenerateError),
}

/// How thoroughly the terminals are proved. Floors and clues always are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The campaign passes the check.
    Full,
    /// Each terminal can be won, but may have a shortcut.
    Quick,
}

/// A self-contained campaign of these areas, counted from 0. Later ones are harder.
pub fn generate(
    seed: u64,
    areas: Range<usize>,
    proof: Proof,
    progress: &Progress,
) -> Result<CampaignSpec, GenerateError> {
    let areas = areas.map(|area| generate_area(seed, area, proof, progress));
    Ok(CampaignSpec::generated(
        seed,
        areas.collect::<Result<_, _>>()?,
    ))
}

/// An area that passes its review, and that the perfect bot has played through.
pub fn generate_area(
    seed: u64,
    area: usize,
    proof: Proof,
    progress: &Progress,
) -> Result<AreaSpec, GenerateError> {
    let (blueprint, mut dice) = (Blueprint::of(area), dice_for(!seed, area));
    let teaching = blueprint.teaching();
    let mut try_terminal = || {
        let recipe = Recipe {
            // A teaching terminal may have a shortcut, so it needs no search for one.
            quick: proof == Proof::Quick || teaching.is_some(),
            ..blueprint.recipe(dice.random())
        };
        labyrinth_terminals::generate(&recipe, progress)
    };
    let terminal = (1..TERMINAL_TRIES)
        .fold(try_terminal(), |last, _| last.or_else(|_| try_terminal()))
        .map_err(|error| GenerateError::Terminal(area + 1, error))?;
    let teaching = teaching.map(str::to_owned);
    generate_around(
        seed,
        area,
        TerminalSpec {
            teaching,
            ..terminal
        },
    )
}

/// The same area with a given terminal, which spares nearly all of the work.
pub fn generate_around(
    seed: u64,
    area: usize,
    terminal: TerminalSpec,
) -> Result<AreaSpec, GenerateError> {
    let (blueprint, mut dice) = (Blueprint::of(area), dice_for(seed, area));
    let theme = theme_of(area);
    let name = words::area_name(theme, &mut dice);
    let one_try = |_| {
        let section = floor(&blueprint, &mut dice)?;
        let tells = blueprint.clues.iter();
        let area = AreaSpec {
            name: name.clone(),
            theme,
            inscription: String::new(),
            court: None,
            terminal: Part::Inline(terminal.clone()),
            section: Part::Inline(SectionSpec::of(&section)),
            clues: tells
                .map(|&tell| clue_spec(tell, &section, &mut dice))
                .collect(),
            keepsake: None,
            clue_time_s: None,
            hold: None,
            clue_rule: None,
            teaching: None,
        };
        Some(AreaSpec {
            clue_time_s: blueprint.clue_time_s(proven_clue_time(&area)?),
            ..area
        })
    };
    let plain = (0..FLOOR_TRIES)
        .find_map(one_try)
        .ok_or(GenerateError::Floor(area + 1))?;
    // The court comes last, so that it has no say in which section a seed gives.
    let whole = AreaSpec {
        court: Some(Part::Inline(generate_court(seed, area, theme))),
        ..plain.clone()
    };
    Ok(proven_clue_time(&whole).map_or(plain, |_| whole))
}

fn dice_for(seed: u64, area: usize) -> Dice {
    Dice::seed_from_u64(seed ^ (area as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// One try at a section whose Ball Key is hard to find by luck.
fn floor(blueprint: &Blueprint, dice: &mut Dice) -> Option<Section> {
    let seed = u64::from(dice.random::<u32>());
    let bare = section::generate(&blueprint.section_options(), &Seed::from(seed)).ok()?;
    let section = section::furnish(&bare, &blueprint.furnishing(), seed).ok()?;
    // The review would find this too, but only after its bots have played.
    Explorers::sent_into(&section).filter(Explorers::clue_is_needed)?;
    Some(section)
}

/// The area's usual clue time, if a review finds nothing against it and a bot gets through.
fn proven_clue_time(area: &AreaSpec) -> Option<Ticks> {
    let alone = Campaign::build(CampaignSpec::generated(0, vec![area.clone()]));
    let alone = Arc::new(alone.ok()?);
    let sound = alone.review_area(0).is_clean() && play_through(&alone).is_ok();
    sound.then(|| alone.areas[0].clue_time)
}

fn clue_spec(tell: Tell, section: &Section, dice: &mut Dice) -> ClueSpec {
    match tell {
        Tell::Map => ClueSpec::Map,
        Tell::Fragment => ClueSpec::Fragment,
        Tell::Directions => ClueSpec::Directions,
        Tell::Plates => ClueSpec::Plates,
        Tell::Lore => ClueSpec::Lore(words::saying(dice)),
        Tell::Riddle => {
            let answer = section
                .plates
                .as_ref()
                .map(|plates| plates.order.clone())
                .unwrap_or_default();
            let lines = answer
                .iter()
                .map(|&symbol| words::riddle_line(symbol, dice))
                .collect();
            ClueSpec::Riddle { lines, answer }
        }
    }
}
