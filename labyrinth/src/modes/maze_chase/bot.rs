//! A player that gives nothing but wishes. It plays a copy of the game a few seconds ahead, and
//! takes the greediest line on which it survives.

use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};

use labyrinth_terminals::{TICKS_PER_SECOND, Ticks};

use super::board::Terrain;
use super::event::Event;
use super::game::Game;
use super::random::Random;
use super::state::{State, Status};
use crate::grid::{Heading, Square};

/// How far ahead a line must be survived, in tiles walked.
const HORIZON: usize = 36;

/// How much of a line is played before looking again. The rest is the margin of safety.
const COMMITMENT: usize = 6;

/// The most that one search may play ahead before it settles for the longest line found, in ticks
/// times walkers. That is about 5,000 steps on the arcade's board, and fewer for a slow player or
/// among many ghosts, where a step costs more.
const MOST_WALKER_TICKS: u32 = 400_000;

/// How many ticks it may play ahead for each that it plays, so that a board with no way to survive
/// costs no more than this many games of it.
pub(super) const FORESIGHT: u32 = 100;

/// How many tiles a search for food may visit on a line that has left its route.
const GLANCE: usize = 60;

/// After so many plans with nothing eaten, it makes for other food. Ghosts answer the same moves
/// in the same way, so a stand-off would otherwise last for ever.
const PATIENCE: u32 = 20;

#[derive(Clone, Debug)]
pub struct Bot {
    plan: VecDeque<Leg>,
    /// The way to the food that it is after, last step first.
    route: Vec<(Square, Heading)>,
    detour: Option<Square>,
    hungry_plans: u32,
    last_score: u32,
    /// Ticks played ahead that play has not yet paid for.
    owed: Ticks,
    random: Random,
}

/// One wish, held until the player reaches another tile.
#[derive(Clone, Debug)]
struct Leg {
    wish: Heading,
    /// The game as it should then be.
    outcome: State,
}

impl Default for Bot {
    fn default() -> Self {
        Self {
            plan: VecDeque::new(),
            route: Vec::new(),
            detour: None,
            hungry_plans: 0,
            last_score: 0,
            owed: Ticks::ZERO,
            random: Random::new(0),
        }
    }
}

impl Bot {
    /// This tick's wish on the way to the level's goal.
    pub fn wish(&mut self, game: &Game) -> Option<Heading> {
        self.owed = self.owed - Ticks(FORESIGHT);
        if game.status() != Status::Playing {
            self.plan.clear();
            self.route.clear();
            return None;
        }
        if let Some(done) = self
            .plan
            .pop_front_if(|leg| leg.outcome.time <= game.state.time)
            && done.outcome != game.state
        {
            self.plan.clear();
        }
        if self.plan.is_empty() {
            self.make_plan(game);
        }
        self.plan.front().map(|leg| leg.wish)
    }

    /// The wish that leads to a tile's centre once the goal is met; none once it is there.
    pub(crate) fn wish_towards(&mut self, game: &Game, goal: Square) -> Option<Heading> {
        let player = &game.state.player;
        if player.square() == goal {
            // A doorway hands the body back on its centre, and only to one who is walking out.
            let is_doorway = game.level.board.terrain(goal) == Terrain::Doorway;
            let outwards = game
                .level
                .board
                .inwards(goal)
                .filter(|_| is_doorway)
                .map(Heading::reversed);
            return outwards.or((player.past_centre() < 0).then_some(player.heading));
        }
        let leads_there = self
            .route
            .first()
            .is_some_and(|&(last, heading)| game.level.board.beyond(last, heading) == goal);
        if !leads_there || !self.rejoin_route(player.square()) {
            self.route = route(game, usize::MAX, |square| square == goal);
        }
        self.route.last().map(|&(_, heading)| heading)
    }

    /// Drops the steps that are behind, and says whether `square` is on the route.
    fn rejoin_route(&mut self, square: Square) -> bool {
        let step = self
            .route
            .iter()
            .rposition(|&(on_route, _)| on_route == square);
        self.route.truncate(step.map_or(0, |step| step + 1));
        step.is_some()
    }

    fn make_plan(&mut self, game: &Game) {
        let state = &game.state;
        self.hungry_plans = if state.score == self.last_score {
            self.hungry_plans + 1
        } else {
            0
        };
        self.last_score = state.score;
        self.detour = self
            .detour
            .filter(|&square| self.hungry_plans > 0 && square != state.player.square());
        let is_on_route = self.rejoin_route(state.player.square());
        if self.hungry_plans % PATIENCE == PATIENCE - 1 && !is_on_route {
            self.detour = self.pick_detour(game);
        }
        if !is_on_route || self.hungry_plans == 0 {
            self.route = match self.detour {
                Some(detour) => route(game, usize::MAX, |square| square == detour),
                None => Vec::new(),
            };
        }
        if self.route.is_empty() {
            self.route = route(game, usize::MAX, |square| is_food(game, square));
        }
        if self.route.is_empty() {
            // An emptied board fills again once the player moves on.
            self.route = route(game, usize::MAX, |square| game.level.board.is_floor(square));
        }

        let walkers = 1 + state.ghosts.len() as u32;
        let mut search = Search {
            spent: self.owed,
            budget: Ticks(MOST_WALKER_TICKS / walkers),
            line: Vec::new(),
            best: Vec::new(),
            events: Vec::new(),
        };
        let survives = search.extend(game, &self.route, 2);
        search.best.truncate(if survives { COMMITMENT } else { 1 });
        (self.plan, self.owed) = (search.best.into(), search.spent);
    }

    #[cfg(test)]
    pub(super) fn owed(&self) -> Ticks {
        self.owed
    }

    /// Some other food, or anywhere at all when that is scarce.
    fn pick_detour(&mut self, game: &Game) -> Option<Square> {
        let (state, board) = (&game.state, &game.level.board);
        let places: Vec<Square> = match self.random.below(2) {
            0 => state.dots.iter().chain(state.energizers.iter()).collect(),
            _ => board
                .squares()
                .filter(|&square| board.is_floor(square))
                .collect(),
        };
        places.get(self.random.below(places.len())).copied()
    }
}

fn is_food(game: &Game, square: Square) -> bool {
    let state = &game.state;
    state.dots.contains(square)
        || state.energizers.contains(square)
        || game
            .level
            .key_at(square)
            .is_some_and(|key| state.keys_left[key])
}

/// The shortest way from the player to another tile that is a goal, last step first. It is empty
/// if none is among the nearest `limit` tiles.
fn route(game: &Game, limit: usize, is_goal: impl Fn(Square) -> bool) -> Vec<(Square, Heading)> {
    let start = game.state.player.square();
    let mut came_from = HashMap::new();
    let mut queue = VecDeque::from([start]);
    while let Some(square) = queue.pop_front().filter(|_| came_from.len() < limit) {
        for heading in Heading::ALL {
            let Some(next) = game
                .player_way(square, heading)
                .filter(|&next| next != start)
            else {
                continue;
            };
            let Entry::Vacant(unseen) = came_from.entry(next) else {
                continue;
            };
            let last = *unseen.insert((square, heading));
            if is_goal(next) {
                let earlier = |(from, _): &(Square, Heading)| came_from.get(from).copied();
                return std::iter::successors(Some(last), earlier).collect();
            }
            queue.push_back(next);
        }
    }
    Vec::new()
}

/// A depth-first search for a line of play that lasts to the horizon.
struct Search {
    spent: Ticks,
    budget: Ticks,
    line: Vec<Leg>,
    /// The line that got furthest.
    best: Vec<Leg>,
    events: Vec<Event>,
}

impl Search {
    /// `reversals` bounds needless turning back, or the search would drown in dithering.
    fn extend(&mut self, game: &Game, route_so_far: &[(Square, Heading)], reversals: u8) -> bool {
        let is_done = self.line.len() == HORIZON || game.status() == Status::LevelComplete;
        if is_done || self.line.len() > self.best.len() {
            self.best.truncate(
                self.best
                    .iter()
                    .zip(&self.line)
                    .take_while(|(a, b)| a.wish == b.wish)
                    .count(),
            );
            self.best.extend_from_slice(&self.line[self.best.len()..]);
        }
        if is_done {
            return true;
        }
        let (square, heading) = (game.state.player.square(), game.state.player.heading);
        let glance;
        let route = match route_so_far.last() {
            Some(&(on_route, _)) if on_route == square => route_so_far,
            _ => {
                glance = route(game, GLANCE, |square| is_food(game, square));
                &glance
            }
        };
        let (greedy, onward_route) = route
            .split_last()
            .map_or((None, route), |(step, rest)| (Some(step.1), rest));
        let is_open = |&wish: &Heading| {
            game.player_way(square, wish)
                .is_some_and(|next| game.level.board.is_floor(next))
        };
        let others = [
            heading,
            heading.turned_left(),
            heading.turned_right(),
            heading.reversed(),
        ];
        let is_dead_end = !others[..3].iter().any(is_open);
        let others = others.into_iter().filter(|&wish| Some(wish) != greedy);

        for wish in greedy.into_iter().chain(others).filter(is_open) {
            let is_free = wish != heading.reversed()
                || is_dead_end
                || (Some(wish) == greedy && !route_so_far.is_empty());
            let Some(reversals) = reversals.checked_sub(u8::from(!is_free)) else {
                continue;
            };
            if self.spent >= self.budget {
                return false;
            }
            let Some(after) = self.walk(game, wish) else {
                continue;
            };
            self.line.push(Leg {
                wish,
                outcome: after.state.clone(),
            });
            if self.extend(
                &after,
                if Some(wish) == greedy {
                    onward_route
                } else {
                    &[]
                },
                reversals,
            ) {
                return true;
            }
            self.line.pop();
        }
        false
    }

    /// The game once the player has reached another tile, unless they are caught on the way.
    fn walk(&mut self, game: &Game, wish: Heading) -> Option<Game> {
        let mut after = game.clone();
        let give_up = game.state.time + Ticks(60 * TICKS_PER_SECOND);
        while after.status() == Status::Playing
            && after.state.player.square() == game.state.player.square()
            && after.state.time < give_up
        {
            after.state.wish = Some(wish);
            after.tick(&mut self.events);
            self.spent += Ticks::ONE;
        }
        self.events.clear();
        (after.status() != Status::Dying).then_some(after)
    }
}
