//! A measured run, with its place in a study.

use std::ops::Deref;
use std::path::Path;

use labyrinth_rules::campaign::ClueRule;
use labyrinth_rules::recording::Timed;
use labyrinth_terminals::Ticks;

use crate::measures::{Fingerprint, Playthrough};
use crate::study::{self, Compare, Enrolment, Question, Topic};

pub(super) struct ReportedRun {
    measured: Playthrough,
    pub enrolment: Option<Enrolment>,
    /// The same for all the runs of one version of a campaign or a study.
    pub content: Fingerprint,
    /// The file of each sitting, with the tick at which that begins.
    pub files: Vec<Timed<String>>,
    /// What the researcher leaves out, and why: an area, or else the whole run.
    pub left_out: Vec<(Option<usize>, String)>,
}

impl Deref for ReportedRun {
    type Target = Playthrough;

    fn deref(&self) -> &Playthrough {
        &self.measured
    }
}

impl ReportedRun {
    pub fn of(mut measured: Playthrough) -> Self {
        let enrolment = Enrolment::of_labels(&measured.identity.labels);
        // Outside a study, another clue rule makes another version of an area.
        for (id, area) in measured.areas.iter_mut().zip(&measured.campaign.areas) {
            if enrolment.is_none() && area.clue_rule != ClueRule::Timed {
                *id = Fingerprint::of(&(*id, area.clue_rule));
            }
        }
        let mut areas = measured.areas.clone();
        // A study deals the same areas in different orders.
        if enrolment.is_some() {
            areas.sort();
        }
        // Runs of one round differ only in how many of its areas had been made.
        if measured.campaign.round().is_some() {
            areas.truncate(1);
        }
        Self {
            measured,
            enrolment,
            content: Fingerprint::of(&areas),
            files: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// The study code, or else a name made from the run's random id.
    pub fn participant(&self) -> String {
        match &self.enrolment {
            Some(enrolment) => enrolment.code.clone(),
            None => format!("run-{}", self.identity.run_id),
        }
    }

    /// Its files, as the page and the tables name them.
    pub fn file_names(&self) -> String {
        let names = self.files.iter().map(|(_, file)| without_account(file));
        names.collect::<Vec<_>>().join(", ")
    }

    /// A name by which a reader can find it: its study code, or else its files.
    pub fn known_as(&self) -> String {
        match self.enrolment {
            Some(_) => self.participant(),
            None => self.file_names(),
        }
    }

    /// The researcher's reason to leave out an area of this run, or with none given, all of it.
    pub fn why_left_out(&self, area: Option<usize>) -> Option<&str> {
        let applies = |(own, _): &&(Option<usize>, String)| own.is_none() || *own == area;
        self.left_out.iter().find(applies).map(|(_, why)| &**why)
    }

    pub fn end(&self) -> Ticks {
        self.files.first().map_or(Ticks::ZERO, |(start, _)| *start) + self.length
    }

    /// The file that holds a tick, and the run's time a little before it.
    pub fn moment_before(&self, tick: Ticks) -> Option<(&str, f64)> {
        const LEAD: Ticks = Ticks::from_seconds(3.0);
        let (start, file) = self
            .files
            .iter()
            .rfind(|(start, _)| *start < tick)
            .or(self.files.first())?;
        Some((
            file,
            (f64::from((tick - LEAD).max(*start).seconds()) * 10.0).ceil() / 10.0,
        ))
    }

    pub fn questions(&self) -> Vec<Question> {
        self.enrolment
            .iter()
            .flat_map(|enrolment| Question::all_of(&enrolment.plan))
            .collect()
    }

    /// Outside a study, that is Hold.
    pub fn compare(&self) -> Compare {
        self.enrolment
            .as_ref()
            .map(|enrolment| enrolment.plan.compare)
            .unwrap_or_default()
    }

    pub fn is_aided(&self, area: usize) -> bool {
        self.compare().is_aided(&self.campaign.areas[area])
    }

    /// In a study: the answer, from 1 to 5, about the aided block or the other.
    pub fn rating(&self, topic: fn(usize) -> Topic, aided: bool) -> Option<f64> {
        let aided_first = self.enrolment.as_ref()?.group.aided_first;
        let block = if aided == aided_first { 1 } else { 2 };
        let rating = self.answers.get(&topic(block).key())?.parse::<u8>().ok();
        rating
            .filter(|rating| (1..=5).contains(rating))
            .map(f64::from)
    }

    /// In a study: 0 for the practice, then 1 or 2.
    pub fn block_of(&self, area: usize) -> Option<usize> {
        self.enrolment.as_ref().map(|_| study::block_of(area))
    }
}

/// A report may be passed on, and a full path may hold the name of an account. So of a full path
/// only the file's own name is kept.
pub(super) fn without_account(file: &str) -> &str {
    let path = Path::new(file);
    let name = path.file_name().filter(|_| path.has_root());
    name.and_then(|name| name.to_str()).unwrap_or(file)
}
