//! Plain: walk from the entrance to the exit.

use super::{
    GenerateError, Ground, IsWinnable, Mode, ModeState, Play, Profile, Rules, SectionEvent,
    SectionOptions,
};
use crate::carve::{braid, carve};
use crate::floor::{FloorState, Parts, SectionInput};
use crate::grid::MAX_SIDE;
use crate::seed::{Dice, Seed};

pub(super) const PROFILE: Profile = Profile {
    name: "plain",
    title: "Plain",
    gist: "Find the way out.",
    ground: Ground::Corridors,
    pursued: false,
    toured: false,
    running: true,
    contents: None,
    sides: 2..=MAX_SIDE as u32 / 2,
    sizes: [(6, 6), (9, 11), (16, 20)],
    sized: |_| true,
    shape: corridors,
    stock: |_, _, _, _| Ok(Mode::Plain),
};

fn corridors(
    options: &SectionOptions,
    _: &Seed,
    dice: &mut Dice,
    _: IsWinnable,
) -> Result<(Parts, Mode), GenerateError> {
    let (width, height) = (options.width as i32, options.height as i32);
    let mut parts = carve(width, height, options.algorithm, dice);
    braid(&mut parts.grid, options.braid, dice);
    Ok((parts, Mode::Plain))
}

/// It has neither content nor state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plain;

impl Rules for Plain {
    fn begin(&self, _: &mut FloorState) -> ModeState {
        ModeState::Plain(Self)
    }
}

impl Play for Plain {
    fn step(
        &mut self,
        state: &mut FloorState,
        input: SectionInput,
        events: &mut Vec<SectionEvent>,
    ) {
        if let Some(visit) = state.follow_walker(input, events) {
            state.hint(&visit, FloorState::the_exit, events);
            if visit.square == state.floor.exit {
                state.finish(events);
            }
        }
    }
}
