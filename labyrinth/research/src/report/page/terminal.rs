//! A terminal's attempts: their times against the limit, and where the balls were lost.

use labyrinth_terminals::{
    BALL_RADIUS, Failure, Maze, Part, SvgFigures, Ticks, WALL_THICKNESS, Wall,
};
use maud::{Markup, PreEscaped, html};

use super::plots::Axis;
use super::text::count;
use crate::measures::{Attempt, AttemptEnd, median};
use crate::report::cohort::grouped;

pub(super) fn times(attempts: &[&Attempt], model: Option<Ticks>) -> Markup {
    let model = model.map(Ticks::rounded_seconds);
    let limit = attempts.iter().find_map(|attempt| attempt.limit);
    let limit = limit.map(|limit| limit.rounded_seconds());
    let took = |attempt: &&Attempt| attempt.took.rounded_seconds();
    let is_won = |attempt: &&&Attempt| attempt.end == AttemptEnd::Solved;
    let axis = seconds_up_to(
        attempts
            .iter()
            .map(took)
            .chain(limit)
            .chain(model)
            .fold(1.0, f64::max),
    );
    let mut ends = grouped(attempts.iter().copied(), |a, b| {
        a.end.name() == b.end.name()
    });
    ends.sort_by_key(|same| (same[0].end != AttemptEnd::Solved, same[0].end.name()));
    let firsts = attempts.iter().filter(|attempt| attempt.number == 1);
    html! { figure {
        h4 { "Attempts at the terminal" }
        .plot.tall {
            @for same in ends {
                span { (same.len()) " " (same[0].end.name()) }
                (axis.strip(html! {
                    @if let Some(limit) = limit { (axis.upright("limit", limit)) }
                    @if let Some(model) = model { (axis.upright("chance", model)) }
                    g.faint { @for (at, attempt) in same.iter().enumerate() {
                        // Spread upright, so that equal times do not hide each other.
                        circle class=(if is_won(&attempt) { "won" } else { "lost" })
                            cx=(axis.at(took(attempt))) cy=(6 + 3 * ((at * 3 + 3) % 7)) r="4" {}
                    } }
                }))
            }
            span {} (axis.labels(|seconds| format!("{seconds} s")))
        }
        figcaption {
            @if let Some(limit) = limit { span.key.limit { (format!("limit {limit:.1} s")) } " " }
            @if let Some(model) = model { span.key.guess { (format!("modelled player {model:.1} s")) } }
            br;
            (count(attempts.len(), "attempt")) "; " (firsts.clone().filter(is_won).count())
            " of " (firsts.count()) " won at the first try."
            @if let Some(median) = median(attempts.iter().filter(is_won).map(took)) {
                (format!(" The median win took {median:.1} s."))
            }
        }
    } }
}

/// With at most four round marks.
fn seconds_up_to(longest: f64) -> Axis {
    let mut steps = (0..).map(|n| [1.0, 2.0, 5.0][n % 3] * 10_f64.powi(n as i32 / 3));
    let step = steps.find(|step| longest / step < 4.0).unwrap_or(longest);
    let marks = (0..4).map(|n| f64::from(n) * step);
    Axis {
        range: 0.0..longest,
        marks: marks.filter(|&at| at <= longest).collect(),
    }
}

pub(super) fn losses(maze: &Maze, attempts: &[&Attempt]) -> Markup {
    let (title, half) = ("Where balls were lost", maze.radius() + 0.3);
    let lost = attempts.iter().filter_map(|attempt| match attempt.end {
        AttemptEnd::Lost(cause, at) => Some((cause, at, attempt.end.name())),
        AttemptEnd::Solved | AttemptEnd::CutShort => None,
    });
    let causes = grouped(lost, |a, b| a.0 == b.0);
    if causes.is_empty() {
        return html! {};
    }
    let stances = maze.starting_stances();
    // The figures are numbers only, and hold no text from a file.
    let [under, over] = Part::flatten(&maze.parts(), |slot| stances[slot.index])
        .map(|figures| html! { g transform="scale(1 -1)" { (PreEscaped(SvgFigures(&figures).to_string())) } });
    html! { figure {
        h4 { (title) }
        svg.panel viewBox=(format!("-{half} -{half} {0} {0}", 2.0 * half)) role="img" aria-label=(title) {
            g transform="scale(1 -1)" {
                circle.brass r=(maze.radius()) {}
                (under)
                path.walls stroke-width=(WALL_THICKNESS) d=(outline(maze.walls().into_iter())) {}
                (over)
                circle.ball r=(BALL_RADIUS) {}
                @for &(cause, [x, y], _) in causes.iter().flatten() {
                    path.loss transform=(format!("translate({x:.2} {y:.2})")) d=(sign_of(cause)) {}
                }
            }
        }
        figcaption {
            @for same in &causes {
                span.whole {
                    svg.sign viewBox="-.3 -.3 .6 .6" { path.loss transform="scale(1 -1)" d=(sign_of(same[0].0)) {} }
                    (same.len()) " " (same[0].2)
                }
                " "
            }
        }
    } }
}

fn outline(walls: impl Iterator<Item = Wall>) -> String {
    let points = walls.flat_map(|wall| wall.points().into_iter().enumerate());
    points
        .map(|(at, [x, y])| format!("{}{x:.2} {y:.2}", if at == 0 { 'M' } else { 'L' }))
        .collect()
}

/// An outline about half a ring across.
fn sign_of(cause: Failure) -> &'static str {
    const CIRCLE: &str = "M-.2 0a.2 .2 0 1 0 .4 0a.2 .2 0 1 0-.4 0z";
    const TRIANGLE: &str = "M-.23 .17h.46l-.23-.42z";
    const DIAMOND: &str = "M-.25 0l.25 .25l.25-.25l-.25-.25z";
    const SQUARE: &str = "M-.17-.17h.34v.34h-.34z";
    const SIGNS: [&str; Failure::ALL.len()] = [CIRCLE, TRIANGLE, DIAMOND, SQUARE];
    SIGNS[cause as usize]
}
