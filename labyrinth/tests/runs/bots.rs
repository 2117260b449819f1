use labyrinth_rules::bot::Bot;
use labyrinth_rules::run::{Event, KeyPlace};

use crate::support::*;

#[test]
fn the_perfect_bot_finishes_and_no_pose_is_refused() {
    let mut run = new_run(&three_areas());
    let (finished, events) = play_out(&mut run, Bot::perfect());
    assert!(
        finished,
        "stopped at {:?} after {:?}",
        run.pose(),
        run.tick()
    );
    assert_eq!(run.key(), KeyPlace::Pedestal);
    assert_eq!(run.solved_areas().count(), 3);
    assert!(!events.contains(&Event::PoseRefused));
}
