//! Give up, which makes sure that nobody is stuck for good.

use labyrinth_terminals::Ticks;

use super::{Event, KeyPlace, Rescue, Run};

/// How long the player must have searched before Give up is offered.
pub const GIVE_UP_AFTER: Ticks = Ticks::from_seconds(180.0);

impl Run {
    /// The area whose Ball Key is still to be found, or whose plate door or game still bars the way on.
    fn sought_area(&self) -> Option<usize> {
        if let KeyPlace::Chute(area) = self.key {
            return Some(area);
        }
        let area = self.place().area;
        let entered = self.place().is_section() || self.areas[area].searched > Ticks::ZERO;
        let game_to_win = self.section(area).is_some_and(|it| it.has_game_to_win());
        let barred = self.plates_to_step(area) || game_to_win;
        (entered && self.areas[area].terminal.is_some() && barred).then_some(area)
    }

    fn plates_to_step(&self, area: usize) -> bool {
        self.section(area).is_some_and(|state| {
            state
                .section()
                .plates
                .as_ref()
                .is_some_and(|plates| !state.is_unlocked(plates.door))
        })
    }

    pub(super) fn count_search(&mut self) {
        if let Some(area) = self.sought_area().filter(|_| self.looking.is_none()) {
            self.areas[area].searched += Ticks::ONE;
        }
    }

    pub(super) fn may_give_up(&self) -> bool {
        self.sought_area().is_some_and(|area| {
            self.areas[area].searched >= GIVE_UP_AFTER && !self.areas[area].forfeited
        })
    }

    pub(super) fn give_up(&mut self, events: &mut Vec<Event>) {
        if let Some(area) = self.sought_area() {
            self.areas[area].forfeited = true;
            events.push(Event::GaveUp { area });
            let mut happened = Vec::new();
            if let Some(section) = &mut self.areas[area].section {
                section.concede(&mut happened);
            }
            events.extend(
                happened
                    .into_iter()
                    .map(|event| Event::Section { area, event }),
            );
        }
    }

    pub(super) fn plan_rescue(&self) -> Option<Rescue> {
        let area = self
            .sought_area()
            .filter(|&area| self.areas[area].forfeited)?;
        let (section, place) = (self.section(area)?.section(), self.layout().section(area)?);
        let goal = match section.chute {
            Some(chute) if self.key == KeyPlace::Chute(area) => chute.square,
            _ => section.exit,
        };
        let plates = section
            .plates
            .as_ref()
            .filter(|_| self.plates_to_step(area));
        Some(Rescue {
            way: self
                .way_towards(place.world_square(goal))
                .unwrap_or_default(),
            plate_order: plates
                .map(|plates| plates.order.clone())
                .unwrap_or_default(),
        })
    }
}
