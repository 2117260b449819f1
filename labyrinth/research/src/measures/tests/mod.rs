//! Scripted walks through real runs. Every expected value is counted from the drawing beside it.

mod bots;
mod clues;
mod sittings;
mod walks;

use std::convert::Infallible;
use std::sync::Arc;

use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::Campaign;
use labyrinth_rules::grid::Heading::{Down, Left, Right, Up};
use labyrinth_rules::recording::{Note, Recorder, Recording};
use labyrinth_rules::run::{GIVE_UP_AFTER, Press, Run, Start};
use labyrinth_rules::save::Labels;

use super::script::{BACK, IN, MOVE, Script, campaign_of, person};
use super::*;

/// The chute is 19 moves in, past junctions at (3, 1), (5, 3) and (9, 5).
pub const THREE_FORKS: &str = r######"rows: [
    "###S#######",
    "#.....#...#",
    "#.###.#.#.#",
    "#.#.....#.#",
    "#.#.#####.#",
    "#.#...#...#",
    "#.###.#.#.#",
    "#...#.#v#.#",
    "#####X#####",
]"######;
pub const STRAIGHT_THERE: &str = "D RRDD RRUURRDDDD LLDD";

fn at_the_clue(section: &str) -> Script {
    let mut script = Script::new(&campaign_of(section, ""));
    script.solve();
    script
}

fn measure(recordings: &[&Arc<Recording>]) -> Playthrough {
    Playthrough::of(&join(recordings.iter().copied().cloned().collect()))
}

fn trial_of(script: Script) -> Trial {
    measure(&[&script.finish()]).trials.remove(0)
}

fn moves_of(trial: &Trial) -> [usize; 3] {
    let distance = trial.distance.unwrap();
    [distance.shortest, distance.walked, distance.returning]
}

fn hold_and_return() -> Script {
    let mut script = at_the_clue(THREE_FORKS);
    script.face(Down, 239).press(Press::Hold(0));
    script.walk(IN).walk("D RRDD LL RRUULL U").walk(BACK);
    script
        .face(Down, 1)
        .press(Press::Hold(0))
        .face(Down, 83 + 119)
        .press(Press::Hold(0));
    script.walk(IN).walk(STRAIGHT_THERE).press(Press::Chute(0));
    script
}

/// Finds the key, and gives up at the plate door beyond it.
pub fn giving_up_after_the_key() -> Script {
    let mut script = at_the_clue(
        r######"rows: [
            "#S#####",
            "#..v###",
            "#.#####",
            "#.....#",
            "#.a.b.#",
            "#.....#",
            "###=###",
            "###X###",
        ], legend: [('a', Plate(Sun)), ('b', Plate(Moon))], plate_order: [Moon, Sun]"######,
    );
    script.walk(IN).walk("DRR").press(Press::Chute(0));
    script.face(Up, GIVE_UP_AFTER.0).press(Press::GiveUp);
    script
}

pub fn played_by(mut bot: Bot, campaign: &Arc<Campaign>) -> Playthrough {
    let mut run = Run::new(Arc::clone(campaign), Start::default());
    let mut recorder = Recorder::new(Vec::new(), &run, person(1, Labels::new())).unwrap();
    let Ok(finished) = bot.play(&mut run, |run, input, events| {
        recorder.record(run, input, events).unwrap();
        Ok::<_, Infallible>(())
    });
    assert!(finished);
    measure(&[&Arc::new(
        Recording::read(recorder.finish(&run).unwrap()).unwrap(),
    )])
}
