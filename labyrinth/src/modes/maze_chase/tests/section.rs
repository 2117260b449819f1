//! A maze chase as a section, alone and in a campaign.

use std::sync::Arc;

use super::*;
use crate::floor;
use crate::floor::{PursuerKind, SectionInput, SectionStatus, Setting};
use crate::grid::Point;
use crate::modes::{Mode, ModeKind, ModeState, SectionEvent, SectionOptions};
use crate::section::{self, BotStyle, Furnishing, Section, SectionState, rehearse};
use crate::seed::Seed;

/// The way from entrance to exit runs down column 1. The dots, and a sentry, lie to the right.
const MAP: &str = "#######/#  .. #/# #####/#  .  #/#######";
const ENTRANCE: Square = Square::new(1, 0);
const EXIT: Square = Square::new(1, 4);

struct Visit {
    state: SectionState,
    body: Point,
    events: Vec<SectionEvent>,
}

impl Visit {
    fn new(setting: Setting, fields: &str) -> Self {
        let config = typed(MAP, &format!("player: (1, 2), {fields}"));
        let definition = config.build().unwrap();
        let parts = definition.parts(Some(Doorways {
            entrance: ENTRANCE,
            exit: EXIT,
        }));
        let section = Section::new(parts, Mode::MazeChase(definition)).unwrap();
        let state = SectionState::new(Arc::new(section), setting, 0);
        Self {
            state,
            body: Point::new(1.3, -0.5),
            events: Vec::new(),
        }
    }

    /// Holds a movement key, which walks the body while it is free and is a wish while it is not.
    fn hold(&mut self, key: impl Into<Option<Heading>>, ticks: u32) {
        let wish = key.into();
        for _ in 0..ticks {
            let (before, (across, down)) = (self.body, wish.map_or((0, 0), Heading::offset));
            let walked = Point::new(
                before.x + across as f32 * 0.02,
                before.y + down as f32 * 0.02,
            );
            self.state.step(
                SectionInput {
                    wish,
                    ..SectionInput::at(walked)
                },
                &mut self.events,
            );
            self.body = self.state.carried().unwrap_or(walked);
            let was_sent_back =
                self.events.last() == Some(&SectionEvent::Caught(PursuerKind::Ghost));
            assert!(
                was_sent_back
                    || self.state.view().maze_chase.unwrap().lives.is_some()
                    || before.distance(self.body) < 0.15,
                "the body jumped"
            );
            self.state =
                SectionState::restore(self.state.section().clone(), &self.state.store()).unwrap();
        }
    }

    fn saw(&self, event: Event) -> usize {
        self.events
            .iter()
            .filter(|&&seen| seen == SectionEvent::Board(event))
            .count()
    }

    fn view(&self) -> View {
        self.state.view().maze_chase.unwrap()
    }
}

fn ghost(at: (i32, i32), speed: f64) -> String {
    format!(
        r#"ghosts: [(id: "a", at: {at:?}, speed: {speed}, personality: Chase, scatter: (1, 0))]"#
    )
}

#[test]
fn the_board_takes_the_body_at_the_entrance_and_stands_still_once_it_has_left() {
    let mut visit = Visit::new(Setting::Campaign, &ghost((5, 3), 0.5));
    visit.hold(Down, 50);
    assert_eq!((visit.state.carried(), visit.view().time.0), (None, 0));
    visit.hold(Down, 25);
    assert_eq!(
        (visit.saw(Event::Entered), visit.view().status),
        (1, Status::Playing)
    );
    visit.hold(Up, SECOND);
    assert_eq!((visit.saw(Event::Left), visit.state.carried()), (1, None));
    let left_as = visit.view();
    visit.hold(None, SECOND);
    assert_eq!(visit.view(), left_as);
}

#[test]
fn the_exit_is_shut_until_the_goal_is_met_and_then_the_board_is_quiet() {
    let mut visit = Visit::new(
        Setting::Campaign,
        &format!("goal: Score, target_score: 10, {}", ghost((5, 1), 0.1)),
    );
    visit.hold(Down, 2 * SECOND);
    assert_eq!(visit.body, Square::new(1, 3).centre());
    assert!(visit.state.is_shut(0));

    visit.hold(Right, SECOND / 3);
    assert_eq!(visit.state.status(), SectionStatus::Finished);
    let (won_at, ghosts) = (visit.body, visit.view().ghosts);
    visit.hold(None, 10 * SECOND);
    assert!(visit.body.distance(won_at) < 0.1 && !visit.state.is_shut(0));
    assert_eq!(
        (visit.view().level, visit.view().ghosts[0].position),
        (1, ghosts[0].position)
    );

    visit.hold(Left, SECOND);
    visit.hold(Down, SECOND);
    assert!(visit.state.carried().is_none() && visit.body.y > 5.0);
    visit.hold(Up, 3 * SECOND);
    assert!(
        visit.saw(Event::Entered) == 2 && visit.body.y < 0.0,
        "the way back is open too"
    );
}

#[test]
fn a_catch_sends_the_player_to_the_entrance_and_puts_everything_back() {
    let mut visit = Visit::new(Setting::Campaign, &ghost((5, 3), 0.0));
    let fresh = visit.view();
    for catches in 1..=4 {
        visit.hold(Down, 2 * SECOND);
        visit.hold(Right, SECOND);
        assert_eq!(visit.view().score, 10);
        visit.hold(None, 3 * SECOND);
        assert_eq!(
            (visit.body, visit.state.carried(), visit.view()),
            (ENTRANCE.centre(), None, fresh.clone())
        );
        assert_eq!(
            (
                visit.saw(Event::SentBack),
                visit.state.tally().catches as usize
            ),
            (catches, catches)
        );
    }
    assert_eq!(visit.state.status(), SectionStatus::Underway);
}

#[test]
fn doorways_are_walls_to_ghosts() {
    let visit = Visit::new(Setting::Campaign, &ghost((5, 3), 7.0));
    let ModeState::MazeChase(state) = visit.state.mode else {
        unreachable!()
    };
    let mut game = state.game;
    let mut visited = std::collections::BTreeSet::new();
    for _ in 0..10 * SECOND {
        game.move_ghost(0, &mut Vec::new());
        visited.insert(game.state.ghosts[0].walker.square());
    }
    assert!(
        visited.contains(&ENTRANCE.step(Down))
            && !visited.contains(&ENTRANCE)
            && !visited.contains(&EXIT)
    );
}

#[test]
fn giving_up_opens_the_way_on() {
    let mut visit = Visit::new(Setting::Campaign, &ghost((5, 3), 0.0));
    visit.state.concede(&mut visit.events);
    visit.hold(Down, 3 * SECOND);
    assert!(visit.state.is_won() && visit.body.y > 5.0);
}

#[test]
fn alone_it_has_lives_and_ends_with_the_last() {
    let mut visit = Visit::new(Setting::Alone, &ghost((1, 1), 7.0));
    assert_eq!(visit.state.carried(), Some(Square::new(1, 2).centre()));
    visit.hold(None, 20 * SECOND);
    assert_eq!(
        (visit.state.status(), visit.state.tally().catches),
        (SectionStatus::Caught, 3)
    );
}

#[test]
fn a_bot_wins_a_board_of_each_preset_then_reaches_its_chute_and_its_exit() {
    for preset in [Preset::Classic, Preset::Garden(Generator::default())] {
        let mut options = SectionOptions::new(ModeKind::MazeChase);
        options.mode_options.maze_chase.preset = preset;
        let bare = section::generate(&options, &Seed::from(3)).unwrap();
        let furnishing = Furnishing {
            plates: None,
            landmarks: 4,
        };
        let section = Arc::new(section::furnish(&bare, &furnishing, 3).unwrap());
        let goals = [
            floor::Goal::Square(section.chute.unwrap().square),
            floor::Goal::Finish,
        ];
        let mut state = SectionState::new(section, Setting::Campaign, 0);
        assert!(rehearse(&mut state, BotStyle::Wary, &goals));
        assert_eq!(state.view().maze_chase.unwrap().to_go, 0);
    }
}
