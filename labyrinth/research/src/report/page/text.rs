//! Words and numbers as the page shows them.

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

/// `lines` are markup. An empty list is left out.
pub(super) fn list(out: &mut String, class: &str, lines: &[String]) {
    if !lines.is_empty() {
        put!(
            out,
            "<ul class=\"{class}\"><li>{}</li></ul>\n",
            lines.join("</li><li>")
        );
    }
}

/// The style class of a condition.
pub(super) fn condition_class(hold: bool) -> &'static str {
    if hold { "on" } else { "off" }
}

pub(super) const CONDITION_KEY: &str =
    "<span class=\"key on\">Hold on</span> <span class=\"key off\">Hold off</span>";
