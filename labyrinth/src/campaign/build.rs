//! Builds a playable campaign from its typed form.

use std::sync::Arc;

use labyrinth_terminals::{TerminalSpec, Ticks};
use labyrinth_text::path;
use labyrinth_text::{Path, Problem};

use super::{
    Area, AreaSpec, Campaign, CampaignSpec, ClueRule, Content, ContentError, FORMAT_VERSION, Part,
};
use crate::clue::{self, Clue, ClueSpec};
use crate::court::{Court, CourtSpec};
use crate::floor::Fault;
use crate::layout::{Layout, Plot, Theme};
use crate::modes::Ground;
use crate::section::{Section, SectionSpec};

pub const MAX_AREAS: usize = 200;

/// The most squares in all of a campaign's sections: two of the largest.
pub(super) const MAX_SQUARES: usize = 2 << 20;

/// With this many problems found, later areas are not looked at: a faulty one costs as much to
/// build as a sound one, and counts towards no other limit.
pub(super) const ENOUGH_PROBLEMS: usize = 20;

const MAX_NAME_CHARACTERS: usize = 60;
const MAX_TEXT_CHARACTERS: usize = 1000;
const MAX_CLUES: usize = 6;
const MAX_RIDDLE_LINES: usize = 12;
const CLUE_TIMES_S: std::ops::RangeInclusive<f32> = 1.0..=600.0;

impl Campaign {
    /// Builds a campaign that names no file, or lists everything that is wrong with it.
    pub fn build(spec: CampaignSpec) -> Result<Self, Vec<Problem>> {
        let mut problems = spec.problems();
        let (mut areas, mut squares) = (Vec::new(), 0);
        for (index, area) in spec.areas.iter().enumerate().take(MAX_AREAS) {
            let at = path!["areas", index];
            match area.build(&spec) {
                Ok(area) => {
                    squares += area
                        .section
                        .as_deref()
                        .map_or(0, |section| section.grid.area());
                    areas.push(area);
                }
                Err(found) => problems.extend(found.into_iter().map(|problem| problem.within(&at))),
            }
            if squares > MAX_SQUARES {
                problems.push(too_many_squares(at));
            }
            if squares > MAX_SQUARES || problems.len() >= ENOUGH_PROBLEMS {
                break;
            }
        }
        let home = (spec.home.as_ref())
            .and_then(|part| build_part(part, "home", &mut problems, CourtSpec::build_home));
        if !problems.is_empty() {
            return Err(problems);
        }
        Ok(Self {
            opening: spec.opening.clone(),
            ending: spec.ending.clone(),
            ..Self::of_areas(spec.title.clone(), areas, home, Content::Campaign(spec))
        })
    }

    /// A terminal played alone. Solving it ends the run.
    pub fn of_terminal(spec: TerminalSpec) -> Result<Self, Vec<Problem>> {
        let name = if spec.name.is_empty() {
            "A terminal"
        } else {
            &spec.name
        };
        let area = Area {
            maze: Some(Arc::new(spec.build()?)),
            ..Area::bare(name, Theme::Courts)
        };
        Ok(Self::of_areas(
            area.name.clone(),
            vec![area],
            None,
            Content::Terminal(spec),
        ))
    }

    /// A section played alone, in the theme that suits its mode.
    pub fn of_section(section: Section) -> Self {
        let profile = section.mode.profile();
        let (name, theme) = (
            profile.title,
            match profile.ground {
                Ground::Corridors if profile.pursued || profile.toured => Theme::Cloisters,
                Ground::Corridors => Theme::Courts,
                Ground::Cave => Theme::Caves,
                Ground::Board => Theme::Clockwork,
            },
        );
        let content = Content::Section(SectionSpec::of(&section));
        let area = Area {
            section: Some(Arc::new(section)),
            ..Area::bare(name, theme)
        };
        Self::of_areas(name.to_owned(), vec![area], None, content)
    }

    /// Builds the content of a save or a recording, or says what is first wrong with it.
    pub fn of_stored(content: Content) -> Result<Self, ContentError> {
        let built = match content {
            Content::Campaign(spec) => Self::build(spec),
            Content::Terminal(spec) => Self::of_terminal(spec),
            Content::Section(spec) => spec.build().map(Self::of_section),
            Content::Court(spec) => Self::of_court(spec),
        };
        built.map_err(ContentError::Faulty)
    }

    pub(super) fn plots(areas: &[Area]) -> Vec<Plot<'_>> {
        let plots = areas.iter().map(|area| Plot {
            theme: area.theme,
            terminal: area.maze.is_some(),
            court: area.court.as_deref(),
            section: area.section.as_deref(),
            scenery: area.scenery.as_ref(),
            keepsake: area.keepsake.as_ref().map(|keepsake| keepsake.at),
        });
        plots.collect()
    }

    fn of_areas(title: String, areas: Vec<Area>, home: Option<Court>, content: Content) -> Self {
        let layout = Layout::of(&Self::plots(&areas), home.as_ref());
        Self {
            title,
            opening: String::new(),
            ending: String::new(),
            areas,
            home: home.map(Arc::new),
            layout,
            content,
            round: None,
        }
    }
}

impl Area {
    pub(super) fn bare(name: &str, theme: Theme) -> Self {
        Self {
            name: name.to_owned(),
            theme,
            inscription: String::new(),
            maze: None,
            section: None,
            court: None,
            scenery: None,
            keepsake: None,
            clues: Vec::new(),
            clue_time: Ticks::ZERO,
            hold: false,
            clue_rule: ClueRule::Timed,
            teaching: false,
        }
    }
}

impl CampaignSpec {
    /// What is wrong outside the areas.
    fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if !(1..=FORMAT_VERSION).contains(&self.version) {
            let message = format!(
                "there is no campaign format {}; this release reads up to {FORMAT_VERSION}",
                self.version
            );
            problems.push(Problem::new(path!["version"], message));
        }
        if !(1..=MAX_AREAS).contains(&self.areas.len()) {
            let message = format!(
                "a campaign has 1 to {MAX_AREAS} areas, and this one has {}",
                self.areas.len()
            );
            problems.push(Problem::new(path!["areas"], message));
        }
        for (field, text, limit) in [
            ("title", &self.title, MAX_NAME_CHARACTERS),
            ("opening", &self.opening, MAX_TEXT_CHARACTERS),
            ("ending", &self.ending, MAX_TEXT_CHARACTERS),
        ] {
            problems.extend(text_problem(path![field], text, limit));
        }
        problems
    }
}

impl AreaSpec {
    fn build(&self, campaign: &CampaignSpec) -> Result<Area, Vec<Problem>> {
        let mut problems = self.problems();
        let maze = build_part(
            &self.terminal,
            "terminal",
            &mut problems,
            TerminalSpec::build,
        );
        let section = build_part(&self.section, "section", &mut problems, |spec| {
            let section = spec.build()?;
            match misfits(&section) {
                faults if faults.is_empty() => Ok(section),
                faults => Err(faults.into_iter().map(SectionSpec::place).collect()),
            }
        });
        let court = self.court.as_ref().and_then(|part| {
            build_part(part, "court", &mut problems, |spec| {
                Ok((spec.build()?, spec.scenery_for(section.as_ref())?))
            })
        });
        let (court, scenery) = court.unzip();
        let mut clues = Vec::new();
        for (index, spec) in self.clues.iter().enumerate().take(MAX_CLUES) {
            match section.as_ref().map(|section| Clue::of(spec, section)) {
                Some(Ok(clue)) => clues.push(clue),
                Some(Err(why)) => {
                    problems.push(Problem::new(path!["clues", index], why.to_string()))
                }
                None => {}
            }
        }
        let (Some(maze), Some(section), true) = (maze, section, problems.is_empty()) else {
            return Err(problems);
        };
        let teaching_terminal = self
            .terminal
            .inline()
            .is_some_and(|spec| spec.teaching.is_some());
        Ok(Area {
            inscription: self.inscription.clone(),
            clue_time: self
                .clue_time_s
                .map_or_else(|| clue::time_for(&clues, &section), Ticks::from_seconds),
            maze: Some(Arc::new(maze)),
            section: Some(Arc::new(section)),
            court: court.map(Arc::new),
            scenery: scenery.flatten().map(Arc::new),
            keepsake: self.keepsake.clone(),
            clues,
            hold: self.hold.unwrap_or(campaign.hold),
            clue_rule: self.clue_rule.unwrap_or(campaign.clue_rule),
            teaching: teaching_terminal || self.teaching.is_some(),
            ..Area::bare(&self.name, self.theme)
        })
    }

    /// What is wrong outside the terminal and the section.
    fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        problems.extend(text_problem(path!["name"], &self.name, MAX_NAME_CHARACTERS));
        problems.extend(text_problem(
            path!["inscription"],
            &self.inscription,
            MAX_TEXT_CHARACTERS,
        ));
        if let Some(keepsake) = &self.keepsake {
            let texts = [
                ("name", &keepsake.name, MAX_NAME_CHARACTERS),
                ("line", &keepsake.line, MAX_TEXT_CHARACTERS),
                ("prop", &keepsake.prop.0, MAX_NAME_CHARACTERS),
            ];
            for (field, text, limit) in texts {
                problems.extend(text_problem(path!["keepsake", field], text, limit));
            }
        }
        if let Some(seconds) = self
            .clue_time_s
            .filter(|seconds| !CLUE_TIMES_S.contains(seconds))
        {
            let (least, most) = CLUE_TIMES_S.into_inner();
            let message = format!("`clue_time_s` is {seconds}; it must be from {least} to {most}");
            problems.push(Problem::new(path!["clue_time_s"], message));
        }
        if self.clues.len() > MAX_CLUES {
            let message = format!("a panel holds at most {MAX_CLUES} clues");
            problems.push(Problem::new(path!["clues", MAX_CLUES], message));
        }
        for (index, clue) in self.clues.iter().enumerate().take(MAX_CLUES) {
            let texts = match clue {
                ClueSpec::Words(text) | ClueSpec::Lore(text) => std::slice::from_ref(text),
                ClueSpec::Riddle { lines, .. } => lines.as_slice(),
                _ => continue,
            };
            let at = path!["clues", index];
            if !(1..=MAX_RIDDLE_LINES).contains(&texts.len()) {
                problems.push(Problem::new(
                    at.clone(),
                    format!("a riddle has 1 to {MAX_RIDDLE_LINES} lines"),
                ));
            }
            problems.extend(
                texts
                    .iter()
                    .find_map(|text| text_problem(at.clone(), text, MAX_TEXT_CHARACTERS)),
            );
        }
        problems
    }
}

fn build_part<Spec, Built>(
    part: &Part<Spec>,
    field: &'static str,
    problems: &mut Vec<Problem>,
    build: impl Fn(&Spec) -> Result<Built, Vec<Problem>>,
) -> Option<Built> {
    let built = match part {
        Part::Inline(spec) => build(spec),
        Part::File(name) => Err(vec![Problem::new(
            path![],
            format!("`{name}` has not been read"),
        )]),
    };
    built
        .map_err(|found| problems.extend(found.into_iter().map(|p| p.within(&path![field]))))
        .ok()
}

/// Why a section cannot be joined to the courts before and after it.
pub(super) fn misfits(section: &Section) -> Vec<Fault> {
    let mut faults = section.misplaced_ends();
    if section.chute.is_none() {
        faults.push(Fault::whole(
            "in a campaign a section needs a chute for the Ball Key",
        ));
    }
    faults
}

pub(super) fn too_many_squares(area: Path) -> Problem {
    Problem::new(
        area,
        format!("with this area the sections pass the limit of {MAX_SQUARES} squares in all"),
    )
}

fn text_problem(at: Path, text: &str, limit: usize) -> Option<Problem> {
    let length = text.chars().count();
    let message = match text.chars().find(|c| c.is_control() && !c.is_whitespace()) {
        Some(control) => format!("this text holds the control character {control:?}"),
        None if length > limit => {
            format!("this text has {length} characters; the limit is {limit}")
        }
        None => return None,
    };
    Some(Problem::new(at, message))
}
