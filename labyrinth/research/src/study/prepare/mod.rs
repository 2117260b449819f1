//! Makes a study: pairs of areas matched on route length and junctions, and codes.

mod codes;
mod pattern;

use std::sync::Arc;

use labyrinth_terminals::TerminalSpec;
use labyrinth_text::Problem;
use rand::SeedableRng;

use super::{BLOCK_AREAS, Compare, FORMAT_VERSION, Primary, Study, StudySpec};
use crate::measures::{is_scored, route_facts};
use codes::codes;
use labyrinth_rules::campaign::{Area, AreaSpec, Campaign, CampaignSpec};
use labyrinth_rules::carve::Algorithm;
use labyrinth_rules::run::Assists;
use labyrinth_rules::section::Section;
use labyrinth_rules::seed::Dice;
use pattern::Pattern;

/// Long enough that nobody loses the practice's clue while learning what Hold does.
const PRACTICE_CLUE_S: f32 = 180.0;

/// What the designer asks for.
pub struct Brief<'a> {
    pub players: usize,
    pub seed: u64,
    pub compare: Compare,
    pub primary: Primary,
    pub margin: f64,
    /// Its areas are used as far as they suit, and generated ones make up the rest.
    pub own: Option<&'a Campaign>,
    /// For the generated areas, easiest first.
    pub terminals: &'a [TerminalSpec],
}

pub struct Prepared {
    pub study: Study,
    /// What the designer should know about the choice of areas.
    pub remarks: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum PrepareError {
    #[error("it has no plain or quest area with a clue to the way or the plates")]
    NoUsableArea,
    #[error("there is no terminal to use")]
    NoTerminal,
    #[error("no fitting area could be generated; try another seed")]
    NothingGenerated,
    #[error("{}", .0.message)]
    Unsound(Problem),
}

/// An area with what it is matched on.
#[derive(Clone)]
struct Candidate {
    spec: AreaSpec,
    section: Arc<Section>,
    steps: usize,
    junctions: usize,
}

pub fn prepare(brief: &Brief) -> Result<Prepared, PrepareError> {
    let mut dice = Dice::seed_from_u64(brief.seed);
    let mut remarks = Vec::new();
    let mut own = match brief.own {
        Some(campaign) => usable_areas(campaign, &mut remarks)?,
        None => Vec::new(),
    };
    let mut pairs = Vec::new();
    while pairs.len() < BLOCK_AREAS {
        let level = pairs.len() + 1;
        let pair = if own.len() > BLOCK_AREAS - pairs.len() {
            take_closest(&mut own, |_| 0.0)
        } else if let Some(area) = own.pop() {
            remarks.push(format!(
                "\"{}\" is paired with a generated area.",
                area.spec.name
            ));
            with_twin(area, &mut dice)
        } else {
            let (pattern, junctions) = Pattern::of_level(level, brief.terminals)?;
            let off_target = |area: &Candidate| area.junctions.abs_diff(junctions) as f64 / 20.0;
            take_closest(&mut pattern.draw(&mut dice), off_target).map(with_one_clue_time)
        };
        pairs.push(pair.ok_or(PrepareError::NothingGenerated)?);
    }
    remarks.extend(
        own.iter()
            .map(|area| format!("\"{}\" is left out: others match better.", area.spec.name)),
    );
    remarks.extend(
        pairs
            .iter()
            .filter(|[a, b]| a.mismatch(b) > 0.5)
            .map(|[a, b]| {
                format!(
                    "\"{}\" is a poor match for \"{}\", which will widen the interval.",
                    a.spec.name, b.spec.name
                )
            }),
    );
    pairs.sort_by_key(|[a, b]| a.steps + b.steps);

    let mut areas = vec![practice(brief.terminals, &mut dice)?];
    for side in 0..2 {
        // The longer route of each pair goes to the two sets by turns.
        areas.extend(pairs.iter_mut().enumerate().map(|(at, pair)| {
            pair.sort_by_key(|area| area.steps);
            pair[(side + at) % 2].spec.clone()
        }));
    }
    name_generated(&mut areas);
    let spec = StudySpec {
        version: FORMAT_VERSION,
        compare: brief.compare,
        primary: brief.primary,
        margin: brief.margin,
        assists: Assists::default(),
        consent: None,
        questions: Vec::new(),
        completion_code: None,
        completion_url: None,
        codes: codes(brief.players, &mut dice),
        campaign: CampaignSpec {
            title: "A study of memory".to_owned(),
            ending: "That was the last area. Thank you.".to_owned(),
            ..CampaignSpec::generated(0, areas)
        },
    };
    let study = Study::build(spec)
        .map_err(|mut problems| PrepareError::Unsound(problems.swap_remove(0)))?;
    Ok(Prepared { study, remarks })
}

fn usable_areas(
    campaign: &Campaign,
    remarks: &mut Vec<String>,
) -> Result<Vec<Candidate>, PrepareError> {
    let specs = campaign.spec().map_or(&[][..], |spec| &spec.areas);
    let mut usable = Vec::new();
    for (spec, area) in specs.iter().zip(&campaign.areas) {
        match Candidate::of_own(spec, area) {
            Ok(candidate) => usable.push(candidate),
            Err(why) => remarks.push(format!("\"{}\" is left out: {why}.", area.name)),
        }
    }
    match usable.is_empty() {
        true => Err(PrepareError::NoUsableArea),
        false => Ok(usable),
    }
}

impl Candidate {
    fn of_own(spec: &AreaSpec, area: &Area) -> Result<Self, &'static str> {
        let section = area.section.as_ref().filter(|section| is_scored(section));
        let section = Arc::clone(section.ok_or("its pursuers force detours")?);
        if !area
            .clues
            .iter()
            .any(|clue| clue.tells_the_way() || clue.tells_the_plates())
        {
            return Err("its clue has nothing to remember");
        }
        let (steps, junctions) = route_facts(&section).ok_or("its chute cannot be reached")?;
        let clue_time_s = Some(area.clue_time.seconds().clamp(1.0, 600.0));
        Ok(Self {
            spec: AreaSpec {
                clue_time_s,
                // Places that differ would be one more thing that differs between the conditions.
                court: None,
                // Fetching it would count as a wrong turn.
                keepsake: None,
                hold: None,
                clue_rule: None,
                ..spec.clone()
            },
            section,
            steps,
            junctions,
        })
    }

    /// Zero for a perfect match. A fifth more steps, or a fifth more junctions, adds about 0.2.
    fn mismatch(&self, other: &Self) -> f64 {
        let apart = |a: usize, b: usize| 2.0 * a.abs_diff(b) as f64 / (a + b).max(1) as f64;
        let has_plates = |area: &Self| area.section.plates.is_some();
        let unlike = has_plates(self) != has_plates(other)
            || self.section.mode.kind() != other.section.mode.kind();
        apart(self.steps, other.steps)
            + apart(self.junctions, other.junctions)
            + if unlike { 0.3 } else { 0.0 }
    }
}

/// Removes the two that match best, counting `penalty` against each.
fn take_closest(
    pool: &mut Vec<Candidate>,
    penalty: impl Fn(&Candidate) -> f64,
) -> Option<[Candidate; 2]> {
    let cost = |&(a, b): &(usize, usize)| {
        pool[a].mismatch(&pool[b]) + penalty(&pool[a]) + penalty(&pool[b])
    };
    let pairs = (0..pool.len()).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
    let (later, earlier) = pairs.min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    Some([pool.remove(later), pool.remove(earlier)])
}

fn with_twin(area: Candidate, dice: &mut Dice) -> Option<[Candidate; 2]> {
    let drawn = Algorithm::ALL
        .into_iter()
        .flat_map(|algorithm| Pattern::like(&area, algorithm).draw(dice));
    let mut twin = drawn.min_by(|a, b| a.mismatch(&area).total_cmp(&b.mismatch(&area)))?;
    twin.spec.clue_time_s = area.spec.clue_time_s;
    Some([area, twin])
}

fn with_one_clue_time(mut pair: [Candidate; 2]) -> [Candidate; 2] {
    let longer = pair
        .iter()
        .filter_map(|area| area.spec.clue_time_s)
        .reduce(f32::max);
    pair.iter_mut()
        .for_each(|area| area.spec.clue_time_s = longer);
    pair
}

fn practice(terminals: &[TerminalSpec], dice: &mut Dice) -> Result<AreaSpec, PrepareError> {
    let drawn = Pattern::of_level(0, terminals)?.0.draw(dice);
    let easiest = drawn
        .into_iter()
        .min_by_key(|area| (area.junctions, area.steps));
    Ok(AreaSpec {
        name: "Practice".to_owned(),
        clue_time_s: Some(PRACTICE_CLUE_S),
        teaching: Some("It is the practice area.".to_owned()),
        ..easiest.ok_or(PrepareError::NothingGenerated)?.spec
    })
}

/// The names say nothing of set or order, which differ from player to player.
fn name_generated(areas: &mut [AreaSpec]) {
    let names = [
        "Practice",
        "Ash Walk",
        "Elm Walk",
        "Yew Walk",
        "Fern Walk",
        "Moss Walk",
        "Reed Walk",
    ];
    for (area, name) in areas
        .iter_mut()
        .zip(names)
        .filter(|(area, _)| area.name.is_empty())
    {
        name.clone_into(&mut area.name);
    }
}
