use proptest::prelude::*;

use super::*;
use crate::samples::{self, OPEN, maze, with};
use crate::{Pilot, TROUGH_OFFSET, bearing_of};

/// A terminal with someone standing at it.
struct Rig {
    terminal: Terminal,
    events: Vec<Event>,
    views: Vec<TerminalView>,
}

impl Rig {
    fn new(text: &str, options: Options) -> Self {
        let terminal = Terminal::new(Arc::new(maze(text)), options);
        Self {
            views: vec![terminal.view()],
            terminal,
            events: Vec::new(),
        }
    }

    fn view(&self) -> TerminalView {
        self.terminal.view()
    }

    fn step(&mut self, controls: Controls) {
        self.terminal.step(controls, &mut self.events);
        self.views.push(self.view());
    }

    fn press(&mut self, press: Press) {
        self.step(Controls {
            press: Some(press),
            ..Controls::default()
        });
    }

    fn wait(&mut self, seconds: f32) {
        (0..Ticks::from_seconds(seconds).0).for_each(|_| self.step(Controls::default()));
    }

    /// Returns how long it took.
    fn until(&mut self, phase: Phase, lever: impl Fn(&TerminalView) -> Lever) -> Ticks {
        for ticks in 0..60 * TICKS_PER_SECOND {
            if self.terminal.phase() == phase {
                return Ticks(ticks);
            }
            self.step(Controls {
                lever: lever(&self.view()),
                ..Controls::default()
            });
        }
        panic!("no {phase:?}, but {:?}", self.view());
    }

    fn wait_for(&mut self, phase: Phase) -> Ticks {
        self.until(phase, |_| Lever::REST)
    }

    fn win(&mut self) {
        let pilot = Pilot::new(&self.terminal.maze);
        self.press(Press::PlaceKey);
        self.until(Phase::Leaving, |view| pilot.lever(view));
    }

    fn reload(&mut self) {
        let stored = ron::from_str(&ron::to_string(&self.terminal.save()).unwrap()).unwrap();
        self.terminal =
            Terminal::restore(self.terminal.maze.clone(), self.terminal.options, &stored);
    }

    fn phases(&self) -> Vec<Phase> {
        let mut phases: Vec<_> = self.views.iter().map(|view| view.phase).collect();
        phases.dedup();
        phases
    }

    fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|&&other| other == event).count()
    }
}

fn showing() -> Rig {
    let mut rig = Rig::new(OPEN, Options::default());
    rig.win();
    rig.wait_for(Phase::Showing);
    rig
}

#[test]
fn a_win_sends_the_key_opens_the_gate_and_shows_the_clue() {
    use Phase::*;
    let mut rig = showing();
    rig.wait_for(Idle);
    assert_eq!(
        rig.phases(),
        [
            Idle, Starting, Rolling, Leaving, Opening, Revealing, Showing, Closing, Idle
        ]
    );
    assert_eq!(
        rig.view(),
        TerminalView {
            gate_open: 1.0,
            ..rig.views[0].clone()
        }
    );
    let once = [
        Event::KeySent,
        Event::GateOpened,
        Event::ClueShown,
        Event::ClueExpired,
        Event::ClueHidden,
    ];
    assert_eq!(once.map(|event| rig.count(event)), [1; 5]);

    let marks = |phase| {
        rig.views
            .iter()
            .filter(move |v| v.phase == phase)
            .map(|v| v.timer_mark)
    };
    assert!(marks(Rolling).is_sorted() && marks(Rolling).next() == Some(0.0));
    assert!(marks(Showing).rev().is_sorted() && marks(Revealing).next() == Some(1.0));
    assert!(
        rig.views
            .iter()
            .all(|view| view.swivel_turns == 0.0 || view.gate_open == 1.0)
    );
    assert!(
        rig.views
            .iter()
            .all(|view| view.phase != Opening || !view.key_on_tray)
    );
    let seen = rig
        .views
        .iter()
        .filter(|view| view.timer_rate > 0.0 && view.back == Back::Clue);
    assert!(
        seen.count().abs_diff(240) <= 1,
        "the clue time is two seconds"
    );
}

#[test]
fn the_solved_ball_ends_straight_below_the_axle() {
    let rig = showing();
    let last = rig
        .views
        .iter()
        .rfind(|view| view.phase == Phase::Leaving)
        .unwrap();
    let [x, y] = last.ball.unwrap().position;
    assert!((x.hypot(y) - 3.0 - TROUGH_OFFSET).abs() < 1e-3);
    assert!((bearing_of([x, y]) + last.panel_angle_rad).cos() < -0.9999);
}

#[test]
fn every_failure_spins_a_blank_panel_and_returns_the_key_within_four_seconds() {
    let turned = with(OPEN, "start_angle_deg: 10");
    let cases = [
        (Failure::Timeout, turned.clone(), Lever(1)),
        (Failure::Reset, turned.clone(), Lever::RIGHT),
        (
            Failure::Hole,
            with(&turned, "hazards: [Hole(ring: 1, cell: 3)]"),
            Lever(-30),
        ),
        (
            Failure::AntiBall,
            with(&turned, "hazards: [AntiBall(ring: 1, cell: 1)]"),
            Lever(-30),
        ),
    ];
    for (cause, text, lever) in cases {
        let mut rig = Rig::new(&text, Options::default());
        rig.press(Press::PlaceKey);
        if cause == Failure::Reset {
            rig.until(Phase::Rolling, |_| lever);
            (0..60).for_each(|_| {
                rig.step(Controls {
                    lever,
                    ..Controls::default()
                })
            });
            rig.press(Press::Reset);
        }
        rig.until(Phase::Failing, |_| lever);
        assert!(
            rig.events
                .iter()
                .any(|e| matches!(e, Event::Failed { cause: c, .. } if *c == cause))
        );

        let back_at_rest = rig.wait_for(Phase::Idle);
        assert_eq!(
            rig.view(),
            TerminalView {
                key_on_tray: true,
                ..rig.views[0].clone()
            }
        );
        let spin: Vec<_> = rig
            .views
            .iter()
            .filter(|view| view.phase == Phase::Failing)
            .collect();
        assert!(spin.iter().map(|view| view.swivel_turns).is_sorted());
        assert!(spin.last().unwrap().swivel_turns > 0.99);
        assert!(
            spin.iter()
                .all(|v| v.back == Back::Blank && v.ball.is_some() == (v.swivel_turns < 0.5))
        );

        rig.press(Press::PlaceKey);
        assert!((back_at_rest + rig.wait_for(Phase::Rolling)).seconds() < 4.0);
    }
}

#[test]
fn hold_stops_the_timer_and_hides_the_clue_until_pressed_again() {
    let mut rig = showing();
    let mark = rig.view().timer_mark;
    rig.press(Press::Hold);
    rig.wait(10.0);
    let held = rig.view();
    assert_eq!((held.phase, held.timer_mark), (Phase::Held, mark));
    assert_eq!((held.swivel_turns, held.back), (0.0, Back::Blank));
    rig.press(Press::Hold);
    rig.wait_for(Phase::Showing);
    assert!(rig.view().timer_mark < mark && rig.view().timer_mark > 0.5);
    rig.wait_for(Phase::Closing);
    assert!(!rig.terminal.accepts(Press::Hold));
}

#[test]
fn buttons_work_only_in_their_own_phases() {
    let mut rig = Rig::new(
        OPEN,
        Options {
            hold: false,
            ..Options::default()
        },
    );
    for press in [Press::Reset, Press::Hold, Press::TakeKey] {
        rig.press(press);
    }
    assert_eq!((rig.phases(), rig.events.len()), (vec![Phase::Idle], 0));
    rig.win();
    rig.wait_for(Phase::Showing);
    for press in [Press::Reset, Press::Hold, Press::TakeKey, Press::PlaceKey] {
        rig.press(press);
        assert_eq!(rig.view().phase, Phase::Showing);
    }
}

#[test]
fn finding_the_key_ends_the_clue_and_solving_again_shows_it_again() {
    let mut rig = showing();
    rig.press(Press::Hold);
    rig.wait(1.0);
    rig.terminal.key_collected();
    assert!(rig.wait_for(Phase::Idle) <= Ticks::ONE);
    rig.win();
    rig.wait_for(Phase::Revealing);
    assert_eq!(rig.view().timer_mark, 1.0);
    assert_eq!(
        (rig.count(Event::KeySent), rig.count(Event::GateOpening)),
        (2, 1)
    );
}

#[test]
fn the_first_clue_waits_for_a_look() {
    let mut rig = Rig::new(
        OPEN,
        Options {
            wait_for_look: true,
            ..Options::default()
        },
    );
    rig.win();
    rig.wait(20.0);
    assert_eq!(
        (rig.view().phase, rig.view().swivel_turns),
        (Phase::AwaitingLook, 0.0)
    );
    rig.step(Controls {
        clue_in_view: true,
        ..Controls::default()
    });
    rig.wait_for(Phase::Idle);
    rig.win();
    rig.wait_for(Phase::Showing);
}

#[test]
fn a_terminal_without_a_clue_never_shows_its_back() {
    let mut rig = Rig::new(
        OPEN,
        Options {
            clue: false,
            ..Options::default()
        },
    );
    rig.win();
    rig.wait_for(Phase::Idle);
    assert!(
        rig.views
            .iter()
            .all(|view| view.swivel_turns == 0.0 && view.back == Back::Blank)
    );
}

#[test]
fn assists_stretch_or_stop_each_timer() {
    let mut rig = Rig::new(
        OPEN,
        Options {
            puzzle_allowance: Allowance::Percent(150),
            ..Options::default()
        },
    );
    rig.press(Press::PlaceKey);
    rig.wait_for(Phase::Rolling);
    assert_eq!(rig.wait_for(Phase::Failing), Ticks::from_seconds(15.0));

    let (puzzle_allowance, clue_allowance) = (Allowance::Unlimited, Allowance::Unlimited);
    let mut rig = Rig::new(
        OPEN,
        Options {
            puzzle_allowance,
            clue_allowance,
            ..Options::default()
        },
    );
    rig.press(Press::PlaceKey);
    rig.wait(20.0);
    assert_eq!(
        (rig.view().phase, rig.view().timer_mark),
        (Phase::Rolling, 0.0)
    );
    rig.win();
    rig.wait(20.0);
    assert_eq!(
        (rig.view().phase, rig.view().timer_mark),
        (Phase::Showing, 1.0)
    );
}

#[test]
fn a_save_returns_the_key_from_an_attempt_and_keeps_a_clues_time() {
    let mut rig = Rig::new(OPEN, Options::default());
    rig.press(Press::PlaceKey);
    rig.wait(2.0);
    rig.reload();
    assert_eq!(
        rig.view(),
        TerminalView {
            key_on_tray: true,
            ..rig.views[0].clone()
        }
    );

    rig.win();
    rig.reload();
    rig.wait_for(Phase::Showing);
    assert_eq!(rig.count(Event::KeySent), 1, "a win outlasts the save");
    let mark = rig.view().timer_mark;
    rig.reload();
    assert_eq!((rig.view().timer_mark, rig.view().gate_open), (mark, 1.0));
}

#[test]
fn rotors_turn_in_every_phase_and_never_jump() {
    let text = with(OPEN, "hazards: [Rotor(ring: 2, cell: 3, deg_per_s: -40)]");
    let mut rig = Rig::new(&text, Options::default());
    rig.wait(2.0);
    rig.win();
    rig.wait_for(Phase::Idle);
    for [before, after] in rig.views.array_windows() {
        let turn =
            crate::grid::shortest_turn(after.rotor_angles_rad[0] - before.rotor_angles_rad[0]);
        assert!(
            turn != 0.0 && turn.abs() < 0.06,
            "{turn} in {:?}",
            after.phase
        );
    }
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Press(Press),
    Steer(u16),
    Turn(i8, u16),
    Collect,
    Reload,
}

fn act() -> impl Strategy<Value = Act> {
    let presses = [
        Press::PlaceKey,
        Press::PlaceKey,
        Press::TakeKey,
        Press::Reset,
        Press::Hold,
    ];
    prop_oneof![
        3 => prop::sample::select(presses.to_vec()).prop_map(Act::Press),
        3 => (1..900_u16).prop_map(Act::Steer),
        1 => (any::<i8>(), 1..200_u16).prop_map(|(lever, ticks)| Act::Turn(lever, ticks)),
        1 => Just(Act::Collect),
        1 => Just(Act::Reload),
    ]
}

proptest! {
    #![proptest_config(samples::seeded(24))]

    #[test]
    fn the_events_always_tell_where_the_key_is(acts in prop::collection::vec(act(), 30)) {
        let mut rig = Rig::new(OPEN, Options::default());
        let pilot = Pilot::new(&rig.terminal.maze);
        for act in acts {
            let mut turn = |ticks, lever: &dyn Fn(&TerminalView) -> Lever| {
                for _ in 0..ticks {
                    rig.step(Controls { lever: lever(&rig.view()), ..Controls::default() });
                }
            };
            match act {
                Act::Steer(ticks) => turn(ticks, &|view| pilot.lever(view)),
                Act::Turn(lever, ticks) => turn(ticks, &|_| Lever(lever)),
                Act::Press(press) => rig.press(press),
                Act::Collect => rig.terminal.key_collected(),
                Act::Reload => rig.reload(),
            }
            let moves = [Event::KeyAccepted, Event::KeySent, Event::KeyTaken];
            let last_move = rig.events.iter().rfind(|event| moves.contains(event));
            prop_assert_eq!(rig.terminal.holds_key(), last_move == Some(&Event::KeyAccepted));
        }
        prop_assert!(rig.views.iter().map(|view| view.gate_open).is_sorted());
        rig.terminal.key_collected();
        rig.wait(15.0);
        rig.terminal.key_collected();
        rig.wait_for(Phase::Idle);
        rig.win();
    }
}
