//! What the player can do here and now. The prompts and the keys both read this one list.

use bevy::prelude::*;
use labyrinth_rules::run::{KeyPlace, Press, Run};
use labyrinth_terminals::Phase;

use super::pointing::Grip;
use crate::game::settings::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Press(Press),
    /// Steps up to an area's terminal.
    Work(usize),
    StepAway,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub action: Action,
    pub deed: Deed,
    pub words: &'static str,
    /// It is what the player points at, so a click does it too.
    pub pointed: bool,
}

#[derive(Resource, Default)]
pub struct Offers(pub Vec<Offer>);

pub fn offers(run: &Run, working: Option<usize>, pointed: Option<Grip>) -> Vec<Offer> {
    let mut offers = Vec::new();
    let mut press = |action, press, words, pointed| {
        if run.accepts(press) {
            offers.push(Offer {
                action,
                deed: Deed::Press(press),
                words,
                pointed,
            });
        }
    };
    if let Some(area) = run.terminal_within_reach() {
        let at = |grip: fn(usize) -> Grip| pointed == Some(grip(area));
        if working.is_some() {
            let words = if run.key() == KeyPlace::Hand {
                "Insert the Ball Key"
            } else {
                "Try again"
            };
            // The tray is out of sight while the maze fills the view.
            let pointed = at(Grip::Tray) || at(Grip::Terminal);
            press(Action::Use, Press::PlaceKey(area), words, pointed);
        }
        let held = run
            .terminal(area)
            .is_some_and(|view| view.phase == Phase::Held);
        let hold = if held {
            "Show the clue"
        } else {
            "Hold the clue"
        };
        press(Action::Hold, Press::Hold(area), hold, at(Grip::Hold));
        press(Action::Reset, Press::Reset(area), "Reset", at(Grip::Reset));
        press(
            Action::TakeKey,
            Press::TakeKey(area),
            "Take the Ball Key",
            false,
        );
    }
    match pointed {
        Some(Grip::Chute(area)) => {
            press(Action::Use, Press::Chute(area), "Take the Ball Key", true)
        }
        Some(Grip::Pedestal) => press(Action::Use, Press::Pedestal, "Set down the Ball Key", true),
        _ => {}
    }
    let clue = run
        .called_up_clue()
        .map_or("Call up the clue", |_| "Put the clue away");
    press(Action::Map, Press::CallUpClue, clue, false);
    press(Action::Hint, Press::Hint, "Hint", false);
    press(
        Action::AskGuide,
        Press::AskGuide,
        "Ask the guide",
        pointed == Some(Grip::Guide),
    );

    match (working, pointed) {
        (Some(_), _) => offers.push(Offer {
            action: Action::Back,
            deed: Deed::StepAway,
            words: "Step away",
            pointed: false,
        }),
        (
            None,
            Some(Grip::Terminal(area) | Grip::Tray(area) | Grip::Reset(area) | Grip::Hold(area)),
        ) if run.terminal_within_reach() == Some(area) => {
            offers.push(Offer {
                action: Action::Use,
                deed: Deed::Work(area),
                words: "Step up to the terminal",
                pointed: true,
            });
        }
        _ => {}
    }
    offers
}
