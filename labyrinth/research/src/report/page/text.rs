//! Words and numbers as the page shows them.

use maud::{Markup, html};

use crate::report::run::ReportedRun;
use crate::study::Compare;

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn duration(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} minutes", seconds / 60.0),
        _ => format!("{:.1} hours", seconds / 3600.0),
    }
}

/// With its sign, unless it rounds to zero.
pub(super) fn signed(value: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", value.abs());
    match value {
        _ if size.chars().all(|digit| matches!(digit, '0' | '.')) => size,
        ..0.0 => format!("−{size}"),
        _ => format!("+{size}"),
    }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub(super) fn names<'a>(runs: impl Iterator<Item = &'a ReportedRun>) -> String {
    let names: Vec<_> = runs.map(ReportedRun::known_as).collect();
    names.join(", ")
}

/// An empty list is left out.
pub(super) fn list(class: &str, lines: &[String]) -> Markup {
    html! { @if !lines.is_empty() { ul class=(class) { @for line in lines { li { (line) } } } } }
}

/// The style class of a condition.
pub(super) fn condition_class(aided: bool) -> &'static str {
    if aided { "on" } else { "off" }
}

pub(super) fn condition_key(compare: Compare) -> Markup {
    let [on, off] = compare.wording().labels;
    html! { span.key.on { (on) } " " span.key.off { (off) } }
}

/// Minutes and seconds.
pub(super) fn clock(seconds: f64) -> String {
    let whole = seconds.round() as u32;
    format!("{}:{:02}", whole / 60, whole % 60)
}
