//! A section whose mode is maze chase. The rules are in [`crate::modes::maze_chase`]; this joins
//! them to what all sections share.

use std::sync::Arc;

use super::{
    BarrierKind, BotStyle, Fault, GenerateError, Goal, PursuerKind, Rehearsal, Review, Section,
    SectionEvent, SectionInput, SectionOptions, SectionParts, SectionPress, SectionState,
    SectionStatus, Setting, TICKS_PER_SECOND, Visit,
};
use crate::grid::Point;
use crate::modes::Mode;
use crate::modes::maze_chase::{
    self, Config, Definition, Doorways, Event, Generator, Hall, Input, Preset, Terrain,
};
use crate::seed::Seed;

/// On a board with more dots than this, a bot's game would keep `check` waiting.
const MOST_DOTS_TO_REHEARSE: u32 = 3000;

/// What can be chosen about a generated maze chase.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MazeChaseOptions {
    /// A garden takes its size and its seed from the section's.
    pub preset: Preset,
    pub level: Option<u32>,
    /// Makes the goal a score.
    pub target_score: Option<u32>,
}

impl SectionParts {
    /// A maze chase with no doorways, which can only be played alone.
    pub(crate) fn maze_chase(definition: Definition) -> Self {
        let start = definition.start();
        let bare = Self::bare(definition.board(None).grid(), start, start);
        Self {
            mode: Mode::MazeChase(definition),
            ..bare
        }
    }

    /// Opens a maze chase's doorways, so that it can stand in a campaign.
    pub(crate) fn open_doorways(&mut self, doorways: Doorways) {
        if let Mode::MazeChase(definition) = &self.mode {
            self.grid = definition.board(Some(doorways)).grid();
            (self.entrance, self.exit) = (doorways.entrance, doorways.exit);
        }
    }

    /// A maze chase's doorways, if it has them.
    pub fn doorways(&self) -> Option<Doorways> {
        let Self { entrance, exit, .. } = *self;
        (matches!(self.mode, Mode::MazeChase(_)) && entrance != exit)
            .then_some(Doorways { entrance, exit })
    }

    pub(super) fn hall_faults(&self, faults: &mut Vec<Fault>) {
        let Mode::MazeChase(definition) = &self.mode else {
            return;
        };
        let board = definition.board(self.doorways());
        let problems = self
            .doorways()
            .map(|doorways| definition.doorway_problems(doorways));
        faults.extend(
            problems
                .into_iter()
                .flatten()
                .map(|problem| Fault::whole(problem.message)),
        );
        if board.grid() != self.grid {
            faults.push(Fault::whole(
                "the walls of a maze chase are those of its `map`",
            ));
        }
        if self.plates.is_some() || !self.collectibles.is_empty() {
            faults.push(Fault::whole(
                "a maze chase has no plates and no collectibles",
            ));
        }
        let mouth = self
            .chute
            .map(|chute| (chute.square.step(chute.wall), "the chute's mouth"));
        let landmarks = self
            .landmarks
            .iter()
            .map(|landmark| (landmark.square, "a landmark"));
        for (square, name) in landmarks.chain(mouth) {
            if matches!(board.terrain(square), Terrain::House | Terrain::HouseDoor) {
                faults.push(Fault::at(
                    square,
                    format!("{name} at {square} is in the ghosts' house"),
                ));
            }
        }
    }
}

pub(super) fn generate(options: &SectionOptions, seed: &Seed) -> Result<Section, GenerateError> {
    let choices = &options.maze_chase;
    let side = |cells: u32| u16::try_from(2 * cells + 1).unwrap_or(u16::MAX);
    let preset = match &choices.preset {
        Preset::Classic => Preset::Classic,
        Preset::Garden(generator) => Preset::Garden(Generator {
            seed: seed.number(),
            cols: side(options.width),
            rows: side(options.height),
            ..generator.clone()
        }),
    };
    let definition = preset
        .starting_at(choices.level.unwrap_or(1))
        .and_then(|mut config| {
            if let Some(score) = choices.target_score {
                (config.goal, config.target_score) = (maze_chase::Goal::Score, score);
            }
            Config {
                seed: seed.number(),
                ..config
            }
            .build()
        });
    let definition = definition.map_err(|problems| {
        let messages: Vec<_> = problems
            .into_iter()
            .map(|problem| problem.message)
            .collect();
        GenerateError(messages.join("; "))
    })?;
    let parts = SectionParts {
        seed: Some(seed.clone()),
        ..SectionParts::maze_chase(definition)
    };
    Ok(Section::new(parts)?)
}

impl Section {
    pub(super) fn first_hall(&self, setting: Setting) -> Option<Hall> {
        let Mode::MazeChase(definition) = &self.mode else {
            return None;
        };
        Some(
            match self.doorways().filter(|_| setting == Setting::Campaign) {
                Some(doorways) => Hall::in_campaign(definition, doorways),
                None => Hall::alone(definition),
            },
        )
    }

    /// The same section, with doorways if it is a maze chase that lacks them.
    pub(super) fn with_doorways(&self) -> Result<Self, GenerateError> {
        let mut parts = self.clone().into_parts();
        if let Mode::MazeChase(definition) = &self.mode
            && self.doorways().is_none()
        {
            let no_place = "the board's top and bottom walls have no place for a doorway";
            parts.open_doorways(
                definition
                    .usual_doorways()
                    .ok_or(GenerateError(no_place.into()))?,
            );
        }
        Ok(Self::new(parts)?)
    }

    /// Lets a bot play the starting level. Its failure proves nothing, so that is only a warning.
    pub(super) fn review_hall(self: &Arc<Self>, setting: Setting, review: &mut Review) {
        let mut state = SectionState::new(Arc::clone(self), setting, 0);
        let Some(view) = state.hall().map(Hall::view) else {
            return;
        };
        let dots = view.dots.count() + view.energizers.count();
        review
            .notes
            .push(format!("all {dots} dots and energizers can be reached"));
        if dots > MOST_DOTS_TO_REHEARSE {
            return;
        }
        let mut rehearsal = Rehearsal::new(&state, BotStyle::Wary);
        let mut events = Vec::new();
        // Ten minutes, and two seconds more for each dot.
        for _ in 0..(600 + 2 * dots) * TICKS_PER_SECOND {
            let is_playing = !state.is_won() && state.status == SectionStatus::Underway;
            let Some(input) = rehearsal.input(&state, Goal::Finish).filter(|_| is_playing) else {
                break;
            };
            events.clear();
            state.step(input, &mut events);
        }
        let (level, catches, seconds) = (view.level, state.catches, state.tally().seconds());
        if state.is_won() {
            let note = format!(
                "a bot met the goal of level {level} in {seconds:.0} s; catches: {catches}"
            );
            review.notes.push(note);
        } else {
            let message = format!("a bot that looks ahead did not meet the goal of level {level}");
            review.warnings.push(Fault::whole(message));
        }
    }
}

impl SectionState {
    /// The maze chase, if this is one.
    pub(crate) fn hall(&self) -> Option<&Hall> {
        self.hall.as_ref()
    }

    /// Where the rules hold the body, while they do. Only the look is then the player's.
    pub(crate) fn carried(&self) -> Option<Point> {
        self.hall.as_ref()?.carried()
    }

    /// Whether the goal has been met. A maze chase played alone goes on to further levels.
    pub fn is_won(&self) -> bool {
        self.status == SectionStatus::Finished || self.hall.as_ref().is_some_and(Hall::is_won)
    }

    /// Opens a hall's way on without its goal, for a player who gives up.
    pub(crate) fn concede(&mut self, events: &mut Vec<SectionEvent>) {
        let mut happened = Vec::new();
        if let Some(hall) = &mut self.hall {
            hall.concede(&mut happened);
        }
        self.report(happened, events);
    }

    pub(super) fn step_hall(&mut self, input: SectionInput, events: &mut Vec<SectionEvent>) {
        let Some(hall) = &mut self.hall else { return };
        let play = Input {
            wish: input.wish,
            pace: input.pace_percent.into(),
            ghost_pace: input.pursuer_pace_percent.into(),
        };
        let mut happened = Vec::new();
        hall.step(input.position, play, &mut happened);
        if happened.contains(&Event::SentBack) {
            self.player = None;
        }
        let on_floor = input
            .position
            .filter(|body| self.section.grid.is_open(body.square()));
        match self.carried().or(on_floor) {
            Some(position) => self.visit_hall(position, input, events),
            None => self.player = None,
        }
        self.report(happened, events);
    }

    fn visit_hall(&mut self, position: Point, input: SectionInput, events: &mut Vec<SectionEvent>) {
        let square = position.square();
        let underway = u32::from(self.status == SectionStatus::Underway);
        self.ticks = self.ticks.saturating_add(underway);
        let arrived = self
            .player
            .replace(square)
            .is_some_and(|left| left != square);
        if arrived {
            self.moves = self.moves.saturating_add(underway);
            events.push(SectionEvent::Moved(square));
        }
        if input.press == Some(SectionPress::Hint) && self.offers(SectionPress::Hint) {
            let section = &Arc::clone(&self.section);
            self.hint(&mut Visit {
                section,
                input,
                position,
                square,
                arrived,
                events,
            });
        }
    }

    /// Passes on what the hall reports, and draws the section's conclusions from it.
    fn report(&mut self, happened: Vec<Event>, events: &mut Vec<SectionEvent>) {
        for event in happened {
            events.push(SectionEvent::MazeChase(event));
            match event {
                Event::Death { .. } => self.catches = self.catches.saturating_add(1),
                Event::SentBack => events.push(SectionEvent::Caught(PursuerKind::Ghost)),
                Event::GameOver => {
                    self.status = SectionStatus::Caught;
                    events.push(SectionEvent::Caught(PursuerKind::Ghost));
                }
                _ => {}
            }
        }
        if self.status == SectionStatus::Underway
            && self.hall.as_ref().is_some_and(Hall::is_finished)
        {
            self.status = SectionStatus::Finished;
            self.set_barriers(BarrierKind::HallDoor, true, events);
            events.push(SectionEvent::Finished);
        }
    }
}
