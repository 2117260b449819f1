//! Players for tests: one who follows a script through a real run, and one made up from dice.

use std::sync::Arc;

use labyrinth_terminals::{Event as Machine, Ticks};
use labyrinth_text::Source;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::route::is_fork;
use super::trace::Trace;
use super::{Playthrough, Step, shortest_walk};

use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::Campaign;
use labyrinth_rules::grid::Heading;
use labyrinth_rules::layout::{Spot, yaw_of};
use labyrinth_rules::recording::{Identity, Note, Player, Recorder, Recording};
use labyrinth_rules::run::{Assists, Event, Input, Pose, Press, Run, Start, StoredRun};
use labyrinth_rules::save::{Labels, RunId};
use labyrinth_rules::seed::Dice;

/// A scripted move takes this long, and counts on its 35th tick, 1.1 m from where it began.
pub const MOVE: Ticks = Ticks(50);

/// From the terminal to the entrance of its section, and back: five moves each.
pub const IN: &str = "RRDDD";
pub const BACK: &str = "UUULL";

pub const TERMINAL: &str = include_str!("../../../../assets/terminals/01-first-turn.ron");

/// A campaign of one area, with 20 seconds of clue.
pub fn campaign_of(section: &str, extra: &str) -> Arc<Campaign> {
    let text = format!(
        r#"Campaign(title: "Test", areas: [Area(name: "One", terminal: Inline({TERMINAL}),
            section: Inline(Section({section})), clues: [Map], clue_time_s: 20, {extra})])"#
    );
    Arc::new(Campaign::build(Source::new("test", &text).parse().unwrap()).unwrap())
}

pub fn person(id: u64, labels: Labels) -> Identity {
    Identity {
        run_id: RunId(id),
        player: Player::Human,
        labels,
    }
}

pub struct Script {
    pub run: Run,
    recorder: Recorder<Vec<u8>>,
}

impl Script {
    pub fn new(campaign: &Arc<Campaign>) -> Self {
        Self::of(
            Run::new(Arc::clone(campaign), Start::default()),
            person(1, Labels::new()),
        )
    }

    pub fn of(run: Run, identity: Identity) -> Self {
        Self {
            recorder: Recorder::new(Vec::new(), &run, identity).unwrap(),
            run,
        }
    }

    pub fn continued(campaign: &Arc<Campaign>, save: &StoredRun) -> Self {
        Self::of(
            Run::restore(Arc::clone(campaign), save).unwrap(),
            person(1, Labels::new()),
        )
    }

    pub fn step(&mut self, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        self.run.step(input, &mut events);
        self.recorder.record(&self.run, input, &events).unwrap();
        assert!(
            !events.contains(&Event::PoseRefused),
            "the script walks into something"
        );
        events
    }

    /// The perfect bot plays up to and including the tick on which a look at a clue begins.
    pub fn solve(&mut self) -> &mut Self {
        let mut bot = Bot::perfect();
        loop {
            assert_eq!(bot.finished(&self.run), None);
            let events = self.step(bot.act(&self.run).input_without_window(&self.run));
            if events
                .iter()
                .any(|event| matches!(event, Event::LookBegan { .. }))
            {
                return self;
            }
        }
    }

    /// `Down` faces the terminal.
    pub fn face(&mut self, heading: Heading, ticks: u32) -> &mut Self {
        let pose = Pose::nearest(self.run.pose().spot(), yaw_of(heading), 0.0);
        (0..ticks).for_each(|_| drop(self.step(Input::at(pose))));
        self
    }

    pub fn press(&mut self, press: Press) -> &mut Self {
        assert!(self.run.accepts(press), "{press:?}");
        self.step(Input {
            press: Some(press),
            ..Input::at(self.run.pose())
        });
        self
    }

    /// Moves from centre to centre, by the letters U, D, L and R, looking away from terminals.
    pub fn walk(&mut self, letters: &str) -> &mut Self {
        for letter in letters.chars().filter(|letter| *letter != ' ') {
            let heading = Heading::ALL["URDL".find(letter).unwrap()];
            self.glide(Spot::centre_of(
                self.run.pose().spot().square().step(heading),
            ));
        }
        self
    }

    pub fn glide(&mut self, to: Spot) -> &mut Self {
        let from = self.run.pose().spot();
        for tick in 1..=MOVE.0 {
            let share = Ticks(tick).share_of(MOVE);
            let spot = Spot::new(
                from.x + (to.x - from.x) * share,
                from.z + (to.z - from.z) * share,
            );
            self.step(Input::at(Pose::nearest(spot, 0.0, 0.0)));
        }
        self
    }

    pub fn note(&mut self, note: &Note) -> &mut Self {
        self.recorder.note(&self.run, note).unwrap();
        if let Note::Assists(assists) = note {
            self.run.set_assists(*assists);
        }
        self
    }

    pub fn bytes(self) -> Vec<u8> {
        self.recorder.finish(&self.run).unwrap()
    }

    pub fn finish(self) -> Arc<Recording> {
        Arc::new(Recording::read(self.bytes()).unwrap())
    }
}

/// A made-up run of the first `areas` of a study. At each junction on the way to the key it strays
/// up to six squares, with the chance that `slip` gives for an area with or without Hold.
pub fn imagined(
    campaign: &Arc<Campaign>,
    labels: &Labels,
    areas: usize,
    dice: &mut Dice,
    slip: impl Fn(bool) -> f64,
) -> Playthrough {
    let (mut steps, mut events) = (Vec::<Step>::new(), Vec::new());
    let mut tick = Ticks::ZERO;
    for (index, area) in campaign.areas.iter().enumerate().take(areas) {
        let (place, route) = (
            campaign.layout.section(index).unwrap(),
            shortest_walk(area).unwrap(),
        );
        tick += MOVE;
        events.extend(
            [Machine::KeySent, Machine::ClueShown]
                .map(|event| (tick, Event::Terminal { area: index, event })),
        );
        for (at, &square) in route.iter().enumerate() {
            let mut astray = vec![square];
            let strays = is_fork(&place.grid, square) && dice.random_bool(slip(area.hold));
            while strays && astray.len() <= 6 {
                let ways = place.grid.open_neighbours(astray[astray.len() - 1]);
                let Some(way) = ways
                    .filter(|way| !route.contains(way) && !astray.contains(way))
                    .choose(dice)
                else {
                    break;
                };
                astray.push(way);
            }
            for (number, &own) in astray.iter().chain(astray.iter().rev().skip(1)).enumerate() {
                tick += MOVE;
                steps.push(Step {
                    tick,
                    square: place.world_square(own),
                    jumped: at + number == 0,
                });
            }
        }
        events.push((tick, Event::KeyFound { area: index }));
    }
    let trace = Trace {
        campaign: Arc::clone(campaign),
        steps,
        events,
        assists: vec![(Ticks::ZERO, Assists::default())],
        seams: Vec::new(),
        breaks: Vec::new(),
        start: Ticks::ZERO,
        end: tick,
    };
    let outcome =
        (areas == campaign.areas.len()).then_some(labyrinth_rules::run::Outcome::Finished);
    Playthrough::of_trace(&trace, person(dice.random(), labels.clone()), outcome)
}
