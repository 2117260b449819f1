//! Counts the characters of a drawing, to catch one that its author meant as something else.

use std::collections::BTreeMap;

use labyrinth_text::Problem;

use super::spec::path_of;
use super::{Legend, MAX_ERRORS};
use crate::floor::Mark;
use crate::grid::Square;
use crate::modes::ModeKind;

/// An entrance and an exit make two gaps in the outer wall. A character that stands there more
/// often than that is likely to be the wall itself.
const GAPS_IN_OUTER_WALL: usize = 2;

/// How one character is used.
struct Use {
    character: char,
    first: Square,
    count: usize,
    in_outer_wall: usize,
}

impl Use {
    fn looks_like_wall(&self) -> bool {
        self.in_outer_wall > GAPS_IN_OUTER_WALL
    }

    fn problem(&self, finding: &str) -> Problem {
        let times = match self.count {
            1 => "once".to_owned(),
            count => format!("{count} times"),
        };
        let message = format!("{:?} is drawn {times} and {finding}", self.character);
        Problem::new(path_of(self.first), message)
    }
}

pub(super) struct Census<'a> {
    /// In the order in which they first appear.
    uses: Vec<Use>,
    legend: &'a Legend,
    mode: ModeKind,
}

impl<'a> Census<'a> {
    pub fn of(rows: &[String], legend: &'a Legend, mode: ModeKind) -> Self {
        let mut uses: Vec<Use> = Vec::new();
        let mut places = BTreeMap::new();
        for (text, row) in rows.iter().zip(0..) {
            let last = text.chars().count() as i32 - 1;
            let is_outer_row = row == 0 || row as usize == rows.len() - 1;
            for (character, column) in text.chars().zip(0..) {
                let place = *places.entry(character).or_insert_with(|| {
                    uses.push(Use {
                        character,
                        first: Square::new(column, row),
                        count: 0,
                        in_outer_wall: 0,
                    });
                    uses.len() - 1
                });
                uses[place].count += 1;
                uses[place].in_outer_wall +=
                    usize::from(is_outer_row || column == 0 || column == last);
            }
        }
        Self { uses, legend, mode }
    }

    fn marks(&self, used: &Use) -> impl Iterator<Item = Mark> + use<'a> {
        self.legend
            .meaning(used.character)
            .into_iter()
            .flatten()
            .copied()
    }

    fn has(&self, wanted: Mark) -> bool {
        (self.uses.iter()).any(|used| self.marks(used).any(|mark| mark == wanted))
    }

    /// A thing that this character shows, and that counts only in another mode.
    fn idle(&self, used: &Use) -> Option<(Mark, ModeKind)> {
        (self.marks(used)).find_map(|mark| {
            Some((
                mark,
                ModeKind::of_mark(mark).filter(|&mode| mode != self.mode)?,
            ))
        })
    }

    /// The characters that mean nothing, or that cannot mean what they usually do.
    pub fn errors(&self) -> Vec<Problem> {
        let mut missing_ends =
            ([Mark::Entrance, Mark::Exit].into_iter()).filter(|&end| !self.has(end));
        let mut errors = Vec::new();
        for used in &self.uses {
            let mark = self.marks(used).next();
            let is_single = matches!(
                mark,
                Some(Mark::Entrance | Mark::Exit | Mark::Chute(_) | Mark::PlateDoor)
            );
            let is_idle = self.idle(used).is_some();
            let likely = match mark {
                _ if self.legend.lists(used.character) => continue,
                Some(_) if !is_single && !is_idle => continue,
                _ if used.looks_like_wall() => Mark::Wall,
                Some(_) if is_single => continue,
                _ if used.count == 1
                    && let Some(end) = missing_ends.next() =>
                {
                    end
                }
                Some(_) => continue,
                None => Mark::Floor,
            };
            let finding = match mark {
                None => "means nothing here".to_owned(),
                Some(mark) if is_idle => format!("means {mark}, which this mode does not have"),
                Some(mark) => format!("means {mark}, of which a section has only one"),
            };
            let advice = self.legend.advice(used.character, likely);
            errors.push(used.problem(&format!("{finding}; {advice}")));
            if errors.len() == MAX_ERRORS {
                break;
            }
        }
        errors
    }

    /// The characters that are read as floor, though they were perhaps not meant as floor.
    pub fn warnings(&self) -> Vec<Problem> {
        let has_walls = self.has(Mark::Wall);
        let warning = |used: &Use| {
            let mut finding = match (self.idle(used), self.marks(used).next()?) {
                (Some((mark, mode)), _) => format!(
                    "means {mark}, which counts only with `mode: {mode:?}`, so here it is floor"
                ),
                _ if has_walls || !used.looks_like_wall() => return None,
                _ if self.legend.lists(used.character) => return None,
                (None, mark) => format!("means {mark}, so this maze has no walls"),
            };
            if used.count > 1 && !self.legend.lists(used.character) {
                finding += &format!("; {}", self.legend.advice(used.character, Mark::Wall));
            }
            Some(used.problem(&finding))
        };
        self.uses
            .iter()
            .filter_map(warning)
            .take(MAX_ERRORS)
            .collect()
    }
}
