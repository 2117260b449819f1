//! The tables of the eight measures.

use maud::{Markup, html};

use super::plots;
use super::text::{condition_class, percent, signed};
use crate::measures::{Recall, TrialEnd, mean};
use crate::report::cohort::{Cohort, Entry};
use crate::report::comparison::Comparison;
use crate::report::versions::Version;
use crate::study::Topic;

#[derive(Clone, Copy)]
enum Unit {
    Ratio,
    Share,
    Seconds,
    Number,
}

/// A row. One that begins a measure has its number.
struct Line(Option<u8>, &'static str, Unit, fn(&Entry) -> Option<f64>);

#[rustfmt::skip]
const LINES: &[Line] = &[
    Line(Some(1), "Path efficiency", Unit::Ratio, |e| e.trial.efficiency()),
    Line(None, "without trips back", Unit::Ratio, |e| e.trial.efficiency_without_returns()),
    Line(Some(2), "Time to key", Unit::Seconds, |e| Some(e.trial.time_to_key()?.rounded_seconds())),
    Line(None, "gave up", Unit::Share, |e| Some(e.trial.gave_up.into())),
    Line(Some(3), "Wrong-turn rate", Unit::Share, |e| e.trial.wrong_turn_rate()),
    Line(None, "by chance", Unit::Share, |e| e.trial.wrong_turn_chance()),
    Line(None, "right turns on the way", Unit::Share, |e| e.trial.right_turns()),
    Line(Some(4), "Plates right first time", Unit::Share, |e| recall(e)?.right_first_time().map(f64::from)),
    Line(None, "by chance", Unit::Share, |e| Some(recall(e)?.chance)),
    Line(None, "positions right", Unit::Share, |e| recall(e)?.first_share_right()),
    Line(None, "attempts to open", Unit::Number, |e| Some(recall(e)?.attempts_to_open? as f64)),
    Line(Some(5), "Study time", Unit::Seconds, |e| Some(e.trial.clue.as_ref()?.studied.rounded_seconds())),
    Line(None, "first look", Unit::Seconds, |e| Some(e.trial.clue.as_ref()?.first_look.rounded_seconds())),
    Line(None, "budget left", Unit::Seconds, |e| Some(e.trial.clue.as_ref()?.budget_left?.rounded_seconds())),
    Line(None, "times called up", Unit::Number, |e| Some(e.call_ups()? as f64)),
    Line(Some(6), "Delay from look to choice", Unit::Seconds, |e| e.trial.mean_delay_s()),
    Line(Some(7), "Hold pressed", Unit::Share, |e| with_hold(e, (e.trial.clue.as_ref()?.holds > 0).into())),
    Line(None, "returned and resumed", Unit::Share, |e| with_hold(e, (!e.trial.clue.as_ref()?.resumes.is_empty()).into())),
    Line(None, "steps on trips back", Unit::Number, |e| e.trial.clue.as_ref().and(e.trial.distance).map(|d| d.returning as f64)),
    Line(None, "errors before resuming", Unit::Number, |e| Some(e.trial.errors_around_resume()?.0 as f64)),
    Line(None, "errors after", Unit::Number, |e| Some(e.trial.errors_around_resume()?.1 as f64)),
    Line(None, "terminal solved again", Unit::Share, |e| e.trial.clue.as_ref().map(|_| (e.trial.re_solves > 0).into())),
    Line(Some(8), "Enjoyment, 1 to 5", Unit::Number, |e| e.run.rating(Topic::Enjoyment, e.is_aided())),
    Line(None, "frustration", Unit::Number, |e| e.run.rating(Topic::Frustration, e.is_aided())),
];

/// The rows that have anything in them. A measure keeps its own row above any detail that has.
fn lines_for(entries: &[Entry]) -> impl Iterator<Item = &'static Line> {
    let is_filled = |line: &Line| entries.iter().any(|entry| line.3(entry).is_some());
    let measures = LINES.chunk_by(|_, next| next.0.is_none());
    measures
        .filter(move |lines| lines.iter().any(is_filled))
        .flatten()
        .filter(move |line| line.0.is_some() || is_filled(line))
}

fn recall<'a>(entry: &Entry<'a>) -> Option<&'a Recall> {
    entry.trial.recall.as_ref()
}

fn with_hold(entry: &Entry, value: f64) -> Option<f64> {
    entry.area().hold.then_some(value)
}

impl Unit {
    fn show(self, value: Option<f64>) -> String {
        match (self, value) {
            (_, None) => "–".to_owned(),
            (Self::Ratio, Some(value)) => format!("{value:.2}"),
            (Self::Share, Some(value)) => percent(value),
            (Self::Seconds, Some(value)) => format!("{value:.1} s"),
            (Self::Number, Some(value)) => format!("{value:.1}"),
        }
    }

    fn show_change(self, change: f64) -> String {
        match self {
            Self::Ratio => signed(change, 2),
            Self::Share => signed(100.0 * change, 0),
            Self::Seconds | Self::Number => signed(change, 1),
        }
    }
}

impl Line {
    fn row(&self, means: &[Option<f64>], rest: Markup) -> Markup {
        let Self(number, name, unit, _) = *self;
        html! {
            tr.first[number.is_some()] {
                th { @if let Some(number) = number { em { (number) } } (name) }
                @for &mean in means { td { (unit.show(mean)) } }
                (rest)
            }
        }
    }

    fn compared(&self, entries: &[Entry]) -> Markup {
        let (comparison, show) = (Comparison::of(entries.iter(), self.3), |change| {
            self.2.show_change(change)
        });
        let means @ [on, off] = comparison.means();
        let estimate = comparison.estimate.filter(|estimate| estimate.testable);
        self.row(&means, html! {
            td { @if let Some((on, off)) = on.zip(off) { (show(on - off)) } }
            td.soft { @if let Some([low, high]) = estimate.and_then(|estimate| estimate.interval) { (show(low)) " to " (show(high)) } }
        })
    }
}

/// Over all areas, with each player counting once.
pub(super) fn section(cohort: &Cohort) -> Markup {
    let entries: Vec<_> = cohort.described().copied().collect();
    html! { @if !entries.is_empty() {
        h3 { "The eight measures" }
        .pair {
            .card {
                @if cohort.comparison.players.is_empty() {
                    (by_condition(&entries))
                } @else {
                    table {
                        @let [on, off] = cohort.compare().wording().labels;
                        tr { td {} th.on { (on) } th.off { (off) } th { "Gap" } th { "95% interval" } }
                        @for line in lines_for(&entries) { (line.compared(&entries)) }
                    }
                    p.caption {
                        "Each player counts once. These explain the verdict; they are no further chances to win. "
                        "Time to key leaves out those who never found it."
                    }
                }
            }
            .stack.cards { (plots::trials(&entries, cohort.primary)) }
        }
        .three.cards { @for chart in plots::retention_by_clue(&entries) { (chart) } }
    } }
}

struct Column<'a> {
    heading: String,
    aided: bool,
    /// Never empty.
    entries: Vec<Entry<'a>>,
}

/// One for each condition that was played.
fn columns_of<'a>(entries: &[Entry<'a>]) -> Vec<Column<'a>> {
    let column = |aided: bool| {
        let under = entries.iter().filter(|entry| entry.is_aided() == aided);
        let entries: Vec<_> = under.copied().collect();
        let labels = entries.first()?.run.compare().wording().labels;
        Some(Column {
            heading: labels[usize::from(!aided)].to_owned(),
            aided,
            entries,
        })
    };
    [true, false].into_iter().filter_map(column).collect()
}

pub(super) fn by_condition(entries: &[Entry]) -> Markup {
    means(&columns_of(entries))
}

pub(super) fn by_version(versions: &[Version]) -> Markup {
    let mut columns = Vec::new();
    for (version, number) in versions.iter().zip(1..) {
        columns.extend(
            columns_of(&version.entries)
                .into_iter()
                .map(|column| Column {
                    heading: format!("Version {number}, {}", column.heading),
                    ..column
                }),
        );
    }
    means(&columns)
}

/// Means over the trials that were played to an end.
fn means(columns: &[Column]) -> Markup {
    let mut ended: Vec<_> = columns
        .iter()
        .map(|column| column.entries.clone())
        .collect();
    for entries in &mut ended {
        entries.retain(|entry| entry.trial.end != TrialEnd::CutShort);
    }
    let all = ended.concat();
    html! { table {
        tr { td {} @for column in columns { th class=(condition_class(column.aided)) { (column.heading) } } }
        tr { th { "trials" } @for column in columns { td { (column.entries.len()) } } }
        tr { th { "cut short" } @for (column, ended) in columns.iter().zip(&ended) { td { (column.entries.len() - ended.len()) } } }
        @for line in lines_for(&all) {
            @let means = ended.iter().map(|entries| mean(entries.iter().filter_map(line.3)));
            (line.row(&means.collect::<Vec<_>>(), html! {}))
        }
    } }
}
