//! The ranges that a court's numbers and lists must keep to.

use std::ops::RangeInclusive;

use labyrinth_text::{Path, Problem, path};

use super::{LibraryName, ScenerySpec, Tile, Vista};

/// The most squares along a court's side.
pub const MAX_SIDE: i32 = 31;

/// The same for a section that has scenery.
pub const MAX_DRESSED_SIDE: i32 = 101;

const MAX_THINGS: usize = 600;
const MAX_LEGEND: usize = 80;
const MAX_VISTAS: usize = 8;
const MAX_NAME_BYTES: usize = 60;

/// What each number may be. The editor's fields keep to the same.
pub mod ranges {
    use std::ops::RangeInclusive;

    /// A column or a row.
    pub const SQUARES: RangeInclusive<f32> = -200.0..=300.0;
    pub const TURNS_DEG: RangeInclusive<f32> = -360.0..=360.0;
    pub const PITCH_DEG: RangeInclusive<f32> = -80.0..=80.0;
    pub const HEIGHT_M: RangeInclusive<f32> = 0.1..=40.0;
    pub const SINK_M: RangeInclusive<f32> = 0.0..=20.0;
    pub const ROOF_M: RangeInclusive<f32> = 0.5..=40.0;
    pub const CEILING_M: RangeInclusive<f32> = 2.0..=60.0;
    pub const UP_M: RangeInclusive<f32> = -200.0..=200.0;
    pub const SCALE: RangeInclusive<f32> = 0.02..=100.0;
}

/// Gathers what is wrong under one path.
struct Checks<'a> {
    at: Path,
    problems: &'a mut Vec<Problem>,
}

impl Checks<'_> {
    fn fail(&mut self, field: &'static str, message: String) {
        self.problems
            .push(Problem::new(self.at.then(field), message));
    }

    fn within(&mut self, field: &'static str, value: Option<f32>, range: RangeInclusive<f32>) {
        if let Some(value) = value.filter(|value| !range.contains(value)) {
            let (least, most) = range.into_inner();
            self.fail(
                field,
                format!("`{field}` has {value}; it must be from {least} to {most}"),
            );
        }
    }

    fn point(&mut self, field: &'static str, (column, row): (f32, f32)) {
        self.within(field, Some(column), ranges::SQUARES);
        self.within(field, Some(row), ranges::SQUARES);
    }

    fn name(&mut self, field: &'static str, name: Option<&LibraryName>) {
        let odd = |LibraryName(name): &LibraryName| {
            name.len() > MAX_NAME_BYTES || name.chars().any(char::is_control)
        };
        if name.is_some_and(odd) {
            let message =
                format!("a name in the library is one line of up to {MAX_NAME_BYTES} letters");
            self.fail(field, message);
        }
    }

    fn tile(&mut self, tile: &Tile) {
        self.within("height_m", tile.height_m, ranges::HEIGHT_M);
        self.within("sink_m", tile.sink_m, ranges::SINK_M);
        self.within("roof_m", tile.roof_m, ranges::ROOF_M);
        self.within("turn_deg", tile.turn_deg, ranges::TURNS_DEG);
        self.name("paint", tile.paint.as_ref());
        self.name("prop", tile.prop.as_ref());
        self.name("edge", tile.edge.as_ref());
    }
}

impl Vista {
    pub(super) fn check(&self, at: Path, problems: &mut Vec<Problem>) {
        let mut checks = Checks { at, problems };
        checks.point("from", self.from);
        checks.point("towards", self.towards);
        checks.within("pitch_deg", Some(self.pitch_deg), ranges::PITCH_DEG);
    }
}

impl ScenerySpec {
    /// The numbers, names and lists that are out of range.
    pub(crate) fn beyond_limits(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut checks = Checks {
            at: path![],
            problems: &mut problems,
        };
        for (field, count, limit) in [
            ("things", self.things.len(), MAX_THINGS),
            ("legend", self.legend.len(), MAX_LEGEND),
            ("vistas", self.vistas.len(), MAX_VISTAS),
        ] {
            if count > limit {
                checks.fail(
                    field,
                    format!("`{field}` has {count} entries; the limit is {limit}"),
                );
                return problems;
            }
        }
        checks.within("ceiling_m", self.ceiling_m, ranges::CEILING_M);
        checks.name("look", self.look.as_ref());
        if let Some(tile) = &self.surround {
            checks.at = path!["surround"];
            checks.tile(tile);
        }
        for (index, (sign, tile)) in self.legend.iter().enumerate() {
            checks.at = path!["legend", index, 1];
            checks.tile(tile);
            if self.legend[..index].iter().any(|(other, _)| other == sign) {
                let message = format!("the legend has {sign:?} twice");
                checks
                    .problems
                    .push(Problem::new(path!["legend", index], message));
            }
        }
        for (index, thing) in self.things.iter().enumerate() {
            checks.at = path!["things", index];
            checks.name("prop", Some(&thing.prop));
            checks.point("at", thing.at);
            checks.within("up_m", Some(thing.up_m), ranges::UP_M);
            checks.within("turn_deg", Some(thing.turn_deg), ranges::TURNS_DEG);
            checks.within("scale", Some(thing.scale), ranges::SCALE);
        }
        for (index, vista) in self.vistas.iter().enumerate() {
            vista.check(path!["vistas", index], &mut problems);
        }
        problems
    }
}
