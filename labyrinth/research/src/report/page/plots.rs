//! The page's plots. The aided condition is a disc and the other a square, beside their colours.
//!
//! A plot is a grid of HTML labels and SVG strips that are placed in percent. So it fits any
//! width, and its words keep their size and wrap.

use std::ops::Range;

use maud::{Markup, html};

use super::text::{condition_class, condition_key, percent, signed};
use crate::measures::{mean, share};
use crate::report::choices::Choice;
use crate::report::cohort::{Entry, grouped};
use crate::report::comparison::Comparison;
use crate::study::{Compare, Primary};

/// The upper ends of the retention plot's bins, in seconds. One more takes the rest.
const DELAY_BINS_S: [f32; 5] = [5.0, 10.0, 20.0, 40.0, 80.0];

pub(super) struct Axis {
    pub range: Range<f64>,
    /// Where it has grid lines and labels.
    pub marks: Vec<f64>,
}

impl Axis {
    fn of_shares() -> Self {
        Self {
            range: 0.0..1.0,
            marks: vec![0.0, 0.5, 1.0],
        }
    }

    pub fn at(&self, value: f64) -> String {
        let Range { start, end } = self.range;
        format!(
            "{:.1}%",
            100.0 * ((value - start) / (end - start)).clamp(0.0, 1.0)
        )
    }

    pub fn upright(&self, class: &str, value: f64) -> Markup {
        html! { line class=(class) x1=(self.at(value)) x2=(self.at(value)) y2="100%" {} }
    }

    fn span(&self, class: &str, [from, to]: [f64; 2]) -> Markup {
        html! { line class=(class) x1=(self.at(from)) x2=(self.at(to)) y1="50%" y2="50%" {} }
    }

    /// One row of a plot.
    pub fn strip(&self, marks: Markup) -> Markup {
        html! { .strip { svg { @for &mark in &self.marks { (self.upright("grid", mark)) } (marks) } } }
    }

    pub fn labels(&self, label: impl Fn(f64) -> String) -> Markup {
        html! { .strip { svg { @for &mark in &self.marks { text x=(self.at(mark)) y="15" { (label(mark)) } } } } }
    }

    fn marker(&self, aided: bool, value: f64, y: &str, name: &str) -> Markup {
        let tip = html! { title { (name) (format!(": {value:.2}")) } };
        html! {
            @if aided {
                circle.dot.on cx=(self.at(value)) cy=(y) r="4.5" { (tip) }
            } @else {
                rect.dot.off x=(self.at(value)) y=(y) width="8" height="8" transform="translate(-4 -4)" { (tip) }
            }
        }
    }
}

/// A row for each player: their two means, and the difference. The last row is the estimate.
pub(super) fn players(comparison: &Comparison, margin: f64) -> Markup {
    let mut players: Vec<_> = (comparison.players.iter())
        .map(|player| (player, player.difference()))
        .collect();
    players.sort_by(|a, b| b.1.unwrap_or(0.0).total_cmp(&a.1.unwrap_or(0.0)));
    let interval = comparison.estimate.and_then(|estimate| estimate.interval);
    let sizes =
        (players.iter().filter_map(|player| player.1)).chain(interval.into_iter().flatten());
    let reach = ((sizes.map(f64::abs).fold(1.5 * margin, f64::max) * 5.0).ceil() / 5.0).min(1.0);
    let level = Axis::of_shares();
    let change = Axis {
        range: -reach..reach,
        marks: vec![-reach, 0.0, reach],
    };
    let row = |name: &str, [on, off]: [Option<f64>; 2], difference: Option<f64>, span: Markup| {
        html! {
            span { (name) }
            (level.strip(html! {
                @if let Some((on, off)) = on.zip(off) { (level.span("link", [on, off])) }
                @for (aided, value) in [(false, off), (true, on)] {
                    @if let Some(value) = value { (level.marker(aided, value, "50%", name)) }
                }
            }))
            (change.strip(html! {
                rect.band x=(change.at(-margin)) width=(change.at(2.0 * margin - reach)) height="100%" {}
                (change.upright("axis", 0.0))
                (span)
                @if let Some(difference) = difference { circle.ink cx=(change.at(difference)) cy="50%" r="3.5" {} }
            }))
            span { @if let Some(difference) = difference { (signed(difference, 2)) } }
        }
    };
    html! { .plot.players {
        span {} b { "Each player’s mean" } b { "Difference" } span {}
        @for &(player, difference) in &players {
            (row(&player.name, [player.on, player.off], difference, change.span("link", [0.0, difference.unwrap_or(0.0)])))
        }
        .total {
            @let range = html! { @if let Some(interval) = interval { (change.span("range", interval)) } };
            (row("Mean", comparison.means(), comparison.estimate.map(|estimate| estimate.mean), range))
        }
        span {} (level.labels(|value| value.to_string())) (change.labels(|value| signed(value, 1)))
    } }
}

/// For each kind of clue, error against the time since it was last seen.
pub(super) fn retention_by_clue(entries: &[Entry]) -> Vec<Markup> {
    let kinds = grouped(entries.iter().flat_map(Choice::by_clue), |a, b| a.0 == b.0);
    kinds
        .iter()
        .map(|same| {
            retention(
                entries[0].run.compare(),
                &same[0].0,
                same.iter().flat_map(|(_, choices)| choices),
            )
        })
        .collect()
}

fn retention<'a>(
    compare: Compare,
    kind: &str,
    choices: impl Iterator<Item = &'a Choice>,
) -> Markup {
    let mut bins: [[Vec<&Choice>; 2]; DELAY_BINS_S.len() + 1] = Default::default();
    for choice in choices {
        let bin = DELAY_BINS_S.partition_point(|&end| end <= choice.delay.seconds());
        bins[bin][usize::from(!choice.aided)].push(choice);
    }
    let has_both = (0..2).all(|side| bins.iter().any(|bin| !bin[side].is_empty()));
    let axis = Axis::of_shares();
    let row = |bin: usize, aided: bool, choices: &[&Choice]| {
        let wrong = choices.iter().filter(|choice| choice.wrong).count();
        let rate = share(wrong, choices.len())?;
        let chance = mean(choices.iter().map(|choice| choice.chance))?;
        let from = bin
            .checked_sub(1)
            .map_or(0.0, |before| DELAY_BINS_S[before]);
        Some(html! {
            span { @if aided || bins[bin][0].is_empty() {
                (from) @if let Some(end) = DELAY_BINS_S.get(bin) { "–" (end) } @else { "+" } " s"
            } }
            (axis.strip(html! {
                rect class={ "bar " (condition_class(aided)) } y="20%" height="60%" width=(axis.at(rate)) {}
                (axis.upright("chance", chance))
            }))
            span { (wrong) " of " (choices.len()) }
        })
    };
    let rows = (bins.iter().enumerate())
        .flat_map(|(bin, [on, off])| [row(bin, true, on), row(bin, false, off)]);
    html! { figure {
        h4 { "Errors by time since the " (kind) }
        .plot.counted { @for row in rows.flatten() { (row) } span {} (axis.labels(percent)) }
        figcaption { @if has_both { (condition_key(compare)) " " } span.key.guess { "by chance" } }
    } }
}

/// Every trial's score, area by area, which shows an area that is too easy or unmatched.
pub(super) fn trials(entries: &[Entry], primary: Primary) -> Markup {
    // Whether the key was found in time is 0 or 1, and would pile every mark on two spots.
    let measure = Some(primary)
        .filter(|primary| primary.judges_the_way())
        .unwrap_or_default();
    let scored = (entries.iter()).filter_map(|entry| Some((entry, measure.score(entry.trial)?)));
    let areas = grouped(scored, |a, b| a.0.area_id() == b.0.area_id());
    let axis = Axis::of_shares();
    html! { @if !areas.is_empty() { figure {
        h4 { (measure.name()) " in every trial" }
        .plot.tall {
            @for trials in areas {
                span { (trials[0].0.area().name) }
                (axis.strip(html! { g.faint { @for (entry, value) in trials {
                    @let aided = entry.is_aided();
                    (axis.marker(aided, value, if aided { "33%" } else { "67%" }, &entry.run.participant()))
                } } }))
            }
            span {} (axis.labels(|value| value.to_string()))
        }
        figcaption { (condition_key(entries[0].run.compare())) }
    } } }
}
