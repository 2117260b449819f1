//! Generates the areas that a study's pairs are chosen from.

use std::sync::Arc;

use labyrinth_terminals::TerminalSpec;
use rand::RngExt;

use super::{Candidate, PrepareError};
use crate::measures::route_facts;
use labyrinth_rules::campaign::{AreaSpec, Part};
use labyrinth_rules::carve::Algorithm;
use labyrinth_rules::clue::{self, Clue, ClueSpec};
use labyrinth_rules::layout::Theme;
use labyrinth_rules::modes::SectionOptions;
use labyrinth_rules::section::{
    Furnishing, PlateDoor, PlateOptions, SectionSpec, furnish, generate,
};
use labyrinth_rules::seed::{Dice, Seed};

/// The sections that are generated for each pair to be chosen from.
const CANDIDATES: usize = 60;

/// A match is drawn no larger than this, in cells. No clue to more could be remembered.
const MOST_CELLS: i32 = 30;

/// A kind of area to generate.
pub(super) struct Pattern {
    options: SectionOptions,
    plates: Option<PlateOptions>,
    clues: Vec<ClueSpec>,
    theme: Theme,
    terminal: Part<TerminalSpec>,
}

impl Pattern {
    /// The practice is level 0. Gives the junctions to aim for too: easy areas say little.
    pub fn of_level(
        level: usize,
        terminals: &[TerminalSpec],
    ) -> Result<(Self, usize), PrepareError> {
        let four_plates = Some(PlateOptions {
            count: 4,
            door: PlateDoor::BeforeChute,
        });
        let (algorithm, cells, junctions) = match level {
            0 => (Algorithm::Division, 5, 3),
            1 => (Algorithm::Division, 9, 7),
            2 => (Algorithm::Backtracker, 11, 7),
            _ => (Algorithm::Prim, 10, 10),
        };
        let (clues, plates, theme) = match level {
            0 | 1 => (vec![ClueSpec::Map], None, Theme::Courts),
            2 => (vec![ClueSpec::Directions], None, Theme::Courts),
            _ => (
                vec![ClueSpec::Map, ClueSpec::Plates],
                four_plates,
                Theme::Cloisters,
            ),
        };
        let terminal = terminals
            .get(level)
            .or(terminals.last())
            .ok_or(PrepareError::NoTerminal)?;
        let options = SectionOptions {
            width: cells,
            height: cells,
            algorithm,
            ..SectionOptions::default()
        };
        Ok((
            Self {
                options,
                plates,
                clues,
                theme,
                terminal: Part::Inline(terminal.clone()),
            },
            junctions,
        ))
    }

    pub fn like(area: &Candidate, algorithm: Algorithm) -> Self {
        let section = &area.section;
        let cells = |squares: i32| (squares / 2).clamp(5, MOST_CELLS) as u32;
        let options = SectionOptions {
            mode_options: section.mode.options(),
            width: cells(section.grid.columns()),
            height: cells(section.grid.rows()),
            algorithm,
            ..SectionOptions::new(section.mode.kind())
        };
        let to_chute = section
            .chute
            .and_then(|chute| section.walk_to(chute.square));
        let plates = section.plates.as_ref().map(|plates| PlateOptions {
            count: plates.order.len().clamp(2, 9),
            door: match to_chute.is_some_and(|walk| walk.squares.contains(&plates.door)) {
                true => PlateDoor::BeforeChute,
                false => PlateDoor::AfterChute,
            },
        });
        let computed = area.spec.clues.iter().filter_map(|clue| match clue {
            ClueSpec::Lore(_) => None,
            ClueSpec::Words(_) => Some(ClueSpec::Directions),
            ClueSpec::Riddle { .. } => Some(ClueSpec::Plates),
            other => Some(other.clone()),
        });
        let (theme, terminal) = (area.spec.theme, area.spec.terminal.clone());
        Self {
            options,
            plates,
            clues: computed.collect(),
            theme,
            terminal,
        }
    }

    pub fn draw(&self, dice: &mut Dice) -> Vec<Candidate> {
        (0..CANDIDATES)
            .filter_map(|_| self.draw_one(dice.random::<u32>().into()))
            .collect()
    }

    fn draw_one(&self, seed: u64) -> Option<Candidate> {
        let bare = generate(&self.options, &Seed::from(seed)).ok()?;
        let section = Arc::new(
            furnish(
                &bare,
                &Furnishing {
                    plates: self.plates,
                    landmarks: 6,
                },
                seed,
            )
            .ok()?,
        );
        let (steps, junctions) = route_facts(&section)?;
        let clues = self.clues.iter().map(|clue| Clue::of(clue, &section).ok());
        let clue_time = clue::time_for(&clues.collect::<Option<Vec<_>>>()?, &section);
        let spec = AreaSpec {
            name: String::new(),
            theme: self.theme,
            inscription: String::new(),
            court: None,
            terminal: self.terminal.clone(),
            section: Part::Inline(SectionSpec::of(&section)),
            clues: self.clues.clone(),
            keepsake: None,
            clue_time_s: Some(clue_time.seconds()),
            hold: None,
            clue_rule: None,
            teaching: None,
        };
        Some(Candidate {
            spec,
            section,
            steps,
            junctions,
        })
    }
}
