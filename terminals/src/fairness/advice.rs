//! The errors of a maze with no route or with a shortcut, each with what to change.

use pathfinding::prelude::dijkstra;

use super::check::{Needs, ring_path};
use super::{Cheese, Family, Hit, Stuck, play, propose_time_limit_s};
use crate::grid::distance;
use crate::pieces::HOLE_RADIUS;
use crate::{Cell, Door, Edge, Maze, Script, Survey, Ticks};
use labyrinth_text::Problem;
use labyrinth_text::path;

/// The most words of a winning script that a message quotes.
const QUOTED_WORDS: usize = 8;

/// The most changes that a message spells out.
const LISTED_CHANGES: usize = 3;

/// With fewer moves towards the centre, a route seldom withstands shallow play.
const INWARD_MOVES_WANTED: usize = 3;

/// What it costs a way out, in cells walked, to go through a hole or a wall. A hole on an open
/// way is the likelier mistake.
const HOLE_COST: u32 = 1000;
const WALL_COST: u32 = 2500;

/// Something that shuts the way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Wall(Edge),
    Hole(Cell),
}

impl Obstacle {
    /// In the panel's frame.
    pub fn middle(self) -> [f32; 2] {
        match self {
            Self::Wall(edge) => edge.point(0.5),
            Self::Hole(cell) => cell.centre(),
        }
    }
}

/// The fewest things to take away for a route, from the centre outward. With a route there are none.
pub fn obstacles(maze: &Maze) -> Vec<Obstacle> {
    let (plan, exit) = (maze.plan(), maze.exit());
    let wall = |from, to| Some(Edge::between(from, to)).filter(|&edge| plan.has_wall(edge));
    let hole = |cell| maze.must_avoid(cell).then_some(cell);
    let steps = |&from: &Cell| {
        plan.neighbours(from).map(move |to| {
            let cost = wall(from, to).map_or(0, |_| WALL_COST) + hole(to).map_or(0, |_| HOLE_COST);
            (to, 1 + cost)
        })
    };
    let (way, _) = dijkstra(&Cell::CENTRE, steps, |&cell| cell == exit).unwrap_or_default();
    let met = |&[from, to]: &[Cell; 2]| {
        [
            wall(from, to).map(Obstacle::Wall),
            hole(to).map(Obstacle::Hole),
        ]
    };
    way.array_windows().flat_map(met).flatten().collect()
}

/// Names the fewest changes that would open a route.
pub(super) fn no_route(maze: &Maze) -> Problem {
    let change = |obstacle| match obstacle {
        Obstacle::Wall(edge) => (ring_path(edge.cell()), edge.how_to_open()),
        Obstacle::Hole(cell) => {
            let before = maze
                .hazards()
                .iter()
                .take_while(|hazard| hazard.swallows_at() != Some(cell));
            (
                path!["hazards", before.count()],
                format!("move the hole at {cell}"),
            )
        }
    };
    let (places, mut words): (Vec<_>, Vec<_>) = obstacles(maze).into_iter().map(change).unzip();
    if words.len() > LISTED_CHANGES + 1 {
        let rest = words.split_off(LISTED_CHANGES).len();
        words.push(format!("make {rest} more changes further on"));
    }
    let message = format!(
        "no route leads from the centre to the exit at {}. One way to open it: {}",
        maze.exit(),
        words.join(", and ")
    );
    Problem::new(places.into_iter().next().unwrap_or_default(), message)
}

/// Blames the time limit, or else the piece that bars the route where the solver got stuck.
pub(super) fn no_script(maze: &Maze, survey: &Survey, stuck: &Stuck) -> Problem {
    if stuck.is_late() {
        let message = "no lever script wins in so short a time, though one does with more";
        return Problem::new(path!["time_limit_s"], message);
    }
    let barrier = |&[from, to]: &[Cell; 2]| {
        maze.hazards().iter().position(|hazard| {
            let bars = |door: &Door| door.starts_barred && door.edge == Edge::between(from, to);
            hazard.doors().iter().any(bars)
                || [Some(from), Some(to)].contains(&hazard.swallows_at())
        })
    };
    let from = survey.route.iter().position(|&cell| cell == stuck.cell);
    let onward = survey.route[from.unwrap_or(0)..].array_windows();
    let message = format!("no lever script wins; {stuck}");
    match { onward }.find_map(barrier) {
        Some(at) => {
            let (kind, cell) = (maze.hazards()[at].kind(), maze.hazards()[at].cell());
            let cause = format!(
                "The {kind} at {cell} bars the route: see that it can be dealt with before the ball gets there"
            );
            Problem::new(path!["hazards", at], format!("{message}. {cause}"))
        }
        None => Problem::new(ring_path(stuck.cell), message),
    }
}

/// One error for all the families that win too often.
pub(super) fn shortcut(
    maze: &Maze,
    survey: &Survey,
    median: Option<Ticks>,
    found: &Cheese,
    needs: Needs,
) -> Option<Problem> {
    let allowed = |family| match family {
        Family::Mash => needs.mash_wins() as usize,
        _ => 0,
    };
    // Each such family's quickest win of those that it may not have.
    let too_many = |family| found.hits_of(family).nth(allowed(family));
    let hits: Vec<&Hit> = Family::ALL.into_iter().filter_map(too_many).collect();
    let quickest = hits.iter().min_by_key(|hit| hit.time)?;

    let tally = |&&Hit { family, .. }: &&Hit| {
        let (wins, runs) = (found.hits_of(family).count(), found.runs_of(family));
        match allowed(family) {
            0 => format!("{family} wins {wins} of {runs} runs"),
            may => format!("{family} wins {wins} of {runs} runs, where {may} may"),
        }
    };
    let remedies = [
        shorter_limit(median, quickest, needs),
        hole_in_its_way(maze, survey, quickest),
        Some(more_inward_moves(survey)),
    ];
    let message = format!(
        "shortcut: {}; `{}` wins in {:.1} s. Try {}. If it is meant to be this easy, add \
         `teaching: \"why\"`",
        hits.iter().map(tally).collect::<Vec<_>>().join(", "),
        opening(&quickest.script),
        quickest.time.seconds(),
        Vec::from_iter(remedies.into_iter().flatten()).join(", or "),
    );
    Some(Problem::new(path!["rings"], message))
}

/// A limit that is too short for the shortcuts and still long enough for the careful player.
fn shorter_limit(median: Option<Ticks>, quickest: &Hit, needs: Needs) -> Option<String> {
    let least_s = propose_time_limit_s(median?, needs.time_factor);
    let most_s = ((quickest.time.seconds() * 10.0).ceil() - 1.0) / 10.0;
    (least_s <= most_s).then(|| format!("a `time_limit_s` from {least_s} to {most_s}"))
}

/// An empty cell off the route, whose middle the shortcut's ball rolls over.
fn hole_in_its_way(maze: &Maze, survey: &Survey, hit: &Hit) -> Option<String> {
    let free =
        |cell| !survey.route.contains(&cell) && maze.hazards().iter().all(|h| h.cell() != cell);
    let over = |position| {
        Cell::containing(position, maze.rings())
            .filter(|&cell| free(cell) && distance(position, cell.centre()) < HOLE_RADIUS)
    };
    let cell = play(maze, &hit.script).path().find_map(over)?;
    Some(format!("a hole at {cell}, where that ball strays"))
}

fn more_inward_moves(survey: &Survey) -> String {
    let inward = |[from, to]: &&[Cell; 2]| to.ring < from.ring;
    match survey.route.array_windows().filter(inward).count() {
        few @ ..INWARD_MOVES_WANTED => format!(
            "a route that turns inward {INWARD_MOVES_WANTED} times (this one: {few}), each time \
             through a gap with a wall just past it"
        ),
        _ => "one more inward turn on the route, or one that goes the other way round".to_owned(),
    }
}

fn opening(script: &Script) -> String {
    let text = script.to_string();
    match text.match_indices(' ').nth(QUOTED_WORDS - 1) {
        Some((end, _)) => format!("{} ...", &text[..end]),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Outcome;
    use crate::samples::{OPEN, maze, script, with};

    fn hit(words: &str, seconds: f32) -> Hit {
        Hit {
            family: Family::Hold,
            script: script(words),
            time: Ticks::from_seconds(seconds),
        }
    }

    #[test]
    fn the_advised_limit_suits_the_careful_player_and_ends_before_the_shortcut() {
        let median = Some(Ticks::from_seconds(5.0));
        let advice = |seconds| shorter_limit(median, &hit("R9", seconds), Needs::USUAL);
        assert_eq!(advice(8.0).unwrap(), "a `time_limit_s` from 6.5 to 7.9");
        assert_eq!(advice(8.05).unwrap(), "a `time_limit_s` from 6.5 to 8");
        assert_eq!(advice(6.5), None);
    }

    #[test]
    fn a_maze_has_obstacles_only_while_it_has_no_route() {
        assert_eq!(obstacles(&maze(OPEN)), []);
        let shut = maze("Terminal(time_limit_s: 9, exit: 0, rings: [(gaps: [0]), (gaps: [])])");
        assert_eq!(obstacles(&shut), [Obstacle::Wall(Edge::Inner(shut.exit()))]);
    }

    #[test]
    fn the_advised_hole_catches_the_shortcut() {
        let open = maze(OPEN);
        let mut advised = 0;
        for words in ["R10", "L10"] {
            let Some(advice) = hole_in_its_way(&open, &open.survey(), &hit(words, 10.0)) else {
                continue;
            };
            let numbers: Vec<_> = advice
                .split([' ', ','])
                .filter(|word| word.parse::<u8>().is_ok())
                .collect();
            let hole = format!(
                "hazards: [Hole(ring: {}, cell: {})]",
                numbers[0], numbers[1]
            );
            let holed = maze(&with(OPEN, &hole));
            assert_eq!(play(&holed, &script(words)).outcome, Outcome::Hole);
            assert_eq!(holed.survey().route, open.survey().route);
            advised += 1;
        }
        assert!(advised > 0);
    }
}
