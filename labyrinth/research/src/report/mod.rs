//! Turns recordings into one HTML page and CSV files.
//!
//! Runs are measured one at a time, and their long tables go straight to disk, so that memory does
//! not grow with the hours recorded.

mod choices;
mod codes;
mod cohort;
mod comparison;
mod decision;
mod exclude;
mod findings;
mod page;
mod playtest;
mod run;
mod tables;
#[cfg(test)]
mod tests;
mod versions;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use exclude::{Exclude, ExcludeError};
pub use findings::Finding;
pub use playtest::Playtest;
pub use tables::{EVENTS_FILE, TRAJECTORY_FILE};

use crate::measures::{Fingerprint, Playthrough, join};
use codes::{Codes, Standing};
use cohort::Cohort;
use labyrinth_rules::recording::{Header, Player, Recording};
use labyrinth_rules::save::RunId;
use labyrinth_terminals::fairness::{Progress, careful_time};
use playtest::ModelTimes;
use run::ReportedRun;

pub const PAGE_FILE: &str = "index.html";

/// Every file of a report, the page first.
pub const FILES: [&str; 9] = [
    PAGE_FILE,
    "runs.csv",
    "trials.csv",
    "decisions.csv",
    "attempts.csv",
    "answers.csv",
    "dictionary.csv",
    EVENTS_FILE,
    TRAJECTORY_FILE,
];

/// Whether a file that begins like this is a report's page, from this release or an earlier one.
pub fn is_page(start: &str) -> bool {
    start.contains(&format!(
        r#"<meta name="generator" content="{}">"#,
        page::GENERATOR
    )) || start.contains("<title>Labyrinth: is Hold worth having?</title>")
}

/// What the sittings of one run have in common. A run whose content is edited goes on as another,
/// and so does each round of the endless labyrinth.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunKey(Player, RunId, Fingerprint);

impl RunKey {
    pub fn of(header: &Header) -> Self {
        let identity = &header.identity;
        // A round gains areas from one sitting to the next.
        let played = match &header.round {
            Some(round) => Fingerprint::of(round),
            None => Fingerprint::of(&(&header.content, &identity.labels)),
        };
        Self(identity.player.clone(), identity.run_id, played)
    }
}

/// One run, measured.
pub struct Measured {
    run: ReportedRun,
    /// The recordings that were copies of another, or that a later sitting replaced.
    pub repeats: usize,
    /// Its rows of the two long tables.
    pub event_rows: Vec<u8>,
    pub trajectory_rows: Vec<u8>,
}

impl Measured {
    /// Measures the recordings of one [`RunKey`], if there are any. Each comes with its file's name.
    pub fn of(files: &[(String, Arc<Recording>)]) -> Option<Self> {
        let recordings = files
            .iter()
            .map(|(_, recording)| Arc::clone(recording))
            .collect();
        let sittings = Some(join(recordings)).filter(|sittings| !sittings.is_empty())?;
        let mut run = ReportedRun::of(Playthrough::of(&sittings));
        for sitting in &sittings {
            let file = files
                .iter()
                .find(|(_, one)| Arc::ptr_eq(one, &sitting.recording));
            run.files
                .extend(file.map(|(name, one)| (one.start_tick(), name.clone())));
        }
        Some(Self {
            repeats: files.len() - sittings.len(),
            event_rows: tables::event_rows(&run, &sittings),
            trajectory_rows: tables::trajectory_rows(&run, &sittings),
            run,
        })
    }

    /// The first lines of [`EVENTS_FILE`] and [`TRAJECTORY_FILE`].
    pub fn headings() -> [Vec<u8>; 2] {
        tables::long_headings()
    }
}

/// A file that was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// Its name, without the folders: the page may be passed on.
    pub name: String,
    pub cause: String,
}

#[derive(Default)]
pub struct Report {
    runs: Vec<ReportedRun>,
    repeats: usize,
    skipped: Vec<Skipped>,
    /// The names of the files that were used as far as their damage.
    damaged: Vec<String>,
    model_times: ModelTimes,
}

/// What the page says about one set of runs that may be pooled.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Summary {
    pub title: String,
    /// `human` or `bot`.
    pub source: &'static str,
    pub bot: Option<String>,
    pub runs: usize,
    /// `hold`, `memory` or `clue`.
    pub compare: &'static str,
    /// What the verdict says helps or hurts.
    pub aid: &'static str,
    pub players_compared: usize,
    pub verdict: &'static str,
    pub difference: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub p: Option<f64>,
    /// The same two, with the trips back to the terminal left out.
    pub verdict_without_returns: &'static str,
    pub difference_without_returns: Option<f64>,
    /// Why the verdict is "not enough data", where more players would not help or there are too few.
    pub why: Option<&'static str>,
    /// The trials that are missing from the comparison for that reason.
    pub cut_short: usize,
    pub verdict_with_cut_short_as_zero: &'static str,
    /// `keep`, `drop`, `undecided`, or `too-soon` for want of players.
    pub advice: &'static str,
    pub missing_codes: Vec<String>,
    pub repeated_codes: Vec<String>,
    pub restarted_codes: Vec<String>,
    /// Present unless the runs are a study's.
    #[serde(flatten)]
    pub playtest: Option<Playtest>,
}

/// Everything but the two long tables.
pub struct Written {
    /// Each file's name and content.
    pub files: Vec<(&'static str, Vec<u8>)>,
    pub summaries: Vec<Summary>,
}

impl Report {
    pub fn add(&mut self, measured: Measured) {
        self.repeats += measured.repeats;
        self.runs.push(measured.run);
    }

    pub fn skip(&mut self, skipped: Skipped) {
        self.skipped.push(skipped);
    }

    pub fn note_damaged(&mut self, name: String) {
        self.damaged.push(name);
    }

    /// Call once every run is added.
    pub fn exclude(&mut self, exclude: &Exclude) -> Result<(), ExcludeError> {
        exclude.apply(&mut self.runs)
    }

    /// Has the modelled player try each terminal that was played outside a study, so that the page
    /// can set its time beside the players'. It takes a second or so for each.
    pub fn time_the_model(&mut self) {
        let runs = self.runs.iter().filter(|run| run.enrolment.is_none());
        let played = runs.flat_map(|run| {
            run.attempts.iter().filter_map(|attempt| {
                Some((
                    run.areas[attempt.area],
                    run.campaign.areas[attempt.area].maze.as_ref()?,
                ))
            })
        });
        let mazes: BTreeMap<_, _> = played.collect();
        let times = mazes
            .into_iter()
            .filter_map(|(id, maze)| Some((id, careful_time(maze, &Progress::default()).ok()??)));
        self.model_times = times.collect();
    }

    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    pub fn repeats(&self) -> usize {
        self.repeats
    }

    pub fn write(&self) -> Written {
        let cohorts = Cohort::all(&self.runs);
        let mut files = vec![("index.html", page::html(self, &cohorts).into_bytes())];
        files.extend(tables::short_tables(&self.runs, &cohorts));
        Written {
            files,
            summaries: cohorts
                .iter()
                .map(|cohort| summary(cohort, &self.model_times))
                .collect(),
        }
    }
}

fn summary(cohort: &Cohort, model: &ModelTimes) -> Summary {
    let (comparison, estimate) = (&cohort.comparison, cohort.comparison.estimate);
    let codes = |wanted| {
        let codes = cohort
            .codes
            .iter()
            .flat_map(|codes: &Codes| codes.with(wanted));
        codes.map(str::to_owned).collect()
    };
    let (source, bot) = source_of(cohort.player());
    let decision = decision::Decision::of(cohort);
    Summary {
        title: cohort.title().to_owned(),
        source,
        bot: bot.map(str::to_owned),
        runs: cohort.runs.len(),
        compare: cohort.compare().name(),
        aid: cohort.compare().wording().aid,
        players_compared: comparison.players.len(),
        verdict: comparison.verdict(cohort.margin).name(),
        difference: estimate.map(|estimate| estimate.mean),
        interval: estimate.and_then(|estimate| estimate.interval),
        p: estimate.map(|estimate| estimate.p),
        verdict_without_returns: decision.evidence.verdict_without_returns.name(),
        difference_without_returns: decision
            .without_returns
            .estimate
            .map(|estimate| estimate.mean),
        why: comparison.obstacle(cohort.margin),
        cut_short: cohort.cut_short().iter().sum(),
        verdict_with_cut_short_as_zero: cohort
            .with_cut_short_as_zero()
            .verdict(cohort.margin)
            .name(),
        advice: decision.advice.name(),
        missing_codes: codes(Standing::Missing),
        repeated_codes: codes(Standing::Repeated),
        restarted_codes: codes(Standing::Restarted),
        playtest: (cohort.codes.is_none())
            .then(|| Playtest::of(&versions::areas_of(cohort), model)),
    }
}

fn source_of(player: &Player) -> (&'static str, Option<&str>) {
    match player {
        Player::Human => ("human", None),
        Player::Bot(name) => ("bot", Some(name)),
    }
}
