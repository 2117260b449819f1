//! The quickest time through each terminal and campaign, and the file that keeps them.

use labyrinth_terminals::{TerminalSpec, Ticks};
use labyrinth_text::{Diagnostic, Source};
use serde::{Deserialize, Serialize};

use crate::campaign::{Campaign, Content};
use crate::save::RunId;

/// The oldest go first. An author who plays each draft of a maze makes many.
const MOST_COURSES: usize = 2000;
const MOST_ASSISTED_RUNS: usize = 100;

/// A time set with help never displaces one set without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Unassisted,
    Assisted,
}

/// What a time was set on. It is told by its walls, so new words keep a time and a new wall does not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Course(String);

impl Course {
    /// The same in a campaign as when the terminal is played alone.
    pub fn terminal(campaign: &Campaign, area: usize) -> Option<Self> {
        let spec = match campaign.content() {
            Content::Terminal(spec) => spec,
            _ => campaign.spec()?.areas.get(area)?.terminal.inline()?,
        };
        Some(Self::of_terminal(spec))
    }

    pub fn of_terminal(spec: &TerminalSpec) -> Self {
        Self::named("terminal", &walls_of(spec))
    }

    /// `None` for a terminal or a section played alone.
    pub fn campaign(campaign: &Campaign) -> Option<Self> {
        let mut walls = Vec::new();
        for (area, built) in campaign.spec()?.areas.iter().zip(&campaign.areas) {
            let section = area.section.inline()?;
            walls.extend(walls_of(area.terminal.inline()?));
            walls.extend(section.typed_rows().join("\n").bytes());
            // A court adds its walk, so a new outline makes a new course and new scenery does not.
            for square in built.court.iter().flat_map(|court| court.walk_through()) {
                walls.extend([square.column as u8, square.row as u8]);
            }
        }
        Some(Self::named("campaign", &walls))
    }

    fn named(kind: &str, walls: &[u8]) -> Self {
        Self(format!("{kind}-{:08x}", crc32fast::hash(walls)))
    }
}

fn walls_of(spec: &TerminalSpec) -> Vec<u8> {
    let rings: Vec<_> = (spec.rings.iter())
        .map(|ring| (&ring.gaps, &ring.walls))
        .collect();
    postcard::to_stdvec(&(rings, spec.exit, spec.start_angle_deg, &spec.hazards))
        .expect("numbers can always be written")
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    course: Course,
    ticks: Option<u32>,
    assisted_ticks: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BestTimes {
    entries: Vec<Entry>,
    /// Kept here because a run may be finished days after its assist was switched off.
    assisted_runs: Vec<RunId>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "BestTimes", deny_unknown_fields)]
struct StoredTimes {
    version: u32,
    times: Vec<Entry>,
    assisted_runs: Vec<RunId>,
}

impl BestTimes {
    pub const VERSION: u32 = 1;

    pub fn best(&self, course: &Course, help: Help) -> Option<Ticks> {
        let entry = self.entries.iter().find(|entry| entry.course == *course)?;
        match help {
            Help::Unassisted => entry.ticks.map(Ticks),
            Help::Assisted => entry.assisted_ticks.map(Ticks),
        }
    }

    /// Keeps `time` if it is the best of its kind, and gives the best before it.
    pub fn enter(&mut self, course: &Course, help: Help, time: Ticks) -> Option<Ticks> {
        let before = self.best(course, help);
        if before.is_some_and(|best| best <= time) {
            return before;
        }
        let old = (self.entries.extract_if(.., |entry| entry.course == *course)).last();
        let mut entry = old.unwrap_or_else(|| Entry {
            course: course.clone(),
            ticks: None,
            assisted_ticks: None,
        });
        match help {
            Help::Unassisted => entry.ticks = Some(time.0),
            Help::Assisted => entry.assisted_ticks = Some(time.0),
        }
        push_within(&mut self.entries, entry, MOST_COURSES);
        before
    }

    pub fn help_of(&self, run: RunId) -> Help {
        match self.assisted_runs.contains(&run) {
            true => Help::Assisted,
            false => Help::Unassisted,
        }
    }

    pub fn mark_assisted(&mut self, run: RunId) {
        if self.help_of(run) == Help::Unassisted {
            push_within(&mut self.assisted_runs, run, MOST_ASSISTED_RUNS);
        }
    }

    pub fn read(source: &Source) -> Result<Self, Diagnostic> {
        let stored: StoredTimes = source.parse_versioned(Self::VERSION)?;
        Ok(Self {
            entries: stored.times,
            assisted_runs: stored.assisted_runs,
        })
    }

    pub fn to_ron(&self) -> String {
        let stored = StoredTimes {
            version: Self::VERSION,
            times: self.entries.clone(),
            assisted_runs: self.assisted_runs.clone(),
        };
        let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let text = ron::ser::to_string_pretty(&stored, layout)
            .expect("numbers and strings can always be written");
        format!("BestTimes{text}\n")
    }
}

fn push_within<T>(list: &mut Vec<T>, newest: T, most: usize) {
    list.push(newest);
    list.drain(..list.len().saturating_sub(most));
}
