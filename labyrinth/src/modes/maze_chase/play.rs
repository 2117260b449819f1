//! A game as a section being played: who moves the player's body, and what a catch or a win means.

use std::sync::Arc;

use labyrinth_terminals::Ticks;
use serde::{Deserialize, Serialize};

use super::board::Doorways;
use super::bot::Bot;
use super::config::Config;
use super::definition::Definition;
use super::event::{Event, Input};
use super::game::Game;
use super::level::Level;
use super::motion::{Position, TILE, Walker};
use super::snapshot::{RestoreError, Snapshot};
use super::state::Status;
use super::view::View;
use crate::floor::{
    FloorState, PursuerKind, SectionInput, SectionPress, SectionStatus, Setting, Tally,
};
use crate::grid::{Heading, Point, Square};
use crate::modes::{Play, SectionEvent};

/// How far past a doorway's centre the body is taken. It is handed back on the centre, so the
/// gap keeps it from being taken again at once.
const THRESHOLD: i64 = TILE / 8;

/// How near the board's edge a carried body comes, in tiles.
const RIM: f32 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MazeChaseState {
    pub(super) game: Game,
    hold: Hold,
}

/// Who moves the player's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Hold {
    /// The walking world does, and the game stands still.
    Outside,
    Inside,
    /// The one tick in which the rules put the body down in a doorway.
    LettingGo,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredMazeChase {
    game: Snapshot,
    hold: Hold,
}

impl MazeChaseState {
    /// The whole game, with lives and levels. The rules hold the body throughout.
    pub(super) fn alone(definition: &Definition) -> Self {
        Self {
            game: Game::new(definition),
            hold: Hold::Inside,
        }
    }

    /// The starting level between two doorways, for which [`Definition::doorway_problems`] is empty.
    pub(super) fn in_campaign(definition: &Definition, doorways: Doorways) -> Self {
        let first = &definition.first;
        let config = Config {
            player: Some(doorways.entrance.into()),
            direction: first
                .board
                .inwards(doorways.entrance)
                .unwrap_or(Heading::Down),
            // A catch starts the level again, so the game must never be over.
            lives: 2,
            extra_life_score: 0,
            auto_advance: false,
            ..first.config.clone()
        };
        let level = Level::new(config, first.number, Some(doorways));
        Self {
            game: Game::on(definition, Arc::new(level)),
            hold: Hold::Outside,
        }
    }

    /// `body` is where the walking world has the player, in the board's tiles. It matters only
    /// while the rules do not hold them.
    fn advance(&mut self, body: Option<Point>, input: Input, events: &mut Vec<Event>) {
        let Some(doorways) = self.doorways() else {
            return self.game.step(input, events);
        };
        if self.hold != Hold::Inside {
            self.hold = Hold::Outside;
            if let Some(body) = body {
                self.take_if_inside(body.into(), doorways, events);
            }
            return;
        }
        let before = self.game.status();
        match before {
            Status::LevelComplete => self.stroll(input, events),
            _ => self.game.step(input, events),
        }
        match (before, self.game.status()) {
            (Status::Dying, Status::Ready) => {
                self.game = Game::on(&self.game.definition, Arc::clone(&self.game.level));
                self.let_go(Event::SentBack, events);
            }
            (Status::Playing, Status::LevelComplete) => self.open_every_gate(events),
            (_, Status::Playing | Status::LevelComplete) if self.is_leaving(doorways) => {
                self.let_go(Event::Left, events);
            }
            _ => {}
        }
    }

    /// Whether it has been won, and no level follows. Played alone, the last pause runs first.
    fn is_finished(&self) -> bool {
        let has_paused = self.doorways().is_some() || self.game.state.status_left == Ticks::ZERO;
        self.game.status() == Status::LevelComplete
            && !self.game.config().auto_advance
            && has_paused
    }

    pub fn view(&self) -> View {
        self.game.view()
    }

    pub fn snapshot(&self) -> StoredMazeChase {
        StoredMazeChase {
            game: self.game.snapshot(),
            hold: self.hold,
        }
    }

    /// Leaves the game as it was if the snapshot does not fit it.
    pub fn restore(&mut self, snapshot: &StoredMazeChase) -> Result<(), RestoreError> {
        let mut game = self.game.clone();
        game.restore(&snapshot.game)?;
        let is_possible = match self.doorways() {
            // It must have a life to spare for the next catch.
            Some(_) => {
                game.lives() > u32::from(matches!(game.status(), Status::Ready | Status::Playing))
            }
            None => snapshot.hold == Hold::Inside,
        };
        if !is_possible {
            return Err(RestoreError::Invalid(
                "it was played alone and is now in a campaign, or the other way round",
            ));
        }
        *self = Self {
            game,
            hold: snapshot.hold,
        };
        Ok(())
    }

    /// Passes on what the game reports, and ends the section if the game has ended.
    fn report(&self, happened: Vec<Event>, state: &mut FloorState, events: &mut Vec<SectionEvent>) {
        for event in happened {
            events.push(SectionEvent::Board(event));
            if matches!(event, Event::Death { .. }) {
                state.catches = state.catches.saturating_add(1);
            }
            if event == Event::GameOver {
                state.status = SectionStatus::Caught;
            }
            if matches!(event, Event::SentBack | Event::GameOver) {
                events.push(SectionEvent::Caught(PursuerKind::Ghost));
            }
        }
        if self.is_finished() {
            state.finish(events);
        }
    }

    fn doorways(&self) -> Option<Doorways> {
        self.game.level.board.doorways
    }

    fn take_if_inside(&mut self, body: Position, doorways: Doorways, events: &mut Vec<Event>) {
        let (board, square) = (&self.game.level.board, body.square());
        if !board.is_walkable(square) || (square == doorways.exit && !self.is_won()) {
            return;
        }
        let inwards = |doorway: Square| board.inwards(doorway).unwrap_or(Heading::Down);
        self.game.state.player = if square == doorways.entrance || square == doorways.exit {
            if body.past_centre(inwards(square)) < THRESHOLD {
                return;
            }
            Walker::new(body, inwards(square))
        } else {
            // Nobody walks in except through a doorway, so this body was put here.
            let start = if self.is_won() {
                square
            } else {
                doorways.entrance
            };
            Walker::new(Position::centre_of(start), inwards(doorways.entrance))
        };
        (self.hold, self.game.state.wish) = (Hold::Inside, None);
        events.push(Event::Entered);
        if self.game.status() == Status::Ready {
            self.game.start_play(events);
        }
    }

    /// Once the goal is met only the player moves, and only while they hold a direction.
    fn stroll(&mut self, input: Input, events: &mut Vec<Event>) {
        let game = &mut self.game;
        if game.is_tick_due(input.pace) {
            game.start_tick();
            (game.state.wish, game.state.player_pause) = (input.wish, Ticks::ZERO);
            if input.wish.is_some() {
                game.move_player(events);
            }
        }
    }

    /// So that no gate stands between the player and the chute or the exit.
    fn open_every_gate(&mut self, events: &mut Vec<Event>) {
        for gate in 0..self.game.state.gates_open.len() {
            self.game.swing_gate(gate, true, events);
        }
    }

    fn is_leaving(&self, doorways: Doorways) -> bool {
        let player = &self.game.state.player;
        [doorways.entrance, doorways.exit]
            .into_iter()
            .any(|doorway| {
                player.at == Position::centre_of(doorway)
                    && self.game.level.board.inwards(doorway) == Some(player.heading.reversed())
            })
    }

    fn let_go(&mut self, why: Event, events: &mut Vec<Event>) {
        let state = &mut self.game.state;
        state.player.before = state.player.at;
        self.hold = Hold::LettingGo;
        events.push(why);
    }
}

impl Play for MazeChaseState {
    fn step(
        &mut self,
        state: &mut FloorState,
        input: SectionInput,
        events: &mut Vec<SectionEvent>,
    ) {
        let play = Input {
            wish: input.wish,
            pace: input.pace_percent.into(),
            ghost_pace: input.pursuer_pace_percent.into(),
        };
        let mut happened = Vec::new();
        self.advance(input.position, play, &mut happened);
        let position = self.carried().or(state.on_floor(input));
        if position.is_none() || happened.contains(&Event::SentBack) {
            state.leave();
        }
        if let Some(position) = position {
            // A step through a portal is one move, however far it leads.
            let visit = state.visit(position, 1, input, events);
            if self.offers(state, SectionPress::Hint) {
                state.hint(&visit, FloorState::the_exit, events);
            }
        }
        self.report(happened, state, events);
    }

    fn tally(&self, _: &FloorState, tally: &mut Tally) {
        tally.score = Some(self.game.score());
    }

    /// Played alone, there is no way on for a hint to point at.
    fn offers(&self, state: &FloorState, press: SectionPress) -> bool {
        press == SectionPress::Hint && state.setting == Setting::Campaign
    }

    fn carried(&self) -> Option<Point> {
        let (board, at) = (&self.game.level.board, self.game.player_position());
        // Between ticks, someone coming out of a portal is drawn a little off the board.
        let within = |part: f32, tiles: i32| part.clamp(RIM, tiles as f32 - RIM);
        (self.hold != Hold::Outside)
            .then(|| Point::new(within(at.x, board.columns()), within(at.y, board.rows())))
    }

    /// Whether the starting level's goal has been met. In a campaign the exit is then open.
    fn is_won(&self) -> bool {
        self.game.status() == Status::LevelComplete
            || self.game.level() > self.game.definition.first.number
    }

    fn concede(&mut self, state: &mut FloorState, events: &mut Vec<SectionEvent>) {
        let mut happened = Vec::new();
        if self.doorways().is_some() && !self.is_won() {
            let seconds = self.game.config().level_complete_seconds;
            self.game
                .stop_play(Status::LevelComplete, seconds, &mut happened);
            self.open_every_gate(&mut happened);
        }
        self.report(happened, state, events);
    }

    fn wish(&self, bot: &mut Bot, goal: Option<Square>) -> Option<Heading> {
        match goal {
            Some(goal) => bot.wish_towards(&self.game, goal),
            None => bot.wish(&self.game),
        }
    }
}

impl SectionEvent {
    /// Whether a pursuer has the player. On a board that is each lost life, and not only the last.
    pub(crate) fn is_catch(self) -> bool {
        matches!(
            self,
            Self::Board(Event::Death { .. })
                | Self::Caught(PursuerKind::Chaser | PursuerKind::Wraith)
        )
    }

    /// Whether the goal is met, which on a board played alone does not end the section.
    pub(crate) fn meets_goal(self) -> bool {
        matches!(
            self,
            Self::Finished | Self::Board(Event::LevelComplete { .. })
        )
    }
}
