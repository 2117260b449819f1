//! What a press does, and whether it does anything.

use labyrinth_terminals as terminals;

use super::{Event, KeyPlace, Press, Run};
use crate::campaign::ClueRule;
use crate::floor::SectionPress;
use crate::layout::PropKind;

impl Press {
    pub(super) fn on_terminal(self) -> Option<(usize, terminals::Press)> {
        match self {
            Self::PlaceKey(area) => Some((area, terminals::Press::PlaceKey)),
            Self::TakeKey(area) => Some((area, terminals::Press::TakeKey)),
            Self::Reset(area) => Some((area, terminals::Press::Reset)),
            Self::Hold(area) => Some((area, terminals::Press::Hold)),
            Self::Retry(area) => Some((area, terminals::Press::Retry)),
            Self::Chute(_)
            | Self::Pedestal
            | Self::Hint
            | Self::AskGuide
            | Self::GiveUp
            | Self::CallUpClue => None,
        }
    }
}

impl Run {
    /// Whether a press would do anything now, from where the player stands.
    pub fn accepts(&self, press: Press) -> bool {
        if self.outcome.is_some() {
            return false;
        }
        let here = self.place().area;
        let section_offers = |press| self.section_here().is_some_and(|state| state.offers(press));
        let terminal_accepts = || {
            press.on_terminal().is_some_and(|(area, press)| {
                self.terminal_within_reach() == Some(area)
                    && self.areas[area]
                        .terminal
                        .as_ref()
                        .is_some_and(|t| t.accepts(press))
            })
        };
        match press {
            Press::PlaceKey(area) => {
                [KeyPlace::Hand, KeyPlace::Tray(area)].contains(&self.key) && terminal_accepts()
            }
            Press::TakeKey(_) | Press::Reset(_) | Press::Hold(_) => terminal_accepts(),
            Press::Retry(_) => self.areas[here].section.is_none() && terminal_accepts(),
            Press::Chute(area) => {
                self.key == KeyPlace::Chute(area) && self.reaches(area, PropKind::Chute)
            }
            Press::Pedestal => self.key == KeyPlace::Hand && self.reaches(here, PropKind::Pedestal),
            Press::Hint => {
                let alone = self.areas[here].terminal.is_none();
                (alone || self.assists.hint) && section_offers(SectionPress::Hint)
            }
            Press::AskGuide => section_offers(SectionPress::AskGuide),
            Press::GiveUp => self.may_give_up(),
            Press::CallUpClue => {
                let rule = self.campaign.areas[here].clue_rule;
                rule == ClueRule::Anywhere
                    && self.areas[here].clue_seen
                    && self.place().is_section()
            }
        }
    }

    /// Carries out an accepted press, unless a terminal or a section does that.
    pub(super) fn handle(&mut self, press: Press, events: &mut Vec<Event>) {
        match press {
            Press::Chute(area) => {
                self.key = KeyPlace::Hand;
                events.push(Event::KeyFound { area });
                if let Some(terminal) = &mut self.areas[area].terminal {
                    terminal.key_collected();
                }
            }
            Press::Pedestal => self.lay_key_down(events),
            Press::GiveUp => self.give_up(events),
            Press::CallUpClue => self.clue_called_up ^= true,
            _ => {}
        }
    }
}
