//! `solve`, `cheese` and `slack`.

use std::fmt::Write;

use labyrinth_terminals::fairness::{self, Cancelled, Family, Hit, Tally};
use labyrinth_terminals::{Loss, Maze, REACTION_MS, Ticks};
use serde_json::json;

use super::{tidy, watched};
use crate::cli::{Failure, Reply};

pub fn solve(maze: &Maze) -> Result<Reply, Failure> {
    Ok(
        match watched("", |progress| fairness::solve(maze, progress))? {
            Ok(solution) => {
                let (seconds, lever) =
                    (solution.time.rounded_seconds(), solution.script.to_string());
                let limit = maze.time_limit().rounded_seconds();
                let text = format!("Solved in {seconds:.2} s of {limit} s by:\n{lever}");
                Reply::new(
                    json!({ "solved": true, "seconds": seconds, "lever": lever }),
                    text,
                )
            }
            Err(stuck) => {
                let json = json!({
                    "solved": false,
                    "seconds": null,
                    "lever": null,
                    "stuck": { "ring": stuck.cell.ring, "cell": stuck.cell.index },
                    "message": stuck.to_string(),
                });
                Reply::new(json, stuck.to_string())
            }
        },
    )
}

pub fn cheese(maze: &Maze) -> Result<Reply, Failure> {
    let found = watched("", |progress| fairness::cheese(maze, progress))?;
    let hit = |hit: &Hit| {
        let (lever, seconds) = (hit.script.to_string(), hit.time.rounded_seconds());
        json!({ "family": hit.family, "lever": lever, "seconds": seconds })
    };
    let family = |family| json!({ "family": family, "runs": found.runs_of(family), "wins": found.hits_of(family).count() });
    let json = json!({
        "runs": found.runs(),
        "hits": found.best_hits().map(hit).collect::<Vec<_>>(),
        "families": Family::ALL.map(family),
    });

    let mut text = String::new();
    for family in Family::ALL {
        let (wins, runs) = (found.hits_of(family).count(), found.runs_of(family));
        let _ = writeln!(text, "{family:6} wins {wins} of {runs} runs");
        for hit in found.best_hits().filter(|hit| hit.family == family) {
            let _ = writeln!(
                text,
                "  in {:.2} s: --lever \"{}\"",
                hit.time.seconds(),
                hit.script
            );
        }
    }
    if found.best_hits().next().is_none() {
        let _ = writeln!(text, "No shortcut found in {} runs.", found.runs());
    }
    Ok(Reply::new(json, text))
}

pub fn slack(maze: &Maze) -> Result<Reply, Failure> {
    let (exact, slack, delay_ms) = watched("", |progress| {
        let exact = fairness::solve(maze, progress)?.ok();
        let slack = fairness::slack(maze, exact.as_ref(), progress)?;
        let delay_ms = fairness::longest_delay_ms(maze, &slack, progress)?;
        Ok::<_, Cancelled>((exact, slack, delay_ms))
    })?;
    let medals = (exact.as_ref()).and_then(|exact| fairness::propose_medals(maze, exact, &slack));
    let script = (slack.plan.clone()).or(exact.map(|exact| exact.script));
    let (careful, heedless) = (&slack.careful, &slack.heedless);
    let loss = |(loss, count): (Loss, u32)| json!({ "fate": loss.fate, "ring": loss.cell.ring, "cell": loss.cell.index, "count": count });
    let json = json!({
        "tries": careful.tries(),
        "wins": careful.wins(),
        "heedless_wins": heedless.wins(),
        "median_s": careful.median().map(Ticks::rounded_seconds),
        "max_delay_ms": delay_ms.unwrap_or(0),
        "losses": Vec::from_iter(careful.losses().into_iter().map(loss)),
        "solution": script.as_ref().map(ToString::to_string),
        "medals_s": medals.map(|medals| [medals.gold, medals.silver, medals.bronze].map(tidy)),
    });
    let outcome = |tally: &Tally| {
        let losses = tally.losses_in_words().map(|words| format!(": {words}"));
        format!(
            "wins {} of {} tries{}",
            tally.wins(),
            tally.tries(),
            losses.unwrap_or_default()
        )
    };
    let limit = maze.time_limit().seconds();
    let mut text = format!(
        "With a delay of {REACTION_MS} ms the careful player {}.\n",
        outcome(careful)
    );
    let _ = match careful.median().map(Ticks::seconds) {
        Some(median) => {
            let factor = limit / median;
            writeln!(
                text,
                "Its median is {median:.1} s; the limit of {limit:.1} s is {factor:.2} times that."
            )
        }
        None => writeln!(
            text,
            "Half of its tries or more never get out, so it has no median."
        ),
    };
    let _ = match delay_ms {
        Some(delay_ms) => writeln!(
            text,
            "The longest delay that still wins 90 is {delay_ms} ms."
        ),
        None => writeln!(text, "It does not win 90 even with no delay."),
    };
    let _ = writeln!(text, "The heedless player {}.", outcome(heedless));
    if let Some((script, medals)) = script.zip(medals) {
        let (gold, silver, bronze) = (medals.gold, medals.silver, medals.bronze);
        let _ = writeln!(
            text,
            "For the file:\n    solution: \"{script}\",\n    medals_s: (gold: {gold}, silver: {silver}, bronze: {bronze}),"
        );
    }
    Ok(Reply::new(json, text))
}
