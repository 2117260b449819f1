//! One playthrough. The window, the bots and the replay check all advance it through [`Run::step`].

mod assists;
mod body;
mod endless;
mod give_up;
mod home;
mod input;
mod press;
mod query;
mod stored;
mod story;
mod view;
mod way;

use std::collections::BTreeSet;
use std::sync::Arc;

use labyrinth_terminals as terminals;
use terminals::{Controls, Options, Phase, Terminal, Ticks};

pub use assists::Assists;
pub use give_up::GIVE_UP_AFTER;
pub use home::{Beat, Homecoming};
pub use input::{Input, Pose, Press};
pub use stored::{Misfit, StoredRun};
pub use story::JournalPage;
pub use view::{AreaView, Event, KeyPlace, Outcome, Rescue, RunView};

use crate::campaign::{Area, Campaign, ClueRule};
use crate::floor::{BallKeyIs, SectionInput, SectionPress, SectionStatus, Setting};
use crate::grid::{Heading, Square};
use crate::layout::{PropKind, Spot, yaw_of};
use crate::modes::SectionEvent;
use crate::section::SectionState;

/// Changes whenever the same inputs could give another run, which ends the promise that older
/// recordings verify.
pub(crate) const RULES_VERSION: u32 = 1;

/// How long the Ball Key takes from a terminal to its chute. Nobody can get there sooner.
const TRANSIT: Ticks = Ticks::from_seconds(1.0);

/// How a run begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// Counted from 0. An area past the last means the last.
    pub area: usize,
    /// Drives what the rules leave to chance.
    pub seed: u64,
    pub assists: Assists,
}

pub struct Run {
    campaign: Arc<Campaign>,
    first_area: usize,
    assists: Assists,
    tick: Ticks,
    pose: Pose,
    /// How far the body may move in the next tick.
    stride_m: f32,
    place: usize,
    key: KeyPlace,
    transit_left: Ticks,
    areas: Vec<AreaState>,
    /// The area whose clue the player is reading.
    looking: Option<usize>,
    /// Until the player walks onto another square.
    clue_called_up: bool,
    rescue: Option<Rescue>,
    /// The areas whose keepsakes have been found.
    keepsakes: BTreeSet<usize>,
    homecoming: Option<Homecoming>,
    outcome: Option<Outcome>,
}

struct AreaState {
    terminal: Option<Terminal>,
    section: Option<SectionState>,
    clue_seen: bool,
    forfeited: bool,
    /// Time spent looking for the Ball Key or the plate order.
    searched: Ticks,
}

impl AreaState {
    fn new(area: &Area, index: usize, start: Start) -> Self {
        let options = options_of(area, start.assists, index == start.area);
        let seed = start.seed.wrapping_add(index as u64);
        Self {
            terminal: area.maze.clone().map(|maze| Terminal::new(maze, options)),
            section: (area.section.clone())
                .map(|section| SectionState::new(section, setting_of(area), seed)),
            clue_seen: false,
            forfeited: false,
            searched: Ticks::ZERO,
        }
    }
}

impl Run {
    pub fn new(campaign: Arc<Campaign>, start: Start) -> Self {
        let first_area = start.area.min(campaign.areas.len() - 1);
        let start = Start {
            area: first_area,
            ..start
        };
        let areas = campaign.areas.iter().enumerate();
        let areas = areas.map(|(index, area)| AreaState::new(area, index, start));
        let pose = starting_pose(&campaign, first_area);
        let mut run = Self {
            first_area,
            assists: start.assists,
            tick: Ticks::ZERO,
            pose,
            stride_m: 0.0,
            place: campaign.layout.place_at(pose.spot().square()),
            key: KeyPlace::Hand,
            transit_left: Ticks::ZERO,
            areas: areas.collect(),
            looking: None,
            clue_called_up: false,
            rescue: None,
            keepsakes: BTreeSet::new(),
            homecoming: None,
            outcome: None,
            campaign,
        };
        run.follow_carrier();
        run
    }

    /// A trial of one area from a square of its section, with the Ball Key waiting at the chute.
    /// A square that the body cannot stand on gives the usual start.
    pub fn new_on(campaign: Arc<Campaign>, start: Start, square: Square) -> Self {
        let mut run = Self::new(campaign, start);
        let area = run.first_area;
        let free = run
            .section(area)
            .is_some_and(|section| section.is_passable(square));
        if let Some(place) = run
            .layout()
            .section(area)
            .filter(|_| free && !run.carried())
        {
            run.pose = run
                .pose
                .moved_to(Spot::centre_of(place.world_square(square)));
            run.place = run.layout().place_at(run.pose.spot().square());
            if run.machine(area).is_some() {
                run.key = KeyPlace::Chute(area);
            }
        }
        run
    }

    /// A trial of one area from a square of its court. A square that the body cannot stand on, or
    /// that lies behind the shut gate, gives the usual start.
    pub fn new_in_court(campaign: Arc<Campaign>, start: Start, square: Square) -> Self {
        let mut run = Self::new(campaign, start);
        let (layout, area) = (run.layout(), run.first_area);
        let court = run.campaign.areas[area].court.as_deref();
        let stands = court.is_some_and(|court| court.is_before_gate(square));
        if let Some(place) = layout.court(area).filter(|_| stands) {
            let spot = Spot::centre_of(place.world_square(square));
            run.pose = run.pose.moved_to(spot);
        }
        run
    }

    /// Advances one tick, and adds what happened to `events`. Equal runs given equal input stay
    /// equal. A run that has ended stands still.
    pub fn step(&mut self, input: Input, events: &mut Vec<Event>) {
        if self.outcome.is_some() {
            return;
        }
        self.tick += Ticks::ONE;
        let (square_before, events_before) = (self.pose.spot().square(), events.len());
        self.move_body(input.pose, events);
        self.clue_called_up &= self.pose.spot().square() == square_before;
        let press = input.press.filter(|&press| self.accepts(press));
        if let Some(press) = press {
            if self.ends_round(press) {
                return self.end(Outcome::Finished, events);
            }
            self.handle(press, events);
        }
        self.carry_key(events);
        self.step_terminals(input, press, events);
        self.step_sections(input, press, events);
        self.take_keepsake(events);
        self.step_home(events);
        self.count_search();
        if self.pose.spot().square() != square_before || events.len() > events_before {
            self.rescue = self.plan_rescue();
        }
    }

    fn carry_key(&mut self, events: &mut Vec<Event>) {
        if let KeyPlace::InTransit(area) = self.key {
            self.transit_left = self.transit_left - Ticks::ONE;
            if self.transit_left == Ticks::ZERO {
                self.deliver_key(area, events);
            }
        }
    }

    fn deliver_key(&mut self, area: usize, events: &mut Vec<Event>) {
        if self.areas[area].section.is_some() {
            self.key = KeyPlace::Chute(area);
            events.push(Event::KeyArrived { area });
        }
    }

    fn step_terminals(&mut self, input: Input, press: Option<Press>, events: &mut Vec<Event>) {
        let (within_reach, facing) = (self.terminal_within_reach(), self.terminal_in_view());
        let in_sight = self.place().area..=self.place().area + 1;
        let mut happened = Vec::new();
        for area in 0..self.areas.len() {
            let Some(terminal) = &mut self.areas[area].terminal else {
                continue;
            };
            // Turning pieces that nobody can see stand still, which keeps them out of recordings.
            if terminal.phase() == Phase::Idle && !in_sight.contains(&area) {
                continue;
            }
            let mut controls = Controls {
                clue_in_view: facing == Some(area),
                ..Controls::default()
            };
            if within_reach == Some(area) {
                controls.lever = input.lever;
                controls.press = press.and_then(Press::on_terminal).map(|(_, press)| press);
            }
            terminal.step(controls, &mut happened);
            for event in happened.drain(..) {
                events.push(Event::Terminal { area, event });
                self.follow_terminal(area, event, events);
            }
        }
        let showing = |&area: &usize| {
            self.machine(area)
                .is_some_and(|t| t.phase() == Phase::Showing)
        };
        let looking = facing.filter(showing).or(self.called_up_clue());
        if looking != self.looking {
            events.extend(self.looking.map(|area| Event::LookEnded { area }));
            events.extend(looking.map(|area| Event::LookBegan { area }));
            self.looking = looking;
        }
    }

    fn follow_terminal(&mut self, area: usize, event: terminals::Event, events: &mut Vec<Event>) {
        match event {
            terminals::Event::KeyAccepted => self.key = KeyPlace::Tray(area),
            terminals::Event::KeyTaken => self.key = KeyPlace::Hand,
            terminals::Event::KeySent => {
                (self.key, self.transit_left) = (KeyPlace::InTransit(area), TRANSIT);
            }
            terminals::Event::ClueShown => self.areas[area].clue_seen = true,
            terminals::Event::GateOpened if self.areas[area].section.is_none() => {
                self.end(Outcome::Finished, events);
            }
            _ => {}
        }
    }

    fn step_sections(&mut self, input: Input, press: Option<Press>, events: &mut Vec<Event>) {
        let inside = self.place().is_section().then(|| self.place().area);
        let mut happened = Vec::new();
        for area in 0..self.areas.len() {
            let news = match inside == Some(area) {
                true => self.section_input(area, input, press),
                false => SectionInput::OUTSIDE,
            };
            let Some(section) = &mut self.areas[area].section else {
                continue;
            };
            section.step(news, &mut happened);
            for event in happened.drain(..) {
                let caught = matches!(event, SectionEvent::Caught(_));
                events.push(Event::Section { area, event });
                if caught && self.areas[area].terminal.is_some() {
                    self.send_back(area, events);
                }
            }
        }
        self.follow_carrier();
        if self.areas[0].terminal.is_none() {
            match self.section(0).map(|section| section.status()) {
                Some(SectionStatus::Finished) => self.end(Outcome::Finished, events),
                Some(SectionStatus::Caught) => self.end(Outcome::Caught, events),
                Some(SectionStatus::Underway) | None => {}
            }
        }
    }

    /// Puts the body where the section holds it, if it does.
    fn follow_carrier(&mut self) {
        if let Some(point) = self.section_here().and_then(SectionState::carried) {
            self.pose = self.pose.moved_to(self.place().spot(point));
        }
    }

    fn section_input(&self, area: usize, input: Input, press: Option<Press>) -> SectionInput {
        SectionInput {
            press: match press {
                Some(Press::Hint) => Some(SectionPress::Hint),
                Some(Press::AskGuide) => Some(SectionPress::AskGuide),
                _ => None,
            },
            ball_key: match self.key {
                KeyPlace::Hand => BallKeyIs::Carried,
                key if key == KeyPlace::Chute(area) => BallKeyIs::AtChute,
                _ => BallKeyIs::Elsewhere,
            },
            wish: input.wish,
            pace_percent: input.pace_percent,
            pursuer_pace_percent: self.assists.pursuer_pace_percent,
            ..SectionInput::at(self.place().own_point(self.pose.spot()))
        }
    }

    /// After a catch in a campaign: the player to the entrance, and the Ball Key to its chute.
    fn send_back(&mut self, area: usize, events: &mut Vec<Event>) {
        if let Some(section) = &self.campaign.areas[area].section {
            let entrance = Spot::centre_of(self.place().world_square(section.entrance));
            self.pose = Pose::nearest(entrance, yaw_of(Heading::Down), 0.0);
            events.push(Event::Relocated);
        }
        if self.key == KeyPlace::Hand {
            self.deliver_key(area, events);
        }
    }

    fn end(&mut self, outcome: Outcome, events: &mut Vec<Event>) {
        self.outcome = Some(outcome);
        events.push(Event::Ended(outcome));
    }

    /// The area whose clue the player has called up, away from its terminal.
    pub fn called_up_clue(&self) -> Option<usize> {
        self.clue_called_up.then(|| self.place().area)
    }

    /// Changes the assists from the next tick on.
    pub fn set_assists(&mut self, assists: Assists) {
        self.assists = assists;
        for (index, (state, area)) in self.areas.iter_mut().zip(&self.campaign.areas).enumerate() {
            if let Some(terminal) = &mut state.terminal {
                terminal.set_options(options_of(area, assists, index == self.first_area));
            }
        }
    }
}

fn options_of(area: &Area, assists: Assists, is_first: bool) -> Options {
    Options {
        hold: area.hold,
        clue: !area.clues.is_empty() && area.clue_rule != ClueRule::Never,
        wait_for_look: is_first,
        clue_time: Some(area.clue_time),
        puzzle_allowance: assists.puzzle_time,
        clue_allowance: assists.clue_time,
    }
}

fn setting_of(area: &Area) -> Setting {
    match area.maze {
        Some(_) => Setting::Campaign,
        None => Setting::Alone,
    }
}

fn starting_pose(campaign: &Campaign, area: usize) -> Pose {
    let (layout, section) = (&campaign.layout, &campaign.areas[area].section);
    let (spot, heading) = match (layout.prop(area, PropKind::Terminal), section) {
        (Some(terminal), None) => (terminal.standing_spot(), Heading::Down),
        (Some(terminal), Some(_)) => {
            let place = &layout.places[terminal.place];
            let square = match &campaign.areas[area].court {
                Some(court) => place.world_square(court.entrance.step(Heading::Down)),
                // Across the room, so that the first sight is of the terminal and its gate together.
                None => terminal.at.square().stride(Heading::Up, 4),
            };
            (Spot::centre_of(square), Heading::Down)
        }
        (None, Some(section)) => {
            let start = section.start(Setting::Alone);
            let ways = [Heading::Down, Heading::Right, Heading::Left, Heading::Up];
            let open = ways
                .into_iter()
                .find(|&way| section.grid.is_open(start.step(way)));
            (
                Spot::centre_of(layout.places[0].world_square(start)),
                open.unwrap_or(Heading::Down),
            )
        }
        (None, None) => (Spot::centre_of(Square::default()), Heading::Down),
    };
    Pose::nearest(spot, yaw_of(heading), 0.0)
}
