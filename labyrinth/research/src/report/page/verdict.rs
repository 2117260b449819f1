//! The top of a part: the verdict, the rule, and what a reader must know before trusting them.

use maud::{Markup, html};

use super::plots;
use super::text::{self, condition_key, count, percent, signed};
use crate::measures::share;
use crate::report::codes::{Codes, Standing};
use crate::report::cohort::{Cohort, Entry, Exclusion, grouped};
use crate::report::comparison::{Comparison, Design};
use crate::report::decision::{Advice, Decision, rule};
use crate::stats::{self, FEWEST_PAIRS, Verdict};
use crate::study::{Group, Topic};

pub(super) fn section(cohort: &Cohort) -> Markup {
    let (comparison, decision) = (&cohort.comparison, Decision::of(cohort));
    let (verdict, other) = (
        decision.evidence.verdict,
        decision.evidence.verdict_without_returns,
    );
    let aid = cohort.compare().wording().aid;
    let (class, headline) = match verdict {
        Verdict::Helps => ("good", format!("{aid} helps")),
        Verdict::Hurts => ("bad", format!("{aid} hurts")),
        Verdict::TooSmall => ("flat", "Too small to matter".to_owned()),
        Verdict::NotEnoughData => ("open", "Not enough data".to_owned()),
    };
    let size = |of: &Comparison| {
        of.estimate
            .map(|estimate| format!(" ({})", signed(estimate.mean, 2)))
            .unwrap_or_default()
    };
    html! {
        // A short plot would leave a hole beside the three cards.
        .top.brief[comparison.players.len() < FEWEST_PAIRS] {
            div class={ "card verdict " (if other == verdict { class } else { "flat" }) } data-verdict=(verdict.name()) {
                h2 {
                    (headline)
                    @if other != verdict {
                        (size(comparison)) ". Without the walks back: " (other.name()) (size(&decision.without_returns))
                    }
                }
                p.lead { (explanation(cohort, &decision.without_returns)) }
                @if !comparison.players.is_empty() {
                    (plots::players(comparison, cohort.margin))
                    p.caption { (condition_key(cohort.compare())) " The shaded band is ±" (cohort.margin) ", the smallest difference worth having." }
                }
            }
            .side { (advice(&decision)) }
        }
        @if let Some(codes) = &cohort.codes {
            p.codes {
                b { "Codes" }
                @for &(code, group, standing) in &codes.0 {
                    @let flag = if is_excluded(cohort, code) { "excluded" } else { standing.name() };
                    " " span class=(flag) title=(group.describe(cohort.compare())) {
                        (code) @if flag != Standing::Finished.name() { " " b { (flag) } }
                    }
                }
            }
        }
        (text::list("caveats", &caveats(cohort)))
    }
}

/// Whether the researcher has left out every run of a code.
fn is_excluded(cohort: &Cohort, code: &str) -> bool {
    let mut own = (cohort.runs.iter())
        .filter(|run| run.participant() == code)
        .peekable();
    own.peek().is_some() && own.all(|run| run.why_left_out(None).is_some())
}

fn explanation(cohort: &Cohort, without_returns: &Comparison) -> Markup {
    let (comparison, [with, without]) = (&cohort.comparison, cohort.compare().wording().under);
    let [Some(on), Some(off)] = comparison.means() else {
        return html! {
            "These runs do not cover the same areas under both conditions, so there is nothing to compare. "
            code { "labyrinth study" } " prepares runs that do."
        };
    };
    let meaning = match comparison.verdict(cohort.margin) {
        Verdict::Helps | Verdict::Hurts => "Chance alone would seldom give that.",
        Verdict::TooSmall => {
            "The whole interval lies within the band of differences not worth having."
        }
        Verdict::NotEnoughData => "That shows neither an effect nor the lack of one.",
    };
    html! {
        "Over " (count(comparison.players.len(), "player")) ", " (cohort.primary.name()) " was "
        b { (format!("{on:.2}")) } " " (with) " and " b { (format!("{off:.2}")) } " " (without) ". "
        @if let Some(obstacle) = comparison.obstacle(cohort.margin) {
            (obstacle)
        } @else if let Some(whole) = difference(comparison) {
            "The difference is " (whole) ". " (meaning)
            @if let Some(part) = difference(without_returns).filter(|part| *part != whole) {
                " With the walks back to the terminal left out, it is " (part) "."
            }
        }
    }
}

fn difference(comparison: &Comparison) -> Option<String> {
    let estimate = comparison.estimate?;
    let test = match (comparison.design, estimate.interval) {
        (Design::Crossover, Some(_)) => "t",
        (Design::Paired, _) => "sign-flip",
        (Design::Crossover | Design::TwoGroups, _) => "shuffle",
    };
    let interval = match estimate.interval {
        Some([low, high]) => format!("95% interval {} to {}", signed(low, 2), signed(high, 2)),
        None => "no spread, so no interval".to_owned(),
    };
    Some(format!(
        "{} ({interval}; {test} test {})",
        signed(estimate.mean, 2),
        p_value(estimate.p)
    ))
}

fn p_value(p: f64) -> String {
    match p {
        ..0.001 => "p\u{a0}<\u{a0}0.001".to_owned(),
        _ => format!("p\u{a0}=\u{a0}{p:.3}"),
    }
}

fn advice(decision: &Decision) -> Markup {
    let (used, liked) = (decision.evidence.used, decision.evidence.preferences);
    let (compare, wording) = (
        decision.evidence.compare,
        decision.evidence.compare.wording(),
    );
    let [(aided, _), (unaided, _)] = wording.preferences;
    let words = match decision.advice {
        Advice::Keep => format!("Keep {}", wording.at_stake),
        Advice::Drop => format!("Drop {}", wording.at_stake),
        Advice::Undecided => "Leave it as an option".to_owned(),
        Advice::TooSoon => "Too soon to say".to_owned(),
    };
    html! {
        .card { h4 { "Keep or drop?" } p.figure { (words) } p { (decision.reason) } p.caption { (rule(compare)) } }
        @if compare.is_hold() { .card {
            h4 { "How often Hold was used" }
            @if used.trials == 0 {
                p { "No measured trial had Hold." }
            } @else {
                (bars(&[("Pressed", used.pressed), ("Returned to", used.returned_to)], used.trials))
                p.caption { "Of " (count(used.trials, "trial")) " played with Hold on." }
            }
        } }
        .card {
            h4 { "What players preferred" }
            @if liked.answered() == 0 {
                p { "Nobody answered. Only the people who finish a study are asked." }
            } @else {
                (bars(&[(aided, liked.aided), (unaided, liked.unaided), ("No preference", liked.neither)], liked.answered()))
            }
        }
    }
}

pub(super) fn bars(rows: &[(&str, usize)], whole: usize) -> Markup {
    html! { .bars { @for &(name, part) in rows {
        @let width = percent(share(part, whole).unwrap_or(0.0));
        span { (name) } i { u style={ "width:" (width) } {} } b { (part) " " small { (width) } }
    } } }
}

fn caveats(cohort: &Cohort) -> Vec<String> {
    let (comparison, mut lines) = (&cohort.comparison, Vec::new());
    let [with, without] = cohort.compare().wording().under;
    if let [on, off] = cohort.cut_short()
        && on + off > 0
    {
        let verdict = cohort.with_cut_short_as_zero().verdict(cohort.margin);
        let effect = match verdict == comparison.verdict(cohort.margin) {
            true => "not change the verdict".to_owned(),
            false => format!("change the verdict to “{}”", verdict.name()),
        };
        lines.push(format!(
            "Trials cut short, which count as missing: {on} {with} and {off} {without}. Scoring them 0 would {effect}."
        ));
    }
    let gave_up = cohort
        .trials
        .iter()
        .filter(|entry| entry.trial.gave_up && entry.excluded != Some(Exclusion::Requested));
    if let all @ 1.. = gave_up.clone().count() {
        let on = gave_up.filter(|entry| entry.is_aided()).count();
        lines.push(format!(
            "Give-ups in all: {on} {with} and {} {without}.",
            all - on
        ));
    }
    if comparison.players.is_empty() {
        return lines;
    }
    let reasons = cohort.trials.iter().filter_map(|entry| entry.excluded);
    let reasons = reasons.filter(|why| {
        ![
            Exclusion::Requested,
            Exclusion::Practice,
            Exclusion::CutShort,
        ]
        .contains(why)
    });
    for same in grouped(reasons, PartialEq::eq) {
        let trials = count(same.len(), "trial");
        lines.push(format!(
            "{trials} left out of the comparison: {}.",
            same[0].name()
        ));
    }
    if comparison.unpaired > 0 {
        let players = count(comparison.unpaired, "player");
        lines.push(format!("{players} left out for having one condition only."));
    }
    let noted = (cohort.answering()).filter(|run| {
        run.answers
            .get(&Topic::Notes.key())
            .is_some_and(|said| said == "yes")
    });
    let noted = text::names(noted);
    if !noted.is_empty() {
        lines.push(format!(
            "Took notes or screenshots, and still counted: {noted}."
        ));
    }
    match &cohort.codes {
        Some(codes) if comparison.design == Design::Crossover => lines.extend(study_caveats(cohort, codes)),
        Some(_) => {}
        None => lines.push("These runs are no study: nothing balanced them, and each counts as a player of its own.".to_owned()),
    }
    lines
}

fn study_caveats(cohort: &Cohort, codes: &Codes) -> Vec<String> {
    let (players, mut lines) = (&cohort.comparison.players, Vec::new());
    let compared =
        (codes.0.iter()).filter(|entry| players.iter().any(|player| player.name == entry.0));
    let size_of = |seat| {
        compared
            .clone()
            .filter(|entry| entry.1 == Group::of_seat(seat))
            .count()
    };
    let sizes @ [a, b, c, d]: [usize; Group::COUNT] = std::array::from_fn(size_of);
    if sizes != [a; Group::COUNT] {
        lines.push(format!("The four groups have {a}, {b}, {c} and {d} players, so the two sets of areas may not quite cancel."));
    }
    if players.len() < FEWEST_PAIRS {
        return lines;
    }
    if let Some((practice, p)) = cohort.comparison.practice_and_shuffle_p() {
        let (practice, p) = (signed(practice, 2), p_value(p));
        lines.push(format!("Practice changed the score by {practice} from the first block to the second. That is taken out of the difference."));
        let floor = match players.len() {
            ..8 => " With fewer than eight players it cannot go below 0.05.",
            _ => "",
        };
        lines.push(format!(
            "As a check on the t test, shuffling the players between the two orders gives {p}.{floor}"
        ));
    }
    let in_first_block = |entry: &&Entry| entry.run.block_of(entry.trial.area) == Some(1);
    let first_block = Comparison::of(cohort.scored().filter(in_first_block), |entry| {
        cohort.primary.score(entry.trial)
    });
    lines.extend(difference(&first_block).map(|alone| {
        format!("In the first block alone, before any strategy can carry over, the difference is {alone}.")
    }));
    lines.extend(stats::smallest_effect(players.len()).map(|effect| {
        format!("{} players can show an effect of {effect:.2} standard deviations of their differences, four times in five.", players.len())
    }));
    lines
}
