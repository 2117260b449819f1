//! What a sitting does only in the endless labyrinth: it takes in areas, and passes from round to round.

use std::path::{Path, PathBuf};

use labyrinth_rules::best_times::BestTimes;
use labyrinth_rules::campaign::AreaSpec;
use labyrinth_rules::recording::Player;
use labyrinth_rules::run::{Event, Input, Press, Run};
use labyrinth_rules::scores::{HighScore, HighScores};
use labyrinth_terminals::fairness::Status;

use super::{Record, Session};
use crate::jobs;
use crate::store::{BuildError, Builder, Haste, list};

impl Session {
    /// Has this builder make the areas, in place of the usual one.
    pub fn build_with(&mut self, builder: Builder) {
        self.builder = builder;
    }

    /// The area of the whole labyrinth that is being made, counted from 0.
    pub fn area_under_way(&self) -> Option<usize> {
        self.area_status().and(self.run.area_to_come())
    }

    pub(crate) fn area_status(&self) -> Option<Status> {
        self.builder.status()
    }

    /// Takes in the area under way, however long it takes, and begins the next if one is wanted.
    pub fn wait_for_area(&mut self) {
        let made = self.builder.wait();
        self.take_in(made, Haste::EveryCore);
    }

    pub(super) fn keep_ahead(&mut self) {
        let made = self.builder.take();
        self.take_in(made, Haste::Spare);
    }

    fn take_in(&mut self, made: Option<Result<AreaSpec, BuildError>>, haste: Haste) {
        if let Some(Err(why)) = made.map(|made| self.add_area(made?)) {
            // The same seed would fail in the same way again.
            self.builder.stop_before(0);
            self.notices
                .add(format!("The labyrinth can go no further: {why}."));
        }
        if let Some((round, area)) = self.run.campaign().round().zip(self.run.wanted_area()) {
            self.builder.order(round.seed.number(), area, haste);
        }
    }

    fn add_area(&mut self, area: AreaSpec) -> Result<(), BuildError> {
        self.record(|recorder, run| recorder.flush(run));
        self.run
            .add_area(area.clone())
            .map_err(BuildError::unsound)?;
        self.record(|recorder, run| recorder.add_area(run, &area));
        self.save_soon();
        Ok(())
    }

    /// An endless run has no ending to be scored at, so it is scored whenever it is left.
    pub(super) fn enter_endless_score(&self) {
        let (run, campaign) = (&self.run, self.run.campaign());
        let by_hand = self.identity.player == Player::Human;
        let Some(round) = campaign
            .round()
            .filter(|_| by_hand && run.areas_cleared() > 0)
        else {
            return;
        };
        let furthest = run.solved_areas().last().unwrap_or(0);
        let entry = HighScore {
            score: run.areas_cleared().into(),
            seconds: run.time_played().seconds() as u32,
            reached: format!("area {}", campaign.area_number(furthest)),
            seed: round.seed.as_str().to_owned(),
            unix_time: jobs::unix_time().as_secs(),
        };
        let times: BestTimes = self.home.read().unwrap_or_default();
        let table =
            HighScores::table_name(HighScores::ENDLESS, times.help_of(self.identity.run_id));
        let enter = |scores: &mut HighScores| scores.enter(&table, entry);
        self.home.amend(enter, |notice| self.notices.add(notice));
    }

    /// Goes on with the next round in a recording of its own, from the press that ended the last.
    pub(super) fn begin_round(&mut self, run: Run, events: &mut Vec<Event>) {
        self.finish_recording();
        self.run = run;
        let number = self
            .run
            .campaign()
            .round()
            .map_or(1, |round| round.number());
        self.start_recording(match &self.record {
            Record::To(path) => Record::To(of_round(path, number)),
            other => other.clone(),
        });
        let input = Input {
            press: Some(Press::PlaceKey(0)),
            ..Input::at(self.run.pose())
        };
        self.step(input, events);
        self.save_soon();
    }
}

impl Record {
    /// The files beside `path` that the later rounds of a run recorded there would replace.
    pub(crate) fn later_rounds_of(path: &Path) -> Vec<PathBuf> {
        let folder = Path::new(".").join(path).with_file_name("");
        let is_round = |found: &PathBuf| {
            let number = found
                .file_stem()?
                .to_str()?
                .rsplit('-')
                .next()?
                .parse()
                .ok()?;
            Some(of_round(path, number)).filter(|round| round.file_name() == found.file_name())
        };
        list(&folder)
            .unwrap_or_default()
            .iter()
            .filter_map(is_round)
            .collect()
    }
}

/// `run.labrec` becomes `run-round-2.labrec`.
fn of_round(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-round-{number}"));
    let mut path_of_round = path.with_file_name(name);
    path_of_round.add_extension(path.extension().unwrap_or_default());
    path_of_round
}
