//! A game as a section's content: generating it, opening it to a campaign, and checking it.

use labyrinth_terminals::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

use super::{Config, Definition, Doorways, Game, Generator, Goal, MazeChaseState, Preset, Terrain};
use crate::floor::{Barrier, BarrierKind, Fault, Floor, FloorState, Parts, Review, Setting};
use crate::grid::Square;
use crate::modes::{
    GenerateError, Ground, IsWinnable, Mode, ModeState, Profile, Rehearser, Rules, SectionOptions,
    plain,
};
use crate::seed::{Dice, Seed};

pub(crate) const PROFILE: Profile = Profile {
    name: "maze-chase",
    title: "Maze chase",
    gist: "Gather every spark. The great ones run the pursuers down for a while.",
    ground: Ground::Board,
    pursued: true,
    toured: true,
    contents: Some("the dots and ghosts"),
    sides: 4..=99,
    sized: |options| options.maze_chase.preset != Preset::Classic,
    shape: generate,
    stock: |_, before, _, _| match before {
        Mode::MazeChase(_) => Ok(before),
        _ => Err(GenerateError::NeedsBoard),
    },
    ..plain::PROFILE
};

/// On a board with more dots than this, a bot's game would keep `check` waiting.
const MOST_DOTS_TO_REHEARSE: u32 = 3000;

/// What can be chosen about a generated maze chase.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// A garden takes its size and its seed from the section's.
    pub preset: Preset,
    pub level: Option<u32>,
    /// Makes the goal a score.
    pub target_score: Option<u32>,
}

fn generate(
    options: &SectionOptions,
    seed: &Seed,
    _: &mut Dice,
    _: IsWinnable,
) -> Result<(Parts, Mode), GenerateError> {
    let (choices, seed) = (&options.mode_options.maze_chase, seed.number());
    let side = |cells: u32| u16::try_from(2 * cells + 1).unwrap_or(u16::MAX);
    let preset = match &choices.preset {
        Preset::Classic => Preset::Classic,
        Preset::Garden(generator) => Preset::Garden(Generator {
            seed,
            cols: side(options.width),
            rows: side(options.height),
            ..generator.clone()
        }),
    };
    let config = preset.starting_at(choices.level.unwrap_or(1));
    let definition = config.and_then(|mut config| {
        if let Some(score) = choices.target_score {
            (config.goal, config.target_score) = (Goal::Score, score);
        }
        Config { seed, ..config }.build()
    });
    let definition = definition.map_err(|problems| {
        Vec::from_iter(problems.into_iter().map(|it| Fault::whole(it.message)))
    })?;
    Ok((definition.parts(None), Mode::MazeChase(definition)))
}

impl Definition {
    /// The starting level's walls. Without doorways it can only be played alone.
    pub(crate) fn parts(&self, doorways: Option<Doorways>) -> Parts {
        let (entrance, exit) =
            doorways.map_or((self.start(), self.start()), |it| (it.entrance, it.exit));
        Parts::bare(self.board(doorways).grid(), entrance, exit)
    }
}

impl Rules for Definition {
    fn begin(&self, state: &mut FloorState) -> ModeState {
        ModeState::MazeChase(Box::new(
            match (Doorways::of(&state.floor), state.setting) {
                (Some(doorways), Setting::Campaign) => MazeChaseState::in_campaign(self, doorways),
                (None, _) | (_, Setting::Alone) => MazeChaseState::alone(self),
            },
        ))
    }

    fn barriers(&self, parts: &Parts) -> Vec<Barrier> {
        Vec::from_iter(Doorways::of(parts).map(|it| BarrierKind::GoalDoor.on(it.exit)))
    }

    fn start_alone(&self, _: &Parts) -> Square {
        self.start()
    }

    fn open_ends(&self, parts: &mut Parts) -> Result<(), GenerateError> {
        if Doorways::of(parts).is_none() {
            let doorways = self.usual_doorways().ok_or(GenerateError::NoDoorway)?;
            parts.grid = self.board(Some(doorways)).grid();
            (parts.entrance, parts.exit) = (doorways.entrance, doorways.exit);
        }
        Ok(())
    }

    fn faults(&self, parts: &Parts) -> Vec<Fault> {
        let doorways = Doorways::of(parts);
        let board = self.board(doorways);
        let problems = doorways.iter().flat_map(|&it| self.doorway_problems(it));
        let mut faults: Vec<_> = problems.map(|it| Fault::whole(it.message)).collect();
        if board.grid() != parts.grid {
            faults.push(Fault::whole(
                "the walls of a maze chase are those of its `map`",
            ));
        }
        if parts.plates.is_some() || !parts.collectibles.is_empty() {
            faults.push(Fault::whole(
                "a maze chase has no plates and no collectibles",
            ));
        }
        let mouth = (parts.chute).map(|it| (it.square.step(it.wall), "the chute's mouth"));
        let landmarks = parts.landmarks.iter().map(|it| (it.square, "a landmark"));
        for (square, name) in landmarks.chain(mouth) {
            if matches!(board.terrain(square), Terrain::House | Terrain::HouseDoor) {
                let message = format!("{name} at {square} is in the ghosts' house");
                faults.push(Fault::at(square, message));
            }
        }
        faults
    }

    fn unfit_for_campaign(&self, parts: &Parts) -> Option<Fault> {
        let message =
            "in a campaign a maze chase needs a `hall`, with `entrance`, `exit` and `chute`";
        (Doorways::of(parts).is_none() || parts.chute.is_none()).then(|| Fault::whole(message))
    }

    /// A bot plays the starting level. Its failure proves nothing, so that is only a warning.
    fn prove(&self, _: &Floor, _: Setting, bot: &dyn Rehearser, review: &mut Review) {
        let (dots, level) = (Game::new(self).state.remaining(), self.first.number);
        review
            .notes
            .push(format!("all {dots} dots and energizers can be reached"));
        if dots > MOST_DOTS_TO_REHEARSE {
            return;
        }
        // Ten minutes, and two seconds more for each dot.
        if let Some(tally) = bot.wins_within((600 + 2 * dots) * TICKS_PER_SECOND) {
            let (seconds, catches) = (tally.seconds(), tally.catches);
            review.notes.push(format!(
                "a bot met the goal of level {level} in {seconds:.0} s; catches: {catches}"
            ));
        } else {
            let message = format!("a bot that looks ahead did not meet the goal of level {level}");
            review.warnings.push(Fault::whole(message));
        }
    }
}
