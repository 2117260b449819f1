//! Engraves a section, or a piece of one, with the way through the gate pointing up.

use std::fmt::Write;

use super::icons;
use crate::floor::{Landmark, Mark};
use crate::grid::{Heading, Square};
use crate::modes::Ground;
use crate::section::Section;

/// A fragment's size in squares. Both are odd, so that it can begin and end on a wall.
const FRAGMENT_COLUMNS: i32 = 13;
const FRAGMENT_ROWS: i32 = 9;

/// Walls are lines this wide, in squares, which leaves the passages looking wide.
const WALL_LINE: f32 = 0.4;

/// A rectangle of a section's squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub(crate) corner: Square,
    pub(crate) columns: i32,
    pub(crate) rows: i32,
}

impl Window {
    pub(super) fn whole(section: &Section) -> Self {
        Self {
            corner: Square::default(),
            columns: section.grid.columns(),
            rows: section.grid.rows(),
        }
    }

    /// The fragment that holds the chute, and as much as it can of the way there and its landmarks.
    pub(super) fn around_chute(section: &Section) -> Self {
        let (grid, whole) = (&section.grid, Self::whole(section));
        let Some(chute) = section.chute.map(|chute| chute.square) else {
            return whole;
        };
        let (columns, rows) = (
            FRAGMENT_COLUMNS.min(whole.columns),
            FRAGMENT_ROWS.min(whole.rows),
        );
        let way = grid.route(section.entrance, chute).unwrap_or_default();
        let corners = (0..columns * rows).map(|n| chute.offset(-(n % columns), -(n / columns)));
        let windows = corners
            .map(|corner| Self {
                corner,
                columns,
                rows,
            })
            .filter(|window| {
                grid.contains(window.corner)
                    && grid.contains(window.corner.offset(columns - 1, rows - 1))
            });
        let worth = |window: &Self| {
            let last_stretch: Vec<_> = way
                .iter()
                .rev()
                .take_while(|&&square| window.contains(square))
                .collect();
            let passed = window
                .landmarks(section)
                .filter(|landmark| last_stretch.contains(&&landmark.seen_from()));
            let on_walls = window.corner.column % 2 == 0 && window.corner.row % 2 == 0;
            (
                on_walls,
                passed.count(),
                window.landmarks(section).count(),
                last_stretch.len(),
            )
        };
        windows.max_by_key(worth).unwrap_or(whole)
    }

    fn contains(&self, square: Square) -> bool {
        (0..self.columns).contains(&(square.column - self.corner.column))
            && (0..self.rows).contains(&(square.row - self.corner.row))
    }

    pub(crate) fn landmarks<'a>(
        &self,
        section: &'a Section,
    ) -> impl Iterator<Item = &'a Landmark> + use<'a> {
        let window = *self;
        section
            .landmarks
            .iter()
            .filter(move |landmark| window.contains(landmark.seen_from()))
    }

    /// Where its middle lies for someone who has just come through the gate.
    pub(super) fn whereabouts(&self, section: &Section) -> &'static str {
        let third = |first: i32, size: i32, whole: i32| match whole - size {
            0 => 1,
            room => (3 * first / room).min(2) as usize,
        };
        // Through the gate, the higher columns are to the left.
        let across = third(self.corner.column, self.columns, section.grid.columns());
        let deep = third(self.corner.row, self.rows, section.grid.rows());
        [
            [
                "near, on the right",
                "near, in the middle",
                "near, on the left",
            ],
            [
                "halfway, on the right",
                "in the very middle",
                "halfway, on the left",
            ],
            [
                "far, on the right",
                "far, in the middle",
                "far, on the left",
            ],
        ][deep][across]
    }

    /// A square's centre, in squares from the drawing's middle. The drawing is the grid turned
    /// half round, since the player walks towards the last row.
    fn at(&self, square: Square) -> (f32, f32) {
        let turned =
            |index: i32, first: i32, count: i32| (count - 1) as f32 / 2.0 - (index - first) as f32;
        (
            turned(square.column, self.corner.column, self.columns),
            turned(square.row, self.corner.row, self.rows),
        )
    }

    fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        (0..self.columns * self.rows)
            .map(|n| self.corner.offset(n % self.columns, n / self.columns))
    }
}

/// The drawing, in squares, with its middle at the origin.
pub(super) fn draw(section: &Section, window: &Window) -> String {
    let mut svg = walls(section, window);
    // An open cave has room for larger marks than a corridor has.
    let roomy = if section.mode.profile().ground == Ground::Cave {
        1.45
    } else {
        1.0
    };
    let mut mark = |icon: &str, square: Square, radius: f32| {
        if window.contains(square) {
            let (x, y) = window.at(square);
            svg += &icons::placed(icon, x, y, radius * roomy);
        }
    };
    for plate in section.plates.iter().flat_map(|plates| &plates.plates) {
        mark(icons::PLATE, plate.square, 0.55);
    }
    for door in section.doors() {
        mark(icons::DOOR, door.square, 0.5);
    }
    for (square, laid) in section.mode.marks() {
        match laid {
            Mark::Box(item) => mark(&icons::symbol(item.symbol()), square, 0.65),
            Mark::Key => mark(icons::CAVE_KEY, square, 0.75),
            Mark::GuardedKey => mark(icons::WRAITH, square, 0.75),
            _ => {}
        }
    }
    for landmark in &section.landmarks {
        mark(icons::landmark(landmark.kind), landmark.seen_from(), 0.66);
    }
    section
        .chute
        .iter()
        .for_each(|chute| mark(icons::BALL_KEY, chute.square, 0.74));
    if window.contains(section.entrance) {
        // Just outside, clear of whatever stands inside the entrance.
        let (x, y) = window.at(section.entrance);
        svg += &icons::placed(icons::ENTRANCE, x, y + 0.45 * roomy, 0.65 * roomy);
    }
    if *window != Window::whole(section) {
        svg += &torn_edge(window);
    }
    svg
}

/// A dotted line round a fragment, to tell it from a whole map.
fn torn_edge(window: &Window) -> String {
    let (width, height) = (window.columns as f32 + 0.6, window.rows as f32 + 0.6);
    let (x, y) = (-width / 2.0, -height / 2.0);
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="1.2" fill="none" stroke="currentColor" stroke-width=".16" stroke-dasharray=".01 .4"/>"#
    )
}

/// Lines from the middle of each wall square to the next, and hatching where the wall is thick.
fn walls(section: &Section, window: &Window) -> String {
    let grid = &section.grid;
    let is_wall = |square: Square| window.contains(square) && grid.is_wall(square);
    let (mut lines, mut rock) = (String::new(), String::new());
    for square in window.squares().filter(|&square| is_wall(square)) {
        let (x, y) = window.at(square);
        if square
            .neighbours()
            .iter()
            .all(|&beside| grid.is_open(beside))
        {
            let _ = write!(lines, "M{} {}h.3v.3h-.3z", x - 0.15, y - 0.15);
        }
        for along in Heading::ALL {
            let next = square.step(along);
            let sides = [along.turned_left(), along.turned_right()];
            let bare = sides
                .iter()
                .any(|&side| grid.is_open(square.step(side)) || grid.is_open(next.step(side)));
            // A wall that runs on past a fragment's edge is shown breaking off.
            let length = match window.contains(next) {
                true if matches!(along, Heading::Right | Heading::Down) => 1.0,
                false if grid.contains(next) => 0.45,
                _ => continue,
            };
            if bare && grid.is_wall(next) {
                let (columns, rows) = along.offset();
                let _ = write!(
                    lines,
                    "M{x} {y}l{} {}",
                    -columns as f32 * length,
                    -rows as f32 * length
                );
            }
        }
        if [(1, 0), (0, 1), (1, 1)]
            .iter()
            .all(|&(columns, rows)| is_wall(square.offset(columns, rows)))
        {
            let _ = write!(rock, "M{x} {y}h-1v-1h1z");
        }
    }
    format!(
        r#"<pattern id="rock" width=".5" height=".5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width=".13" height=".5" fill="currentColor"/></pattern><path d="{rock}" fill="url(#rock)"/><path d="{lines}" fill="none" stroke="currentColor" stroke-width="{WALL_LINE}"/>"#
    )
}
