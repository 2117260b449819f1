//! The top of a part: the verdict, the rule, and what a reader must know before trusting them.

use labyrinth_text::Escaped;

use super::plots;
use super::text::{self, CONDITION_KEY, count, percent, signed};
use crate::measures::share;
use crate::report::codes::{Codes, Standing};
use crate::report::cohort::{Cohort, Exclusion, grouped};
use crate::report::comparison::Comparison;
use crate::report::decision::{Advice, Decision, HoldUse, Preferences, RULE};
use crate::stats::{self, Estimate, FEWEST_PAIRS, Verdict};
use crate::study::{Group, Topic};

pub(super) fn section(out: &mut String, cohort: &Cohort) {
    let comparison = &cohort.comparison;
    let verdict = comparison.verdict(cohort.margin);
    let (class, headline) = match verdict {
        Verdict::Helps => ("good", "Hold helps"),
        Verdict::Hurts => ("bad", "Hold hurts"),
        Verdict::TooSmall => ("flat", "Too small to matter"),
        Verdict::NotEnoughData => ("open", "Not enough data"),
    };
    let verdict = verdict.name();
    // A short plot would leave a hole beside the three cards.
    let layout = if comparison.players.len() < FEWEST_PAIRS {
        "top brief"
    } else {
        "top"
    };
    put!(
        out,
        "<div class=\"{layout}\"><div class=\"card verdict {class}\" data-verdict=\"{verdict}\"><h2>{headline}</h2>"
    );
    put!(out, "<p class=\"lead\">{}</p>", explanation(cohort));
    if !comparison.players.is_empty() {
        plots::players(out, comparison, cohort.margin);
        put!(
            out,
            "<p class=\"caption\">{CONDITION_KEY} The shaded band is ±{}, the smallest difference worth having.</p>",
            cohort.margin
        );
    }
    *out += "</div><div class=\"side\">";
    let decision = Decision::of(cohort);
    advice(out, &decision);
    hold_use(out, decision.evidence.used);
    preferences(out, decision.evidence.preferences);
    *out += "</div></div>\n";
    if let Some(codes) = &cohort.codes {
        code_list(out, codes);
    }
    text::list(out, "caveats", &caveats(cohort));
}

fn explanation(cohort: &Cohort) -> String {
    let (comparison, measure) = (&cohort.comparison, cohort.primary.name());
    let (Some(on), Some(off)) = (comparison.mean_on(), comparison.mean_off()) else {
        return "These runs do not cover the same areas both with Hold and without, so there is nothing to \
                compare. <code>labyrinth study</code> prepares runs that do."
            .to_owned();
    };
    let players = count(comparison.players.len(), "player");
    let mut words = format!(
        "Over {players}, {measure} was <b>{on:.2}</b> with Hold and <b>{off:.2}</b> without. "
    );
    let Some(estimate) = comparison.estimate.filter(|estimate| estimate.testable) else {
        return words
            + &match comparison.paired {
                true => {
                    format!("No test can tell anything from fewer than {FEWEST_PAIRS} players.")
                }
                false => {
                    "Each had one condition only, and then a test takes four players on each side."
                        .to_owned()
                }
            };
    };
    put!(
        words,
        "The difference is {}. ",
        interval(&estimate, comparison.paired)
    );
    words
        + match estimate.verdict(cohort.margin) {
            Verdict::Helps | Verdict::Hurts => "Chance alone would seldom give that.",
            Verdict::TooSmall => {
                "The whole interval lies within the band of differences not worth having."
            }
            Verdict::NotEnoughData => "That shows neither an effect nor the lack of one.",
        }
}

fn interval(estimate: &Estimate, paired: bool) -> String {
    let [mean, low, high] =
        [estimate.mean, estimate.low, estimate.high].map(|value| signed(value, 2));
    let p = if estimate.p < 0.001 {
        "&lt; 0.001".to_owned()
    } else {
        format!("= {:.3}", estimate.p)
    };
    let (kind, test) = if paired {
        ("t", "sign-flip")
    } else {
        ("Welch", "shuffle")
    };
    format!(
        "<b>{mean}</b> (95% {kind} interval {low} to {high}; {test} test <span class=\"whole\">p {p}</span>)"
    )
}

fn advice(out: &mut String, decision: &Decision) {
    let words = match decision.advice {
        Advice::Keep => "Keep Hold",
        Advice::Drop => "Drop Hold",
        Advice::Undecided => "Leave it as an option",
        Advice::TooSoon => "Too soon to say",
    };
    put!(
        out,
        "<div class=\"card\"><h4>Keep or drop?</h4><p class=\"figure\">{words}</p><p>{}</p><p class=\"caption\">{RULE}</p></div>",
        decision.reason
    );
}

fn hold_use(out: &mut String, used: HoldUse) {
    *out += "<div class=\"card\"><h4>How often Hold was used</h4>";
    match used.trials {
        0 => *out += "<p>No measured trial had Hold.</p>",
        trials => {
            bars(
                out,
                &[("Pressed", used.pressed), ("Returned to", used.returned_to)],
                trials,
            );
            put!(
                out,
                "<p class=\"caption\">Of {} played with Hold on.</p>",
                count(trials, "trial")
            );
        }
    }
    *out += "</div>";
}

fn preferences(out: &mut String, liked: Preferences) {
    *out += "<div class=\"card\"><h4>What players preferred</h4>";
    match liked.answered() {
        0 => *out += "<p>Nobody answered. Only a study asks, and bots do not reply.</p>",
        answered => {
            let rows = [
                ("With Hold", liked.hold),
                ("Without", liked.no_hold),
                ("No preference", liked.neither),
            ];
            bars(out, &rows, answered);
        }
    }
    *out += "</div>";
}

fn bars(out: &mut String, rows: &[(&str, usize)], whole: usize) {
    *out += "<div class=\"bars\">";
    for &(name, part) in rows {
        let width = percent(share(part, whole).unwrap_or(0.0));
        put!(
            out,
            "<span>{name}</span><i><u style=\"width:{width}\"></u></i><b>{part} <small>{width}</small></b>"
        );
    }
    *out += "</div>";
}

fn code_list(out: &mut String, codes: &Codes) {
    *out += "<p class=\"codes\"><b>Codes</b>";
    for &(code, group, standing) in &codes.0 {
        let name = standing.name();
        let flag = if standing == Standing::Finished {
            String::new()
        } else {
            format!(" <b>{name}</b>")
        };
        put!(
            out,
            " <span class=\"{name}\" title=\"{group}\">{}{flag}</span>",
            Escaped(code)
        );
    }
    *out += "</p>\n";
}

fn caveats(cohort: &Cohort) -> Vec<String> {
    let (comparison, mut lines) = (&cohort.comparison, Vec::new());
    if comparison.players.is_empty() {
        return lines;
    }
    let reasons = cohort.trials.iter().filter_map(|entry| entry.excluded);
    for same in grouped(
        reasons.filter(|&why| why != Exclusion::Practice),
        PartialEq::eq,
    ) {
        lines.push(format!(
            "{} left out of the comparison: {}.",
            count(same.len(), "trial"),
            same[0].name()
        ));
    }
    let cut_short = cohort
        .scored()
        .filter(|entry| entry.trial.end == crate::measures::TrialEnd::CutShort)
        .count();
    if cut_short > 0 {
        lines.push(format!(
            "{} cut short, and counted as not finding the key.",
            count(cut_short, "trial")
        ));
    }
    if comparison.unpaired > 0 {
        lines.push(format!(
            "{} left out for having one condition only.",
            count(comparison.unpaired, "player")
        ));
    }
    let noted = cohort.answering().filter(|run| {
        run.answers
            .get(&Topic::Notes.key())
            .is_some_and(|said| said == "yes")
    });
    let noted: Vec<_> = noted.map(|run| run.participant()).collect();
    if !noted.is_empty() {
        lines.push(format!(
            "Took notes or screenshots, and still counted: {}.",
            Escaped(&noted.join(", "))
        ));
    }
    match &cohort.codes {
        Some(codes) if comparison.paired => lines.extend(study_caveats(cohort, codes)),
        Some(_) => {}
        None => lines.push("These runs are no study: nothing balanced them, and each counts as a player of its own.".to_owned()),
    }
    lines
}

fn study_caveats(cohort: &Cohort, codes: &Codes) -> Vec<String> {
    let (players, mut lines) = (&cohort.comparison.players, Vec::new());
    let compared = codes
        .0
        .iter()
        .filter(|entry| players.iter().any(|player| player.name == entry.0));
    let size_of = |seat| {
        compared
            .clone()
            .filter(|entry| entry.1 == Group::of_seat(seat))
            .count()
    };
    let sizes: [usize; Group::COUNT] = std::array::from_fn(size_of);
    if sizes.iter().any(|&size| size != sizes[0]) {
        let [a, b, c, d] = sizes;
        lines.push(format!("The four groups have {a}, {b}, {c} and {d} players, so order and area set do not quite cancel."));
    }
    let first_block = cohort
        .scored()
        .filter(|entry| entry.run.block_of(entry.trial.area) == Some(1));
    if let Some(estimate) =
        Comparison::of(first_block, |entry| entry.score(cohort.primary)).estimate
    {
        let alone = interval(&estimate, false);
        lines.push(format!("In the first block alone, before any strategy can carry over, the difference is {alone}."));
    }
    if let Some(effect) =
        stats::smallest_effect(players.len()).filter(|_| players.len() >= FEWEST_PAIRS)
    {
        lines.push(format!(
            "{} players can show an effect of {effect:.2} standard deviations of their differences, four times in five.",
            players.len()
        ));
    }
    lines
}
