//! A terminal's attempts: their times against the limit, and where the balls were lost.

use labyrinth_terminals::{BALL_RADIUS, Failure, Maze, Part, SvgFigures, WALL_THICKNESS, Wall};

use super::plots::{self, Scale};
use super::text::count;
use crate::measures::{Attempt, AttemptEnd};
use crate::report::cohort::grouped;

pub(super) fn times(out: &mut String, attempts: &[&Attempt]) {
    let limit = attempts
        .iter()
        .find_map(|attempt| attempt.limit)
        .map(|limit| limit.rounded_seconds());
    let took = |attempt: &&Attempt| attempt.took.rounded_seconds();
    let longest = attempts.iter().map(took).chain(limit).fold(1.0, f64::max);
    let mut ends = grouped(attempts.iter().copied(), |a, b| {
        a.end.name() == b.end.name()
    });
    ends.sort_by_key(|same| (same[0].end != AttemptEnd::Solved, same[0].end.name()));
    let (scale, bottom) = (
        Scale(0.0..1.04 * longest, 100.0..372.0),
        18.0 + 30.0 * ends.len() as f64,
    );
    let step = (0..)
        .map(|n| [1.0, 2.0, 5.0][n % 3] * 10_f64.powi(n as i32 / 3))
        .find(|step| longest / step < 6.0);
    let marks: Vec<f64> = (0..6)
        .map(|n| f64::from(n) * step.unwrap_or(1.0))
        .filter(|&at| at <= longest)
        .collect();

    *out += "<figure><h4>Attempts at the terminal</h4>";
    plots::open(
        out,
        380.0,
        bottom + 22.0,
        "The length of each attempt, against the time limit",
    );
    scale.rule(out, &marks, 18.0..bottom, |seconds| format!("{seconds} s"));
    if let Some(limit) = limit {
        let x = scale.at(limit);
        put!(
            out,
            "<path class=\"limit\" d=\"M{x} 16V{bottom}\"/><text class=\"end head\" x=\"{x}\" y=\"11\">limit {limit:.0} s</text>"
        );
    }
    for (row, same) in ends.iter().enumerate() {
        let (y, end) = (33.0 + 30.0 * row as f64, same[0].end);
        put!(
            out,
            "<text class=\"end\" x=\"90\" y=\"{}\">{} {}</text><g class=\"faint\">",
            y + 4.0,
            same.len(),
            end.name()
        );
        for (at, attempt) in same.iter().enumerate() {
            // Spread upright, so that equal times do not hide each other.
            let (x, y) = (
                scale.at(took(attempt)),
                y + 3.0 * ((at * 3 + 3) % 7) as f64 - 9.0,
            );
            let class = if end == AttemptEnd::Solved {
                "won"
            } else {
                "lost"
            };
            put!(
                out,
                "<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"4\"/>"
            );
        }
        *out += "</g>";
    }
    let players = attempts.iter().filter(|attempt| attempt.number == 1);
    let first_time = players
        .clone()
        .filter(|attempt| attempt.end == AttemptEnd::Solved)
        .count();
    put!(
        out,
        "</svg><figcaption>{}; {first_time} of {} won at the first try.",
        count(attempts.len(), "attempt"),
        players.count()
    );
    if let Some(median) = crate::measures::median(
        attempts
            .iter()
            .filter(|attempt| attempt.end == AttemptEnd::Solved)
            .map(took),
    ) {
        put!(out, " The median win took {median:.1} s.");
    }
    *out += "</figcaption></figure>";
}

pub(super) fn losses(out: &mut String, maze: &Maze, attempts: &[&Attempt]) {
    let (radius, title) = (maze.radius(), "Where balls were lost");
    let half = radius + 0.3;
    put!(
        out,
        "<figure><h4>{title}</h4><svg class=\"panel\" viewBox=\"-{half} -{half} {0} {0}\" role=\"img\" aria-label=\"{title}\">",
        2.0 * half
    );
    put!(
        out,
        "<g transform=\"scale(1 -1)\"><circle class=\"brass\" r=\"{radius}\"/>"
    );
    let stances = maze.starting_stances();
    let [under, over] = Part::flatten(&maze.parts(), |slot| stances[slot.index]);
    put!(
        out,
        "<g transform=\"scale(1 -1)\">{}</g>",
        SvgFigures(&under)
    );
    draw_walls(out, "walls", WALL_THICKNESS, maze.walls().into_iter());
    put!(
        out,
        "<g transform=\"scale(1 -1)\">{}</g>",
        SvgFigures(&over)
    );
    put!(out, "<circle class=\"ball\" r=\"{BALL_RADIUS}\"/>");
    let mut causes = Vec::new();
    for attempt in attempts {
        if let AttemptEnd::Lost(cause, [x, y]) = attempt.end {
            put!(
                out,
                "<path class=\"loss\" transform=\"translate({x:.2} {y:.2})\" d=\"{}\"/>",
                sign_of(cause)
            );
            causes.push((cause, attempt.end.name()));
        }
    }
    *out += "</g></svg><figcaption>";
    if causes.is_empty() {
        *out += "No ball was lost.";
    }
    for same in grouped(causes, PartialEq::eq) {
        let ((cause, name), lost) = (same[0], same.len());
        put!(
            out,
            "<span class=\"whole\"><svg class=\"sign\" viewBox=\"-.3 -.3 .6 .6\"><path class=\"loss\" transform=\"scale(1 -1)\" d=\"{}\"/></svg>{lost} {name}</span> ",
            sign_of(cause)
        );
    }
    *out += "</figcaption></figure>";
}

fn draw_walls(out: &mut String, class: &str, width: f32, walls: impl Iterator<Item = Wall>) {
    put!(out, "<path class=\"{class}\" stroke-width=\"{width}\" d=\"");
    for (at, [x, y]) in walls.flat_map(|wall| wall.points().into_iter().enumerate()) {
        put!(out, "{}{x:.2} {y:.2}", if at == 0 { 'M' } else { 'L' });
    }
    *out += "\"/>";
}

/// An outline about half a ring across.
fn sign_of(cause: Failure) -> &'static str {
    match cause {
        Failure::Timeout => "M-.2 0a.2 .2 0 1 0 .4 0a.2 .2 0 1 0-.4 0z",
        Failure::Hole => "M-.23 .17h.46l-.23-.42z",
        Failure::AntiBall => "M-.25 0l.25 .25l.25-.25l-.25-.25z",
        Failure::Reset => "M-.17-.17h.34v.34h-.34z",
    }
}
