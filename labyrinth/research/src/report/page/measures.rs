//! The tables of the eight measures.

use super::plots;
use super::text::{percent, signed};
use crate::measures::{Recall, TrialEnd};
use crate::report::cohort::{Cohort, Entry};
use crate::report::comparison::Comparison;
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
    Line(None, "gave up", Unit::Share, |e| Some((e.trial.end == TrialEnd::GaveUp).into())),
    Line(None, "cut short", Unit::Share, |e| Some((e.trial.end == TrialEnd::CutShort).into())),
    Line(Some(3), "Wrong-turn rate", Unit::Share, |e| e.trial.wrong_turn_rate()),
    Line(None, "by chance", Unit::Share, |e| e.trial.wrong_turn_chance()),
    Line(Some(4), "Plates right first time", Unit::Share, |e| recall(e)?.right_first_time().map(f64::from)),
    Line(None, "by chance", Unit::Share, |e| Some(recall(e)?.chance)),
    Line(None, "positions right", Unit::Share, |e| recall(e)?.first_share_right()),
    Line(None, "attempts to open", Unit::Number, |e| Some(recall(e)?.attempts_to_open? as f64)),
    Line(Some(5), "Study time", Unit::Seconds, |e| Some(e.trial.clue.as_ref()?.studied.rounded_seconds())),
    Line(None, "first look", Unit::Seconds, |e| Some(e.trial.clue.as_ref()?.first_look.rounded_seconds())),
    Line(None, "budget left", Unit::Seconds, |e| Some(e.trial.clue.as_ref()?.budget_left?.rounded_seconds())),
    Line(Some(6), "Delay from look to choice", Unit::Seconds, |e| e.trial.mean_delay_s()),
    Line(Some(7), "Hold pressed", Unit::Share, |e| with_hold(e, (e.trial.clue.as_ref()?.holds > 0).into())),
    Line(None, "returned and resumed", Unit::Share, |e| with_hold(e, (!e.trial.clue.as_ref()?.resumes.is_empty()).into())),
    Line(None, "steps on trips back", Unit::Number, |e| e.trial.clue.as_ref().and(e.trial.distance).map(|d| d.returning as f64)),
    Line(None, "errors before resuming", Unit::Number, |e| Some(e.trial.errors_around_resume()?.0 as f64)),
    Line(None, "errors after", Unit::Number, |e| Some(e.trial.errors_around_resume()?.1 as f64)),
    Line(None, "terminal solved again", Unit::Share, |e| e.trial.clue.as_ref().map(|_| (e.trial.re_solves > 0).into())),
    Line(Some(8), "Enjoyment, 1 to 5", Unit::Number, |e| e.run.rating(Topic::Enjoyment, e.has_hold())),
    Line(None, "frustration", Unit::Number, |e| e.run.rating(Topic::Frustration, e.has_hold())),
];

fn recall<'a>(entry: &Entry<'a>) -> Option<&'a Recall> {
    entry.trial.recall.as_ref()
}

fn with_hold(entry: &Entry, value: f64) -> Option<f64> {
    entry.has_hold().then_some(value)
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
    /// A measure always has its row. A detail has one if there is anything to put in it.
    fn put(&self, out: &mut String, means: &[Option<f64>], rest: &str) {
        let Self(number, name, unit, _) = *self;
        match number {
            Some(number) => put!(out, "<tr class=\"first\"><th><em>{number}</em>{name}</th>"),
            None if means.iter().any(Option::is_some) => put!(out, "<tr><th>{name}</th>"),
            None => return,
        }
        means
            .iter()
            .for_each(|&mean| put!(out, "<td>{}</td>", unit.show(mean)));
        put!(out, "{rest}</tr>");
    }
}

/// Over all areas, with each player counting once.
pub(super) fn section(out: &mut String, cohort: &Cohort) {
    let entries: Vec<_> = cohort.described().copied().collect();
    if entries.is_empty() {
        return;
    }
    *out += "<h3>The eight measures</h3><div class=\"pair\"><div class=\"card\">";
    if cohort.comparison.players.is_empty() {
        by_condition(out, &entries);
    } else {
        *out += "<table><tr><td></td><th class=\"on\">Hold on</th><th class=\"off\">Hold off</th>\
                 <th>Difference</th><th>95% interval</th></tr>";
        for line in LINES {
            let comparison = Comparison::of(entries.iter(), line.3);
            let show = |change| line.2.show_change(change);
            let means = comparison.mean_on().zip(comparison.mean_off());
            let mean = means.map(|(on, off)| show(on - off)).unwrap_or_default();
            let range = (comparison.estimate.filter(|estimate| estimate.testable))
                .map(|estimate| format!("{} to {}", show(estimate.low), show(estimate.high)))
                .unwrap_or_default();
            let rest = format!("<td>{mean}</td><td class=\"soft\">{range}</td>");
            line.put(out, &[comparison.mean_on(), comparison.mean_off()], &rest);
        }
        *out += "</table><p class=\"caption\">Each player counts once. These explain the verdict; they are no \
                 further chances to win. Time to key leaves out those who never found it.</p>";
    }
    *out += "</div><div class=\"stack\">";
    plots::retention(out, &entries, "card");
    plots::efficiencies(out, &entries);
    *out += "</div></div>\n";
}

/// Means over trials, in a column for each condition that was played.
pub(super) fn by_condition(out: &mut String, entries: &[Entry]) {
    let under = |hold| entries.iter().filter(move |entry| entry.has_hold() == hold);
    let played: Vec<bool> = [true, false]
        .into_iter()
        .filter(|&hold| under(hold).count() > 0)
        .collect();
    *out += "<table><tr><td></td>";
    for &hold in &played {
        let class = super::text::condition_class(hold);
        put!(out, "<th class=\"{class}\">Hold {class}</th>");
    }
    *out += "</tr><tr><th>trials</th>";
    played
        .iter()
        .for_each(|&hold| put!(out, "<td>{}</td>", under(hold).count()));
    *out += "</tr>";
    for line in LINES {
        let means: Vec<_> = played
            .iter()
            .map(|&hold| crate::measures::mean(under(hold).filter_map(line.3)))
            .collect();
        line.put(out, &means, "");
    }
    *out += "</table>";
}
