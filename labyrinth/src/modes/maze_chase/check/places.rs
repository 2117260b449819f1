//! Checks the map, and that everything stands on a tile that suits it.

use labyrinth_text::path;
use labyrinth_text::{Path, Step};

use super::super::board::{Board, Terrain};
use super::super::config::{Config, GhostConfig, House, Spot};
use super::super::level::house_corner;
use super::super::motion::Position;
use super::Checker;
use crate::grid::Square;

const MAX_TILES: usize = 1_000_000;

impl Checker {
    /// Says whether a board can be made of the map.
    pub(super) fn map(&mut self, map: &[String]) -> bool {
        let widths: Vec<usize> = map.iter().map(|row| row.chars().count()).collect();
        let tiles: usize = widths.iter().sum();
        if tiles == 0 || tiles > MAX_TILES {
            let message = match tiles {
                0 => "there is no board: give a `map` or a `generator`".to_owned(),
                _ => format!("the map has {tiles} tiles, and the limit is {MAX_TILES}"),
            };
            self.fail(path!["map"], message);
            return false;
        }
        // The odd row out may well be the first.
        let mut sorted = widths.clone();
        sorted.sort_unstable();
        let usual = sorted[sorted.len() / 2];
        let mut is_sound = true;
        for (row, (text, &width)) in map.iter().zip(&widths).enumerate() {
            if width != usual {
                let message =
                    format!("row {row} is {width} tiles wide, but the map is {usual} wide");
                self.fail(path!["map", row], message);
                is_sound = false;
            }
            if let Some((column, found)) = text
                .chars()
                .enumerate()
                .find(|&(_, c)| Terrain::of(c).is_none())
            {
                let message = format!(
                    "{found:?} at ({column}, {row}) is not a tile: use `#` wall, `.` dot, \
                     `o` energizer, space floor, `H` house or `=` house door"
                );
                self.fail(path!["map", row].then(Step::Character(column)), message);
                is_sound = false;
            }
        }
        is_sound
    }

    /// With a generator and no map, these would be dropped without a word.
    pub(super) fn nothing_needs_a_map(&mut self, config: &Config) {
        for (name, is_given) in [
            ("player", config.player.is_some()),
            ("house", config.house.is_some()),
            ("portals", !config.portals.is_empty()),
            ("no_up", !config.no_up.is_empty()),
            ("tunnel_cells", !config.tunnel_cells.is_empty()),
            ("gates", !config.gates.is_empty()),
            ("keys", !config.keys.is_empty()),
        ] {
            if is_given {
                self.fail(
                    path![name],
                    format!("`{name}` needs a `map`: a generated board has its own"),
                );
            }
        }
    }

    pub(super) fn places(&mut self, config: &Config) {
        let board = &Board::new(config, None);
        match config.player {
            Some(at) => _ = self.on_floor(board, path!["player"], "the player", at),
            None => self.fail(
                path!["map"],
                "a map needs `player: (column, row)`, where the player starts",
            ),
        }
        let house = config
            .house
            .as_ref()
            .filter(|house| self.house(board, house));
        if house.is_some() == config.house.is_some() {
            for (index, ghost) in config.ghosts.iter().enumerate() {
                self.ghost_places(board, &path!["ghosts", index], ghost, house);
            }
        }
        if let Some(fruit) = &config.fruit {
            self.on_floor(board, path!["fruit", "at"], "the fruit", fruit.at);
        }
        for (list, squares) in [
            ("no_up", &config.no_up),
            ("tunnel_cells", &config.tunnel_cells),
        ] {
            for (index, &square) in squares.iter().enumerate() {
                self.on_floor(board, path![list, index], "this tile", square.into());
            }
        }
        self.portals(board, config);
        self.fittings(
            board,
            "gates",
            "gate",
            config.gates.iter().map(|gate| gate.at).collect(),
        );
        self.fittings(
            board,
            "keys",
            "key",
            config.keys.iter().map(|key| key.at).collect(),
        );
        self.gateways_are_clear(config);
    }

    /// Checks that every tile under a spot is of the `wanted` kind.
    fn on(&mut self, board: &Board, path: Path, what: &str, at: Spot, wanted: Terrain) -> bool {
        let is_within = |part: f64, tiles: i32| (0.0..=f64::from(tiles - 1)).contains(&part);
        let fault = if !is_within(at.0, board.columns()) || !is_within(at.1, board.rows()) {
            format!(
                "is off the board, which runs from (0, 0) to ({}, {})",
                board.columns() - 1,
                board.rows() - 1
            )
        } else if ![0.0, 0.5].contains(&at.0.fract())
            || ![0.0, 0.5].contains(&at.1.fract())
            || at.0.fract() + at.1.fract() > 0.5
        {
            "must be on a tile's centre, or halfway between two tiles".to_owned()
        } else {
            let under = Position::from(at)
                .touched()
                .map(|square| board.terrain(square));
            let Some(found) = under.into_iter().find(|&found| found != wanted) else {
                return true;
            };
            format!("is {}, and must be {}", describe(found), describe(wanted))
        };
        self.fail(path, format!("{what} at {at} {fault}"));
        false
    }

    fn on_floor(&mut self, board: &Board, path: Path, what: &str, at: Spot) -> bool {
        self.on(board, path, what, at, Terrain::Floor)
    }

    fn house(&mut self, board: &Board, house: &House) -> bool {
        let ends = [
            self.on_floor(
                board,
                path!["house", "exit"],
                "the house's exit",
                house.exit,
            ),
            self.on(
                board,
                path!["house", "home"],
                "the house's centre",
                house.home,
                Terrain::House,
            ),
        ];
        if let Some(door) = house.door {
            self.on(
                board,
                path!["house", "door"],
                "the door",
                door,
                Terrain::HouseDoor,
            );
        }
        if ends.contains(&false) {
            return false;
        }
        let is_clear = board.is_clear(house.home.into(), house.exit.into());
        if !is_clear {
            let message = format!(
                "the way from the house's centre {} to its exit {} must be straight, through a `=` door",
                house.home, house.exit
            );
            self.fail(path!["house", "exit"], message);
        }
        is_clear
    }

    fn ghost_places(
        &mut self,
        board: &Board,
        path: &Path,
        ghost: &GhostConfig,
        house: Option<&House>,
    ) {
        let name = format!("the ghost \"{}\"", ghost.id);
        let start = Square::new(ghost.at.0 as i32, ghost.at.1 as i32);
        let is_inside = board.terrain(start) == Terrain::House;
        if is_inside && house.is_none() {
            let message =
                format!("{name} starts on an `H` tile, but there is no `house` to let it out");
            return self.fail(path.then("at"), message);
        }
        let home = ghost
            .home
            .map(|home| ("home", format!("the home of {name}"), home, house.is_some()));
        for (field, what, at, in_house) in
            std::iter::once(("at", name, ghost.at, is_inside)).chain(home)
        {
            let wanted = if in_house {
                Terrain::House
            } else {
                Terrain::Floor
            };
            if self.on(board, path.then(field), &what, at, wanted)
                && let Some(house) = house.filter(|_| in_house)
                && house_corner(board, house, at.into()).is_none()
            {
                let message = format!(
                    "{what} at {at} is walled off from the house's centre {}",
                    house.home
                );
                self.fail(path.then(field), message);
            }
        }
    }

    fn portals(&mut self, board: &Board, config: &Config) {
        let mut mouths = std::collections::BTreeSet::new();
        for (index, portal) in config.portals.iter().enumerate() {
            for (field, square) in [("from", portal.from), ("to", portal.to)] {
                let path = path!["portals", index, field];
                self.on_floor(board, path, "a portal's end", square.into());
            }
            if portal.from == portal.to {
                self.fail(
                    path!["portals", index, "to"],
                    "a portal cannot lead to its own tile",
                );
            } else if !mouths.insert((portal.from, portal.direction)) {
                let message = format!(
                    "another portal leaves {} heading {:?}",
                    portal.from, portal.direction
                );
                self.fail(path!["portals", index], message);
            }
        }
    }

    fn fittings(&mut self, board: &Board, list: &'static str, kind: &str, squares: Vec<Square>) {
        let mut taken = std::collections::BTreeSet::new();
        for (index, square) in squares.into_iter().enumerate() {
            let path = path![list, index, "at"];
            let what = format!("the {kind}");
            if self.on_floor(board, path.clone(), &what, square.into()) && !taken.insert(square) {
                self.fail(path, format!("there is already a {kind} at {square}"));
            }
        }
    }

    fn gateways_are_clear(&mut self, config: &Config) {
        if !self.problems.is_empty() {
            return;
        }
        let ghosts = config
            .ghosts
            .iter()
            .flat_map(|ghost| [Some(ghost.at), ghost.home])
            .flatten();
        let starts: Vec<Spot> = ghosts
            .chain(config.player)
            .chain(config.house.map(|house| house.exit))
            .collect();
        for (index, gate) in config.gates.iter().enumerate() {
            if starts
                .iter()
                .any(|&at| Position::from(at).touched().contains(&gate.at))
            {
                let message = format!(
                    "the gate \"{}\" stands where someone starts or revives",
                    gate.id
                );
                self.fail(path!["gates", index, "at"], message);
            }
        }
    }
}

fn describe(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Wall => "on a wall",
        Terrain::Floor | Terrain::Doorway => "on open floor",
        Terrain::House => "in the house (`H`)",
        Terrain::HouseDoor => "on the house door (`=`)",
    }
}
