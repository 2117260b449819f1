//! The page's plots, as inline SVG. Hold on is a disc and Hold off a square, beside their colours.

use std::ops::Range;

use labyrinth_text::Escaped;

use super::text::{CONDITION_KEY, condition_class, percent, signed};
use crate::measures::{Turn, share};
use crate::report::cohort::{Entry, grouped};
use crate::report::comparison::Comparison;

/// The upper ends of the retention plot's bins, in seconds. One more takes the rest.
const DELAY_BINS_S: [f32; 5] = [5.0, 10.0, 20.0, 40.0, 80.0];

/// Maps values to pixels, and holds them inside its ends.
pub(super) struct Scale(pub Range<f64>, pub Range<f64>);

impl Scale {
    pub fn at(&self, value: f64) -> f64 {
        let Self(from, to) = self;
        let share = ((value - from.start) / (from.end - from.start)).clamp(0.0, 1.0);
        ((to.start + share * (to.end - to.start)) * 10.0).round() / 10.0
    }

    /// Upright grid lines over `rows`, with their labels below.
    pub fn rule(
        &self,
        out: &mut String,
        values: &[f64],
        rows: Range<f64>,
        label: impl Fn(f64) -> String,
    ) {
        for &value in values {
            let (x, Range { start, end }) = (self.at(value), &rows);
            put!(out, "<path class=\"grid\" d=\"M{x} {start}V{end}\"/>");
            put!(
                out,
                "<text class=\"mid\" x=\"{x}\" y=\"{}\">{}</text>",
                end + 15.0,
                label(value)
            );
        }
    }
}

pub(super) fn open(out: &mut String, width: f64, height: f64, label: &str) {
    put!(
        out,
        "<svg class=\"plot\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{label}\">"
    );
}

fn marker(out: &mut String, hold: bool, x: f64, y: f64, tip: &str) {
    match hold {
        true => put!(
            out,
            "<circle class=\"dot on\" cx=\"{x}\" cy=\"{y:.1}\" r=\"4.5\"><title>{tip}</title></circle>"
        ),
        false => put!(
            out,
            "<rect class=\"dot off\" x=\"{:.1}\" y=\"{:.1}\" width=\"8\" height=\"8\"><title>{tip}</title></rect>",
            x - 4.0,
            y - 4.0
        ),
    }
}

/// A row for each player: their two means, and the difference. The last row is the estimate.
pub(super) fn players(out: &mut String, comparison: &Comparison, margin: f64) {
    let mut players: Vec<_> = comparison.players.iter().collect();
    players.sort_by(|a, b| {
        b.difference()
            .unwrap_or(0.0)
            .total_cmp(&a.difference().unwrap_or(0.0))
    });
    let (top, row_height) = (
        26.0,
        (270.0 / players.len() as f64).clamp(14.0, 30.0).round(),
    );
    let mean_y = top + row_height * players.len() as f64 + 18.0;
    let rows = top..mean_y + 16.0;
    let ends = comparison
        .estimate
        .iter()
        .flat_map(|estimate| [estimate.low, estimate.high]);
    let sizes = players
        .iter()
        .filter_map(|player| player.difference())
        .chain(ends)
        .map(f64::abs);
    let reach = ((sizes.fold(1.5 * margin, f64::max) * 5.0).ceil() / 5.0).min(1.0);
    let (level, change) = (
        Scale(0.0..1.0, 100.0..330.0),
        Scale(-reach..reach, 380.0..630.0),
    );

    open(
        out,
        690.0,
        rows.end + 22.0,
        "Each player with Hold and without, and the mean difference",
    );
    let (left, right) = (change.at(-margin), change.at(margin));
    put!(
        out,
        "<path class=\"band\" d=\"M{left} {top}H{right}V{}H{left}z\"/>",
        rows.end
    );
    level.rule(out, &[0.0, 0.25, 0.5, 0.75, 1.0], rows.clone(), |value| {
        value.to_string()
    });
    change.rule(
        out,
        &[-reach, -reach / 2.0, 0.0, reach / 2.0, reach],
        rows.clone(),
        |value| signed(value, 1),
    );
    let zero = change.at(0.0);
    put!(
        out,
        "<path class=\"axis\" d=\"M{zero} {top}V{}\"/>",
        rows.end
    );
    *out += "<text class=\"mid head\" x=\"215\" y=\"14\">Each player’s mean</text>";
    put!(
        out,
        "<text class=\"end head\" x=\"{}\" y=\"14\">← Hold hurts</text>",
        zero - 10.0
    );
    put!(
        out,
        "<text class=\"head\" x=\"{}\" y=\"14\">Hold helps →</text>",
        zero + 10.0
    );
    let row = |out: &mut String, y: f64, name: &str, [on, off]: [Option<f64>; 2]| {
        let short: String = name.chars().take(10).collect();
        put!(
            out,
            "<text class=\"end\" x=\"86\" y=\"{}\">{}</text>",
            y + 4.0,
            Escaped(&short)
        );
        if let (Some(on), Some(off)) = (on, off) {
            put!(
                out,
                "<path class=\"link\" d=\"M{} {y}H{}\"/>",
                level.at(on),
                level.at(off)
            );
        }
        for (hold, value) in [(false, off), (true, on)] {
            value.inspect(|&value| {
                marker(
                    out,
                    hold,
                    level.at(value),
                    y,
                    &format!("{}: {value:.3}", Escaped(name)),
                )
            });
        }
    };
    for (at, player) in players.iter().enumerate() {
        let y = top + row_height * (at as f64 + 0.5);
        row(out, y, &player.name, [player.on, player.off]);
        if let Some(difference) = player.difference() {
            let x = change.at(difference);
            put!(
                out,
                "<path class=\"link\" d=\"M{zero} {y}H{x}\"/><circle class=\"ink\" cx=\"{x}\" cy=\"{y}\" r=\"3.5\"/>"
            );
            put!(
                out,
                "<text class=\"end\" x=\"686\" y=\"{}\">{}</text>",
                y + 4.0,
                signed(difference, 2)
            );
        }
    }
    put!(
        out,
        "<path class=\"axis\" d=\"M20 {}H690\"/><g class=\"strong\">",
        mean_y - 15.0
    );
    row(
        out,
        mean_y,
        "Mean",
        [comparison.mean_on(), comparison.mean_off()],
    );
    if let Some(estimate) = comparison.estimate {
        let [low, x, high] =
            [estimate.low, estimate.mean, estimate.high].map(|value| change.at(value));
        put!(out, "<path class=\"range\" d=\"M{low} {mean_y}H{high}\"/>");
        put!(
            out,
            "<path class=\"estimate\" d=\"M{x} {mean_y}m-8 0l8 -8l8 8l-8 8z\"/>"
        );
        put!(
            out,
            "<text class=\"end\" x=\"686\" y=\"{}\">{}</text>",
            mean_y + 4.0,
            signed(estimate.mean, 2)
        );
    }
    *out += "</g></svg>";
}

/// Error against the time since the clue was last seen, at junctions met for the first time.
pub(super) fn retention(out: &mut String, entries: &[Entry], class: &str) {
    let mut bins: [[Vec<&Turn>; 2]; DELAY_BINS_S.len() + 1] = Default::default();
    for entry in entries {
        for turn in entry.trial.turns.iter().filter(|turn| turn.first_met) {
            if let Some(delay) = turn.delay {
                let bin = DELAY_BINS_S.partition_point(|&end| end <= delay.seconds());
                bins[bin][usize::from(!entry.has_hold())].push(turn);
            }
        }
    }
    if bins.iter().flatten().all(Vec::is_empty) {
        return;
    }
    put!(
        out,
        "<figure class=\"{class}\"><h4>Errors by time since the clue</h4>"
    );
    open(
        out,
        380.0,
        212.0,
        "The share of wrong turns, by seconds since the clue was last seen",
    );
    let (height, floor) = (Scale(0.0..1.0, 160.0..10.0), 160.0);
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let y = height.at(share);
        put!(
            out,
            "<path class=\"grid\" d=\"M42 {y}H378\"/><text class=\"end\" x=\"36\" y=\"{}\">{}</text>",
            y + 4.0,
            percent(share)
        );
    }
    for (at, bin) in bins.iter().enumerate() {
        let middle = 70.0 + 56.0 * at as f64;
        let from = at.checked_sub(1).map_or(0.0, |before| DELAY_BINS_S[before]);
        let label = DELAY_BINS_S
            .get(at)
            .map_or(format!("{from}+ s"), |end| format!("{from}–{end} s"));
        put!(
            out,
            "<text class=\"mid\" x=\"{middle}\" y=\"196\">{label}</text>"
        );
        for (turns, (hold, x)) in bin
            .iter()
            .zip([(true, middle - 22.0), (false, middle + 1.0)])
        {
            let wrong = turns.iter().filter(|turn| turn.is_wrong()).count();
            let chance = crate::measures::mean(turns.iter().map(|turn| turn.chance_of_error()));
            let Some((rate, chance)) = share(wrong, turns.len()).zip(chance) else {
                continue;
            };
            let (class, all, y) = (
                condition_class(hold),
                turns.len(),
                height.at(rate).min(floor - 1.5),
            );
            put!(
                out,
                "<path class=\"bar {class}\" d=\"M{x} {floor}V{y}h21V{floor}z\"><title>{wrong} of {all}</title></path>"
            );
            put!(
                out,
                "<path class=\"chance\" d=\"M{x} {}h21\"/>",
                height.at(chance)
            );
            put!(
                out,
                "<text class=\"mid small\" x=\"{}\" y=\"175\">{all}</text>",
                x + 10.5
            );
        }
    }
    *out += "<text class=\"end small\" x=\"36\" y=\"175\">of</text></svg>";
    put!(
        out,
        "<figcaption>{CONDITION_KEY} <span class=\"key guess\">by chance</span></figcaption></figure>"
    );
}

/// Every trial's path efficiency, area by area, which shows an area that is too easy or unmatched.
pub(super) fn efficiencies(out: &mut String, entries: &[Entry]) {
    let scored = entries
        .iter()
        .filter_map(|entry| Some((entry, entry.trial.efficiency()?)));
    let areas = grouped(scored, |a, b| a.0.area_id() == b.0.area_id());
    if areas.is_empty() {
        return;
    }
    let (scale, bottom) = (Scale(0.0..1.0, 120.0..368.0), 30.0 * areas.len() as f64);
    *out += "<figure class=\"card\"><h4>Path efficiency of every trial</h4>";
    open(
        out,
        380.0,
        bottom + 22.0,
        "The path efficiency of every trial, by area",
    );
    scale.rule(out, &[0.0, 0.25, 0.5, 0.75, 1.0], 0.0..bottom, |value| {
        value.to_string()
    });
    for (at, trials) in areas.iter().enumerate() {
        let (y, name) = (30.0 * at as f64 + 15.0, &trials[0].0.area().name);
        let short: String = name
            .chars()
            .take(16)
            .chain(name.chars().nth(16).map(|_| '…'))
            .collect();
        put!(
            out,
            "<text class=\"end\" x=\"108\" y=\"{}\">{}</text><g class=\"faint\">",
            y + 4.0,
            Escaped(&short)
        );
        for (entry, value) in trials {
            let (hold, tip) = (
                entry.has_hold(),
                format!("{}: {value:.2}", Escaped(&entry.run.participant())),
            );
            marker(
                out,
                hold,
                scale.at(*value),
                if hold { y - 5.0 } else { y + 5.0 },
                &tip,
            );
        }
        *out += "</g>";
    }
    put!(
        out,
        "</svg><figcaption>{CONDITION_KEY}</figcaption></figure>"
    );
}
