//! The player: turning, eating, scoring and meeting ghosts.

use labyrinth_terminals::Ticks;

use super::board::Terrain;
use super::config::Collision;
use super::event::Event;
use super::game::Game;
use super::level::ticks;
use super::motion::{TILE, length, stride};
use super::state::{Capture, Ghost, GhostPhase, Status};
use crate::grid::{Heading, Square};

impl Game {
    /// The tile that the player would reach from `square`, if it is open.
    pub(super) fn player_way(&self, square: Square, heading: Heading) -> Option<Square> {
        let board = &self.level.board;
        let next = board.beyond(square, heading);
        let open = match board.terrain(next) {
            Terrain::Floor => self
                .level
                .gate_at(next)
                .is_none_or(|gate| self.state.gates_open[gate]),
            Terrain::Doorway => {
                self.state.status == Status::LevelComplete
                    || board
                        .doorways
                        .is_some_and(|doorways| doorways.entrance == next)
            }
            Terrain::Wall | Terrain::House | Terrain::HouseDoor => false,
        };
        open.then_some(next)
    }

    pub(super) fn move_player(&mut self, events: &mut Vec<Event>) {
        if let Some(wish) = self.state.wish
            && self.may_turn(wish)
        {
            (self.state.player.heading, self.state.wish) = (wish, None);
        }
        if self.state.player_pause > Ticks::ZERO {
            self.state.player_pause = self.state.player_pause - Ticks::ONE;
            return;
        }
        let distance = self.player_stride();
        let next = self.player_way(self.state.player.square(), self.state.player.heading);
        if let Some(crossing) = self.state.player.advance(distance, next)
            && crossing.by_portal
        {
            events.push(Event::Portal {
                ghost: None,
                from: crossing.from,
                to: crossing.to,
            });
        }
    }

    fn may_turn(&self, wish: Heading) -> bool {
        let (config, player) = (self.config(), &self.state.player);
        let is_open = |heading| self.player_way(player.square(), heading).is_some();
        if wish == player.heading {
            return true;
        }
        if wish == player.heading.reversed() {
            return is_open(wish) || player.past_centre() > 0;
        }
        let (mut before, mut after) = (length(config.turn_before), length(config.turn_after));
        if config.arcade_cornering && matches!(player.heading, Heading::Left | Heading::Up) {
            (before, after) = (after, before);
        }
        // A window narrower than one step must not be stepped over.
        is_open(wish) && (-before..=after.max(self.player_stride())).contains(&player.past_centre())
    }

    fn player_stride(&self) -> i64 {
        stride(match self.state.fright_left {
            Ticks::ZERO => self.level.settings.player_speed,
            _ => self.level.settings.frightened_player_speed,
        })
    }

    pub(super) fn eat(&mut self, events: &mut Vec<Event>) {
        let square = self.state.player.square();
        let config = &self.level.config;
        if self.state.dots.remove(square) {
            events.push(Event::Pellet {
                square,
                score: config.pellet_score,
            });
            self.digest(config.pellet_score, config.pellet_pause, events);
        } else if self.state.energizers.remove(square) {
            events.push(Event::Power {
                square,
                score: config.power_score,
            });
            self.digest(config.power_score, config.power_pause, events);
            self.frighten();
        }
        self.take_key(square, events);
        self.take_fruit(events);
    }

    fn digest(&mut self, score: u32, pause_seconds: f64, events: &mut Vec<Event>) {
        self.state.eaten = self.state.eaten.saturating_add(1);
        self.state.player_pause = ticks(pause_seconds);
        self.award(score, events);
        self.count_dot();
        let state = &mut self.state;
        if let Some(fruit) = &self.level.config.fruit
            && fruit
                .thresholds
                .get(state.fruit_index)
                .is_some_and(|&due| state.eaten >= due)
        {
            let (shortest, longest) = (ticks(fruit.seconds.0), ticks(fruit.seconds.1));
            let extra = state.random.below((longest - shortest).0 as usize + 1);
            state.fruit_left = (shortest + Ticks(extra as u32)).max(Ticks::ONE);
            state.fruit_index += 1;
            events.push(Event::FruitSpawn);
        }
    }

    fn frighten(&mut self) {
        let state = &mut self.state;
        (state.fright_left, state.combo) = (ticks(self.level.settings.frightened_seconds), 0);
        for ghost in state
            .ghosts
            .iter_mut()
            .filter(|ghost| !ghost.phase.is_eyes())
        {
            ghost.frightened = state.fright_left > Ticks::ZERO;
            ghost.reverse = ghost.phase == GhostPhase::Roaming;
        }
    }

    fn take_key(&mut self, square: Square, events: &mut Vec<Event>) {
        let Some(index) = self.level.key_at(square) else {
            return;
        };
        if !std::mem::take(&mut self.state.keys_left[index]) {
            return;
        }
        let key = self.config().keys[index].clone();
        events.push(Event::Key {
            square,
            score: key.score,
        });
        for id in &key.gates {
            if let Some(gate) = self.level.gate_named(id) {
                self.swing_gate(gate, true, events);
            }
        }
        self.award(key.score, events);
    }

    fn take_fruit(&mut self, events: &mut Vec<Event>) {
        let config = &self.level.config;
        if self.state.fruit_left > Ticks::ZERO
            && let Some(fruit) = &config.fruit
            && self.state.player.at.is_within(TILE / 2, fruit.at.into())
        {
            self.state.fruit_left = Ticks::ZERO;
            self.state.fruit_score_left = ticks(config.fruit_score_seconds);
            events.push(Event::FruitEaten { score: fruit.score });
            self.award(fruit.score, events);
        }
    }

    fn award(&mut self, points: u32, events: &mut Vec<Event>) {
        let (config, state) = (&self.level.config, &mut self.state);
        state.score = state.score.saturating_add(points);
        let earned = match state.score.checked_sub(config.extra_life_score) {
            Some(beyond) if config.extra_life_score > 0 => {
                1 + beyond.checked_div(config.extra_life_every).unwrap_or(0)
            }
            _ => 0,
        };
        if earned > state.extra_lives {
            state.lives = state.lives.saturating_add(earned - state.extra_lives);
            state.extra_lives = earned;
            events.push(Event::ExtraLife);
        }
    }

    /// Eats, or is caught by, the first ghost in contact. Says whether there was one.
    pub(super) fn meet_ghosts(&mut self, events: &mut Vec<Event>) -> bool {
        let (config, player) = (self.config(), self.state.player.at);
        let radius = length(config.collision_radius);
        let touches = |ghost: &Ghost| match config.collision {
            Collision::Distance => ghost.walker.at.is_within(radius, player),
            Collision::Tile => ghost.walker.square() == player.square(),
        };
        let Some(ghost) = self
            .state
            .ghosts
            .iter()
            .position(|g| g.is_abroad() && touches(g))
        else {
            return false;
        };
        if self.state.ghosts[ghost].frightened {
            self.eat_ghost(ghost, events);
        } else {
            self.state.lives -= 1;
            self.stop_play(Status::Dying, self.config().death_seconds, events);
            events.push(Event::Death { ghost });
        }
        true
    }

    fn eat_ghost(&mut self, ghost: usize, events: &mut Vec<Event>) {
        let config = &self.level.config;
        let chain = &config.ghost_scores;
        let score = chain[(self.state.combo as usize).min(chain.len() - 1)];
        let capture = Capture {
            ghost,
            score,
            left: ticks(config.capture_pause),
        };
        self.state.capture = Some(capture).filter(|capture| capture.left > Ticks::ZERO);
        self.state.combo = self.state.combo.saturating_add(1);
        events.push(Event::GhostEaten { ghost, score });
        self.award(score, events);
        self.send_home(ghost);
    }
}
