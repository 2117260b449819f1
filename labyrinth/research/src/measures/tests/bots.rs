//! The perfect bot, whose measures are known beforehand.

use labyrinth_rules::modes::{ModeKind, SectionOptions};
use labyrinth_rules::run::Outcome;
use labyrinth_rules::section::generate;
use labyrinth_rules::seed::Seed;

use super::*;

#[test]
fn the_perfect_bot_walks_the_shortest_way_in_sections_played_alone() {
    for (mode, braid) in [
        (ModeKind::Plain, 0.0),
        (ModeKind::Plain, 0.5),
        (ModeKind::Quest, 0.0),
    ] {
        let options = SectionOptions {
            width: 6,
            height: 6,
            braid,
            collectibles: 2,
            ..SectionOptions::new(mode)
        };
        let campaign = Arc::new(Campaign::of_section(
            generate(&options, &Seed::from(3)).unwrap(),
        ));
        let trial = played_by(Bot::perfect(), &campaign).trials.remove(0);
        let [shortest, walked, _] = moves_of(&trial);
        assert_eq!(
            (walked, trial.efficiency(), trial.wrong_turn_rate()),
            (shortest, Some(1.0), Some(0.0)),
            "{mode}"
        );
    }
}

#[test]
fn the_perfect_bot_has_an_efficiency_of_one() {
    let source = labyrinth_text::Source::new(
        "test",
        include_str!("../../../../../tests/content/three-areas.ron"),
    );
    let campaign = Arc::new(Campaign::build(source.parse().unwrap()).unwrap());
    let trials = played_by(Bot::perfect(), &campaign).trials;
    let perfect: Vec<_> = trials.iter().filter_map(Trial::efficiency).collect();
    assert!(
        perfect.len() >= 2 && perfect.iter().all(|&efficiency| efficiency == 1.0),
        "{perfect:?}"
    );
}

#[test]
fn a_maze_chase_played_alone_is_won_at_its_first_cleared_level() {
    let text = r########"Section(mode: MazeChase, maze_chase: (
        map: ["#######", "# ....#", "#######"], player: (1, 1), ghosts: []))"########;
    let source = labyrinth_text::Source::new("test", text);
    let section = labyrinth_rules::section::SectionFile::read(&source)
        .unwrap()
        .section;
    let run = played_by(Bot::perfect(), &Arc::new(Campaign::of_section(section)));
    assert_eq!(
        (run.outcome, run.trials[0].end),
        (Some(Outcome::Finished), TrialEnd::Found)
    );
}
