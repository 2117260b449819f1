//! What a court's file says that has no effect, or that the game cannot show.

use labyrinth_text::{Problem, Step, path};

use super::{Catalogue, CourtSpec, Fixture, ScenerySpec, TileKind};
use crate::grid::Grid;

impl CourtSpec {
    /// Those that need no section. Past the limits there are none, since that is an error.
    pub fn warnings(&self, library: &Catalogue) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for (field, scenery) in [
            ("before", Some(&self.before)),
            ("beyond", self.beyond.as_ref()),
        ] {
            let Some(scenery) = scenery.filter(|it| it.beyond_limits().is_empty()) else {
                continue;
            };
            let found = library.unknown_in(scenery).into_iter();
            let found = found.chain(scenery.idle_entries(field == "before"));
            warnings.extend(found.map(|warning| warning.within(&path![field])));
        }
        if let Ok(grid) = self.before.grid() {
            let found = self.before.overhangs(&grid);
            warnings.extend(found.map(|warning| warning.within(&path!["before"])));
        }
        if self.before.surround.is_some() {
            let message = "`surround` has no effect here; it is for the wall round a board";
            warnings.push(Problem::new(path!["before", "surround"], message));
        }
        warnings
    }
}

impl ScenerySpec {
    /// Legend entries that try to make wall of a character that is always floor, or the reverse.
    fn idle_entries(&self, is_court: bool) -> impl Iterator<Item = Problem> {
        (self.legend.iter().enumerate()).filter_map(move |(index, &(sign, ref tile))| {
            let is_floor = tile.is == TileKind::Floor;
            let always = match sign {
                '#' if is_floor => "never",
                '.' if !is_floor => "always",
                _ if is_court && !is_floor && Fixture::of(sign).is_some() => "always",
                _ => return None,
            };
            let message = format!("{sign:?} is {always} floor, so this entry has no effect");
            Some(Problem::new(path!["legend", index], message))
        })
    }

    /// The first character of each drawing that lies outside the grid.
    pub(super) fn overhangs(&self, grid: &Grid) -> impl Iterator<Item = Problem> {
        let (columns, rows) = (grid.columns() as usize, grid.rows() as usize);
        let drawings = [("rows", &self.rows), ("heights", &self.heights)];
        drawings.into_iter().filter_map(move |(field, drawing)| {
            let (row, column) = drawing.iter().enumerate().find_map(|(row, line)| {
                let inside = if row < rows { columns } else { 0 };
                let mut outside = line.chars().enumerate().skip(inside);
                Some((row, outside.find(|&(_, sign)| sign != ' ')?.0))
            })?;
            let message = format!(
                "this lies outside the {columns} x {rows} squares of the place, and has no effect"
            );
            let at = path![field, row].then(Step::Character(column));
            Some(Problem::new(at, message))
        })
    }
}
