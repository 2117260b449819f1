//! What `check` says about the terminal, as its searches come in.

use bevy_egui::egui::{Button, Label, ProgressBar, RichText, Ui};
use labyrinth_editing::draft::terminal::what_fits;
use labyrinth_editing::judge::Findings;
use labyrinth_terminals::fairness::{
    Family, Slack, Tally, Verdict, propose_medals, propose_time_limit_s,
};
use labyrinth_terminals::{Recipe, Script, TerminalSpec};

use super::super::widgets::{self, Grade};
use super::Shown;
use crate::editor::checks::{Standing, Verdicts};
use crate::game::ui::theme;

/// Gives a script that the author wants to watch, with its name.
pub(super) fn show(
    ui: &mut Ui,
    shown: &Shown,
    verdicts: &Verdicts,
    spec: &mut TerminalSpec,
) -> Option<(String, Script)> {
    let mut watch = None;
    // In a scope of its own, so that the fields below keep the keyboard as this part grows.
    ui.push_id("verdict", |ui| {
        if !shown.problems.is_empty() {
            ui.label(Grade::Bad.text("Cannot be played").size(18.0));
            let fitting = what_fits(spec).0;
            if fitting.build().is_ok() && ui.button("Remove what does not fit").clicked() {
                *spec = fitting;
            }
            return;
        }
        let (standing, nothing) = (verdicts.standing(spec), Verdict::default());
        let verdict = standing.verdict().unwrap_or(&nothing);
        headline(ui, standing, shown.survey.route.is_empty());
        watch = searches(ui, verdict, shown, spec);
        ui.separator();
    });
    watch
}

pub(in super::super) fn findings(standing: Standing) -> Findings {
    let of = |verdict: &Verdict| Findings::of(verdict.errors.clone(), verdict.warnings.clone());
    standing.verdict().map(of).unwrap_or_default()
}

pub(in super::super) fn grade(standing: Standing) -> Grade {
    let counts = standing.verdict().map_or((0, 0), |verdict| {
        (verdict.errors.len(), verdict.warnings.len())
    });
    Grade::of(counts.0, counts.1, matches!(standing, Standing::Done(_)))
}

fn headline(ui: &mut Ui, standing: Standing, has_no_route: bool) {
    let (grade, words) = match grade(standing) {
        _ if has_no_route => (Grade::Bad, "No way out yet"),
        Grade::Good => (Grade::Good, "Fair"),
        Grade::Warned => (Grade::Warned, "Fair, with warnings"),
        Grade::Unknown => (Grade::Unknown, "Checking"),
        Grade::Bad => (Grade::Bad, "Not fair yet"),
    };
    ui.horizontal(|ui| {
        ui.label(grade.text(words).size(18.0));
        if let Standing::Running(status, _) = standing {
            ui.add(
                Label::new(
                    RichText::new(status.stage.to_string())
                        .small()
                        .color(theme::FADED),
                )
                .truncate(),
            );
        }
    });
    let share = match standing {
        Standing::Waiting => 0.0,
        Standing::Running(status, _) => status.done as f32 / status.total.max(1) as f32,
        Standing::Done(_) => 1.0,
    };
    ui.add(
        // In steps, since each change of the picture takes time from the searches.
        ProgressBar::new((share * 20.0).floor() / 20.0)
            .desired_height(4.0)
            .fill(theme::TARNISH),
    );
}

/// Always the same rows, so that nothing below moves while the searches run.
fn searches(
    ui: &mut Ui,
    verdict: &Verdict,
    shown: &Shown,
    spec: &mut TerminalSpec,
) -> Option<(String, Script)> {
    let mut watch = None;
    let waiting = |ui: &mut Ui| ui.label(Grade::Unknown.text(""));
    widgets::row(ui, "Can be solved", |ui| match &verdict.solution {
        Some(Ok(solution)) => {
            if ui
                .button(format!("▶ in {:.1} s", solution.time.seconds()))
                .on_hover_text("Watch it")
                .clicked()
            {
                watch = Some(("The solution".to_owned(), solution.script.clone()));
            }
        }
        Some(Err(stuck)) => drop(
            ui.label(Grade::Bad.text("none found"))
                .on_hover_text(stuck.to_string()),
        ),
        None => drop(waiting(ui)),
    });
    let players: [(&str, &str, fn(&Slack) -> &Tally); 2] = [
        (
            "Careful player wins",
            "It has a plan, a quarter of a second's delay and an unsteady hand.",
            |slack| &slack.careful,
        ),
        (
            "Heedless player wins",
            "It follows the route, and never waits or dodges. In a good puzzle it loses.",
            |slack| &slack.heedless,
        ),
    ];
    for (name, about, tally_of) in players {
        let tally = verdict.slack.as_ref().map(tally_of);
        let losses = tally.and_then(Tally::losses_in_words);
        widgets::row(ui, name, |ui| match tally {
            Some(tally) => ui.label(format!("{} of {}", tally.wins(), tally.tries())),
            None => waiting(ui),
        })
        .on_hover_text(losses.map_or(about.into(), |losses| format!("{about}\n{losses}.")));
    }
    let median = verdict
        .slack
        .as_ref()
        .and_then(|slack| slack.careful.median());
    let factor = Recipe::new(shown.maze.rings(), 0).time_factor;
    let needs = median.map_or("Needs".into(), |median| {
        format!("Needs {:.1} s", median.seconds())
    });
    widgets::row(ui, &needs, |ui| {
        let proposal = median.map(|median| propose_time_limit_s(median, factor));
        let words = proposal.map_or("Propose a time limit".into(), |seconds| {
            format!("Set the limit to {seconds} s")
        });
        let button = ui.add_enabled(
            proposal.is_some_and(|seconds| seconds != spec.time_limit_s),
            Button::new(words),
        );
        let button = button.on_hover_text(format!("{factor} times the careful player's median"));
        if let Some(seconds) = proposal.filter(|_| button.clicked()) {
            spec.time_limit_s = seconds;
        }
    });
    widgets::row(ui, "Shortcuts", |ui| match &verdict.cheese {
        _ if spec.teaching.is_some() => drop(ui.label("allowed: it teaches")),
        Some(cheese) if cheese.best_hits().next().is_none() => {
            drop(ui.label(format!("none in {} runs", cheese.runs())))
        }
        Some(cheese) => {
            let wins: usize = Family::ALL
                .into_iter()
                .map(|family| cheese.hits_of(family).count())
                .sum();
            ui.menu_button(format!("▶ {wins} of {} runs win", cheese.runs()), |ui| {
                for hit in Family::ALL
                    .into_iter()
                    .flat_map(|family| cheese.hits_of(family).take(2))
                {
                    if ui
                        .button(format!(
                            "▶ {} wins in {:.1} s",
                            hit.family,
                            hit.time.seconds()
                        ))
                        .clicked()
                    {
                        watch = Some((format!("Shortcut: {}", hit.family), hit.script.clone()));
                    }
                }
            });
        }
        None => drop(waiting(ui)),
    });
    watch
}

/// The solution and the medal times that the file keeps.
pub(super) fn stored_proof(
    ui: &mut Ui,
    verdict: Option<&Verdict>,
    shown: &Shown,
    spec: &mut TerminalSpec,
) {
    let found = verdict.and_then(|verdict| {
        let exact = verdict.solution.as_ref()?.as_ref().ok()?;
        Some((exact, verdict.slack.as_ref()?))
    });
    let button = ui.add_enabled(found.is_some(), Button::new("Take both from the check"));
    let button = button.on_hover_text(
        "Keeps the careful player's plan, and times from that player and the solver",
    );
    if let Some((exact, slack)) = found.filter(|_| button.clicked()) {
        spec.solution = Some(slack.plan.as_ref().unwrap_or(&exact.script).to_string());
        spec.medals_s = propose_medals(&shown.maze, exact, slack);
    }
    let mut script = spec.solution.clone().unwrap_or_default();
    if widgets::paragraph(ui, &mut script, "A lever script, such as R2.5 L1 W0.25").changed() {
        spec.solution = Some(script).filter(|script| !script.trim().is_empty());
    }
    if let Some(medals) = &mut spec.medals_s {
        for (name, time_s) in [
            ("Gold", &mut medals.gold),
            ("Silver", &mut medals.silver),
            ("Bronze", &mut medals.bronze),
        ] {
            widgets::row(ui, name, |ui| {
                ui.add(widgets::number(time_s, 0.1..=600.0, " s"))
            });
        }
        if ui.button("Remove the medals").clicked() {
            spec.medals_s = None;
        }
    }
}
