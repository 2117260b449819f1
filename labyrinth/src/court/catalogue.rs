//! The names in the game's library of looks, paints and props, and a check of a court against them.

use std::collections::{BTreeMap, BTreeSet};

use labyrinth_text::{Diagnostic, Path, Problem, Source, did_you_mean, path};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{LibraryName, ScenerySpec, Tile};

/// One of the library's three lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shelf {
    Look,
    Paint,
    Prop,
}

impl Shelf {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Look => "look",
            Self::Paint => "paint",
            Self::Prop => "prop",
        }
    }
}

/// Only the names, so that a court can be checked by a build that draws nothing.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// In the order of [`Shelf`].
    shelves: [BTreeSet<LibraryName>; 3],
}

#[derive(Default, Deserialize)]
#[serde(rename = "Library", default)]
struct LibraryFile {
    looks: BTreeMap<LibraryName, IgnoredAny>,
    paints: BTreeMap<LibraryName, IgnoredAny>,
    props: BTreeMap<LibraryName, IgnoredAny>,
}

impl Catalogue {
    /// Adds the names of one of the library's files.
    pub fn add(&mut self, source: &Source) -> Result<(), Diagnostic> {
        let file: LibraryFile = source.parse()?;
        let lists = [file.looks, file.paints, file.props];
        for (shelf, list) in self.shelves.iter_mut().zip(lists) {
            shelf.extend(list.into_keys());
        }
        Ok(())
    }

    /// In alphabetical order.
    pub fn names(&self, shelf: Shelf) -> impl Iterator<Item = &LibraryName> {
        self.shelves[shelf as usize].iter()
    }

    /// A warning if the library lacks a name.
    pub fn unknown(&self, shelf: Shelf, name: &LibraryName, at: Path) -> Option<Problem> {
        if self.shelves[shelf as usize].contains(name) {
            return None;
        }
        let known = self.names(shelf).map(|known| known.0.as_str());
        let advice = did_you_mean(&name.0, known)
            .map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
        let message = format!("the library has no {} `{name}`{advice}", shelf.name());
        Some(Problem::new(at, message))
    }

    /// A warning for the first use of each name that the library lacks.
    pub(super) fn unknown_in(&self, scenery: &ScenerySpec) -> Vec<Problem> {
        let mut unknown: Vec<(Shelf, &LibraryName)> = Vec::new();
        let mut warnings = Vec::new();
        for (shelf, name, at) in scenery.names() {
            if self.shelves[shelf as usize].contains(name) || unknown.contains(&(shelf, name)) {
                continue;
            }
            unknown.push((shelf, name));
            warnings.extend(self.unknown(shelf, name, at));
        }
        warnings
    }
}

impl ScenerySpec {
    /// Each use of the library, with its place.
    fn names(&self) -> impl Iterator<Item = (Shelf, &LibraryName, Path)> {
        let look = (self.look.iter()).map(|look| (Shelf::Look, look, path!["look"]));
        let legend = (self.legend.iter().enumerate())
            .flat_map(|(index, (_, tile))| tile.names(path!["legend", index, 1]));
        let surround = (self.surround.iter()).flat_map(|tile| tile.names(path!["surround"]));
        let things = (self.things.iter().enumerate())
            .map(|(index, thing)| (Shelf::Prop, &thing.prop, path!["things", index, "prop"]));
        look.chain(legend).chain(surround).chain(things)
    }
}

impl Tile {
    fn names(&self, at: Path) -> impl Iterator<Item = (Shelf, &LibraryName, Path)> {
        let fields = [
            (Shelf::Paint, &self.paint, "paint"),
            (Shelf::Prop, &self.prop, "prop"),
            (Shelf::Prop, &self.edge, "edge"),
        ];
        (fields.into_iter())
            .filter_map(move |(shelf, name, field)| Some((shelf, name.as_ref()?, at.then(field))))
    }
}
