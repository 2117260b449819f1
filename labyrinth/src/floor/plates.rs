//! Stepping on plates.

use super::state::Visit;
use super::{BarrierKind, FloorEvent, FloorState};

/// Half the side of the part of its square that presses a plate. It comes up again only when
/// the player leaves the square, so a wobble on its edge is not a second step.
const PLATE_HALF_SIDE: f32 = 0.4;

impl FloorState {
    pub(super) fn tread_plates<B>(&mut self, visit: &Visit, events: &mut Vec<FloorEvent<B>>) {
        let Some(plates) = &self.floor.plates else {
            return;
        };
        let symbol = plates.symbol_at(visit.square);
        if symbol != self.plate_underfoot {
            self.plate_underfoot = None;
        }
        let centre = visit.square.centre();
        let off_centre = (visit.position.x - centre.x)
            .abs()
            .max((visit.position.y - centre.y).abs());
        let Some(symbol) =
            symbol.filter(|_| self.plate_underfoot.is_none() && off_centre <= PLATE_HALF_SIDE)
        else {
            return;
        };
        self.plate_underfoot = Some(symbol);
        if self.is_unlocked(plates.door) {
            return;
        }
        self.plates_stepped.push(symbol);
        events.push(FloorEvent::PlateStepped(symbol));
        if self.plates_stepped.len() >= plates.order.len() {
            let right = std::mem::take(&mut self.plates_stepped) == plates.order;
            events.push(FloorEvent::PlatesJudged { right });
            if right {
                self.set_barriers(BarrierKind::PlateDoor, true, events);
            }
        }
    }
}
