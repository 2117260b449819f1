//! The CSV files. Each column is declared once, with its meaning, so the dictionary cannot drift.

mod answers;
mod cell;
mod decisions;
mod long;
mod runs;
mod trials;

pub use long::{EVENTS_FILE, TRAJECTORY_FILE};
pub(super) use long::{event_rows, long_headings, trajectory_rows};
pub(super) use runs::assists_text;

use super::cohort::Cohort;
use crate::report::run::ReportedRun;
use cell::Cell;

/// Which run, and which area of it, a row is about.
#[derive(Clone, Copy)]
struct Keys<'a> {
    run: &'a ReportedRun,
    area: Option<usize>,
    /// Whether the row belongs to that area's trial.
    in_trial: bool,
}

/// Takes one row's cells, each with its column's name and meaning.
struct Row<'a> {
    each: &'a mut dyn FnMut(&'static str, &'static str, Cell),
}

impl Row<'_> {
    fn add<'c>(&mut self, name: &'static str, meaning: &'static str, value: impl Into<Cell<'c>>) {
        (self.each)(name, meaning, value.into());
    }

    fn add_run(&mut self, run: Option<&ReportedRun>) {
        let participant = run.map(ReportedRun::participant);
        self.add(
            "participant",
            "The study code, or else a name made from the run's id.",
            participant.map(Cell::name),
        );
        let id = run.map(|run| run.identity.run_id.to_string());
        self.add(
            "run",
            "The run's random id, the same in all its sittings. One that could pass for a number has an apostrophe before it.", id.map(Cell::name),
        );
    }

    fn add_keys(&mut self, keys: Option<Keys>) {
        self.add_run(keys.map(|keys| keys.run));
        let at = keys.and_then(|keys| Some((keys.run, keys.area?)));
        let block = at.and_then(|(run, area)| run.block_of(area));
        self.add(
            "block",
            "In a study: 0 for the practice, then 1 or 2.",
            block,
        );
        let at_trial = at.filter(|_| keys.is_some_and(|keys| keys.in_trial));
        let trial =
            at_trial.and_then(|(run, area)| run.trials.iter().position(|trial| trial.area == area));
        self.add(
            "trial",
            "The trial's number in its run, from 1. Blank between trials.",
            trial.map(|at| at + 1),
        );
        self.add(
            "area",
            "The area's number in the order played, from 1.",
            at.map(|(_, area)| area + 1),
        );
    }
}

/// A kind of row. Asked for no row, `columns` still names every column.
trait Table: Sized {
    const FILE: &'static str;

    fn columns(row: &mut Row, of: Option<&Self>);

    fn described() -> Vec<(&'static str, &'static str)> {
        let mut columns = Vec::new();
        Self::columns(
            &mut Row {
                each: &mut |name, meaning, _| columns.push((name, meaning)),
            },
            None,
        );
        columns
    }

    fn heading() -> Vec<u8> {
        records([Self::described().into_iter().map(|(name, _)| name)])
    }

    fn rows(rows: impl Iterator<Item = Self>) -> Vec<u8> {
        let (mut writer, mut text) = (csv::Writer::from_writer(Vec::new()), String::new());
        for row in rows {
            let each = &mut |_, _, cell: Cell| {
                cell.write_over(&mut text);
                writer.write_field(&text).expect(IN_MEMORY);
            };
            Self::columns(&mut Row { each }, Some(&row));
            writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
        }
        writer.into_inner().expect(IN_MEMORY)
    }

    fn file(rows: impl Iterator<Item = Self>) -> (&'static str, Vec<u8>) {
        (Self::FILE, [Self::heading(), Self::rows(rows)].concat())
    }
}

const IN_MEMORY: &str = "rows of one length can always be written to memory";

/// Without it, Excel does not read a CSV file as UTF-8.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The first lines of a file.
fn records<R: IntoIterator<Item = &'static str>>(records: impl IntoIterator<Item = R>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(BYTE_ORDER_MARK.to_vec());
    records
        .into_iter()
        .for_each(|record| writer.write_record(record).expect(IN_MEMORY));
    writer.into_inner().expect(IN_MEMORY)
}

pub(super) fn short_tables(
    runs: &[ReportedRun],
    cohorts: &[Cohort],
) -> Vec<(&'static str, Vec<u8>)> {
    let trials = || trials::rows(cohorts);
    vec![
        Table::file(runs::rows(runs, cohorts)),
        Table::file(trials()),
        Table::file(trials().flat_map(|row| decisions::rows(row.entry))),
        Table::file(runs::attempt_rows(cohorts)),
        Table::file(runs.iter().flat_map(answers::rows)),
        ("dictionary.csv", dictionary()),
    ]
}

fn dictionary() -> Vec<u8> {
    fn of<T: Table>() -> Vec<[&'static str; 3]> {
        T::described()
            .into_iter()
            .map(|(name, meaning)| [T::FILE, name, meaning])
            .collect()
    }
    let tables = [
        vec![["file", "column", "meaning"]],
        of::<runs::RunRow>(),
        of::<trials::TrialRow>(),
        of::<decisions::DecisionRow>(),
        of::<runs::AttemptRow>(),
        of::<answers::AnswerRow>(),
        of::<long::EventRow>(),
        of::<long::PoseRow>(),
    ];
    records(tables.concat())
}
