//! What a touch of each brush does to a court.

use labyrinth_editing::draft::PaintError;
use labyrinth_editing::draft::court::{self as draft, Height, Side};
use labyrinth_editing::trial::Trial;
use labyrinth_rules::court::{CourtSpec, ScenerySpec, Thing, Vista};
use labyrinth_rules::grid::{Grid, Point};

use super::super::strokes::Touch;
use super::super::{Command, Desk};
use super::brushes::{Brush, Palette};

/// A touch this near a thing or a view, in squares, takes hold of it.
const GRIP_SQUARES: f32 = 0.35;

/// Things and views keep to this fraction of a square.
const SNAPS_PER_SQUARE: f32 = 4.0;

pub(super) struct Stroke<'a> {
    pub touch: Touch,
    /// In squares from the grid's corner.
    pub at: Point,
    pub grid: &'a Grid,
    pub side: Side,
}

impl Stroke<'_> {
    pub fn apply(&self, palette: &mut Palette, court: &mut CourtSpec, desk: &mut Desk) {
        let (square, Touch { begins, erases, .. }) = (self.at.square(), self.touch);
        let is_click = begins && !erases && self.grid.contains(square);
        match palette.brush {
            Brush::Walk if is_click => desk.commands.push(Command::Try(match self.side {
                Side::Before => Trial::Court(desk.area, square),
                Side::Beyond => Trial::Section(desk.area, Some(square)),
            })),
            Brush::Walk => {}
            Brush::Fixture(fixture) if is_click => draft::place(court, square, fixture),
            Brush::Reveal if erases => court.reveal = None,
            Brush::Reveal => match &mut court.reveal {
                Some(view) if !begins => self.aim(view),
                reveal => *reveal = Some(self.view()),
            },
            _ => {
                let drawn = (self.side.of(court)).map(|scenery| self.draw(palette, scenery));
                // A drag passes over the squares that its brush does not suit.
                if let Some(Err(cause)) = drawn.filter(|_| begins) {
                    desk.refuse(cause);
                }
            }
        }
    }

    fn draw(&self, palette: &mut Palette, scenery: &mut ScenerySpec) -> Result<(), PaintError> {
        let (square, erases) = (self.at.square(), self.touch.erases);
        let section = (self.side == Side::Beyond).then_some(self.grid);
        let mut raise = |height| draft::raise(scenery, self.grid, square, height);
        match palette.brush {
            Brush::Thing => return self.move_thing(palette, &mut scenery.things),
            Brush::View => self.move_view(&mut palette.view, &mut scenery.vistas),
            _ if !self.grid.contains(square) => {}
            Brush::Level | Brush::Stair if erases => return raise(Height::Unsaid),
            Brush::Level => return raise(Height::Level(palette.level)),
            Brush::Stair => return raise(Height::Stair),
            _ if erases => draft::erase(scenery, section, square),
            Brush::Tile(sign) => return draft::lay(scenery, section, square, sign),
            Brush::Walk | Brush::Fixture(_) | Brush::Reveal => {}
        }
        Ok(())
    }

    fn move_thing(&self, palette: &mut Palette, things: &mut Vec<Thing>) -> Result<(), PaintError> {
        let held = self.nearest(things.iter().map(|thing| thing.at));
        match (self.touch.erases, self.touch.begins) {
            (true, _) => {
                held.map(|index| things.remove(index));
                palette.thing = None;
            }
            (false, true) if held.is_some() => palette.thing = held,
            (false, true) => {
                palette.thing = None;
                let prop = palette.prop.clone().ok_or(PaintError::NoProp)?;
                palette.thing = Some(things.len());
                things.push(Thing::new(prop, self.spot()));
            }
            (false, false) => {
                if let Some(thing) = palette.thing.and_then(|index| things.get_mut(index)) {
                    thing.at = self.spot();
                }
            }
        }
        Ok(())
    }

    fn move_view(&self, chosen: &mut Option<usize>, views: &mut Vec<Vista>) {
        let held = self.nearest(views.iter().map(|view| view.from));
        match (self.touch.erases, self.touch.begins) {
            (true, _) => {
                held.map(|index| views.remove(index));
                *chosen = None;
            }
            (false, true) => {
                *chosen = held.or(Some(views.len()));
                views.extend(held.is_none().then(|| self.view()));
            }
            (false, false) => {
                if let Some(view) = chosen.and_then(|index| views.get_mut(index)) {
                    self.aim(view);
                }
            }
        }
    }

    /// A view from here that looks down the page.
    fn view(&self) -> Vista {
        let (column, row) = self.spot();
        Vista {
            from: (column, row),
            towards: (column, row + 1.0),
            pitch_deg: 0.0,
        }
    }

    fn aim(&self, view: &mut Vista) {
        if self.distance(view.from) > GRIP_SQUARES {
            view.towards = self.spot();
        }
    }

    /// The column and row as scenery counts them, with whole numbers in the middles of squares.
    fn spot(&self) -> (f32, f32) {
        // Adding zero keeps a minus sign off a zero in the file.
        let snapped =
            |value: f32| ((value - 0.5) * SNAPS_PER_SQUARE).round() / SNAPS_PER_SQUARE + 0.0;
        (snapped(self.at.x), snapped(self.at.y))
    }

    fn distance(&self, (column, row): (f32, f32)) -> f32 {
        self.at.distance(Point::new(column + 0.5, row + 0.5))
    }

    fn nearest(&self, spots: impl Iterator<Item = (f32, f32)>) -> Option<usize> {
        let distances = spots.map(|spot| self.distance(spot)).enumerate();
        let near = distances.filter(|&(_, distance)| distance <= GRIP_SQUARES);
        near.min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }
}
