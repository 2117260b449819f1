//! Joins courts and sections into one world.

use std::sync::Arc;

use super::{Layout, Place, PlaceKind, Prop, PropKind, SQUARE_M, Spot, Theme};
use crate::court::{Court, Scenery};
use crate::floor::Mark;
use crate::grid::{Grid, Heading, Square};
use crate::section::Section;

/// A court with its walls, in squares.
const COURT_COLUMNS: i32 = 9;
const COURT_ROWS: i32 = 7;

/// The columns and rows within its walls. The way in is above the middle column.
pub(crate) const PLAIN_ROOM_FLOOR: (i32, i32) = (COURT_COLUMNS - 2, COURT_ROWS - 2);

/// The way in faces the terminal or the pedestal.
const COURT_DOORWAY: Square = Square::new(COURT_COLUMNS / 2, 0);
const COURT_GATE: Square = Square::new(COURT_DOORWAY.column + 2, COURT_ROWS - 1);
const COURT_TERMINAL: Square = Square::new(COURT_DOORWAY.column, COURT_ROWS - 2);
const COURT_PEDESTAL: Square = Square::new(COURT_DOORWAY.column, COURT_ROWS - 3);

/// What the layout needs to know of an area.
pub(crate) struct Plot<'a> {
    pub theme: Theme,
    pub terminal: bool,
    pub court: Option<&'a Court>,
    pub section: Option<&'a Section>,
    pub scenery: Option<&'a Arc<Scenery>>,
    /// A square of the section.
    pub keepsake: Option<Square>,
}

impl Layout {
    /// Lays the areas end to end. Only a chain with both terminals and sections has an ending.
    pub(crate) fn of(plots: &[Plot], home: Option<&Court>) -> Self {
        let (mut layout, joint) = Self::chain(plots);
        if let Some(last) = plots
            .last()
            .filter(|last| last.terminal && last.section.is_some())
        {
            layout.add_ending(plots.len() - 1, last.theme, home, joint);
        }
        layout.close_edges();
        layout
    }

    /// The same, ending in an empty room that one more area would make into its court.
    pub(crate) fn open_ended(plots: &[Plot], next: Theme) -> Self {
        let (mut layout, joint) = Self::chain(plots);
        layout.add_room(PlaceKind::Ending, plots.len() - 1, next, joint);
        layout.close_edges();
        layout
    }

    fn chain(plots: &[Plot]) -> (Self, Square) {
        let mut layout = Self {
            places: Vec::new(),
            props: Vec::new(),
        };
        // The world square where the next place's way in must lie.
        let mut joint = COURT_DOORWAY;
        for (area, plot) in plots.iter().enumerate() {
            if let Some(court) = plot.court {
                joint = layout.add_drawn_court(area, plot.theme, court, joint);
            } else if plot.terminal {
                joint = layout.add_court(area, plot.theme, joint);
            }
            if let Some(section) = plot.section {
                joint = layout.add_section(area, plot, section, joint);
            }
        }
        (layout, joint)
    }

    fn add_room(&mut self, kind: PlaceKind, area: usize, theme: Theme, joint: Square) {
        let walled = Grid::solid(COURT_COLUMNS, COURT_ROWS);
        let mut grid = Grid::from_fn(COURT_COLUMNS, COURT_ROWS, |s| !walled.is_inner(s));
        grid.set_wall(COURT_DOORWAY, self.places.is_empty());
        grid.set_wall(COURT_GATE, kind != PlaceKind::Court);
        let origin = joint.offset(-COURT_DOORWAY.column, 0);
        self.places.push(Place {
            kind,
            area,
            theme,
            origin,
            grid,
            scenery: None,
            base_m: self.height_before(joint),
        });
    }

    /// The height of the last place's way out.
    fn height_before(&self, joint: Square) -> f32 {
        let way_out = Spot::centre_of(joint.step(Heading::Up));
        self.places.last().map_or(0.0, |last| last.floor_m(way_out))
    }

    fn add_ending(&mut self, area: usize, theme: Theme, home: Option<&Court>, joint: Square) {
        if let Some(home) = home {
            self.add_drawn(PlaceKind::Ending, area, theme, home, joint);
            self.add(PropKind::Pedestal, home.terminal, home.terminal_faces);
            self.add(PropKind::HomeDoor, home.gate, home.gate_faces);
        } else {
            self.add_room(PlaceKind::Ending, area, theme, joint);
            self.add(PropKind::Pedestal, COURT_PEDESTAL, Heading::Up);
        }
    }

    /// Adds the place that a drawing makes, and gives its origin.
    fn add_drawn(
        &mut self,
        kind: PlaceKind,
        area: usize,
        theme: Theme,
        court: &Court,
        joint: Square,
    ) -> Square {
        let mut grid = court.grid.clone();
        grid.set_wall(court.entrance, self.places.is_empty());
        let origin = joint.offset(-court.entrance.column, 0);
        self.places.push(Place {
            kind,
            area,
            theme,
            origin,
            grid,
            scenery: Some(court.scenery.clone()),
            base_m: self.height_before(joint) - court.scenery.level(court.entrance).floor_m,
        });
        origin
    }

    fn add_drawn_court(
        &mut self,
        area: usize,
        theme: Theme,
        court: &Court,
        joint: Square,
    ) -> Square {
        let origin = self.add_drawn(PlaceKind::Court, area, theme, court, joint);
        self.add_against_wall(
            PropKind::Terminal,
            court.terminal,
            court.terminal_faces.reversed(),
        );
        self.add(PropKind::Gate, court.gate, court.gate_faces);
        origin.offset(court.exit.column, court.grid.rows())
    }

    fn add_court(&mut self, area: usize, theme: Theme, joint: Square) -> Square {
        self.add_room(PlaceKind::Court, area, theme, joint);
        self.add_against_wall(PropKind::Terminal, COURT_TERMINAL, Heading::Down);
        let gate = self.add(PropKind::Gate, COURT_GATE, Heading::Up);
        gate.at.square().step(Heading::Down)
    }

    fn add_section(
        &mut self,
        area: usize,
        plot: &Plot,
        section: &Section,
        joint: Square,
    ) -> Square {
        let origin = match self.places.is_empty() {
            true => Square::default(),
            false => joint.offset(-section.entrance.column, 0),
        };
        let kind = PlaceKind::Section(section.mode.kind());
        let way_in_m = plot
            .scenery
            .map_or(0.0, |scenery| scenery.level(section.entrance).floor_m);
        self.places.push(Place {
            kind,
            area,
            theme: plot.theme,
            origin,
            grid: section.grid.clone(),
            scenery: plot.scenery.cloned(),
            base_m: self.height_before(joint) - way_in_m,
        });
        // A lone section has no Ball Key to deliver.
        if let Some(chute) = section.chute.filter(|_| self.places.len() > 1) {
            self.add_against_wall(PropKind::Chute, chute.square, chute.wall);
        }
        for landmark in &section.landmarks {
            let seen_from = origin.offset(landmark.seen_from().column, landmark.seen_from().row);
            let seen_from_m =
                self.places[self.places.len() - 1].floor_m(Spot::centre_of(seen_from));
            self.add(
                PropKind::Landmark(landmark.kind),
                landmark.square,
                landmark.facing,
            )
            .floor_m = seen_from_m;
        }
        let from_entrance = section.grid.flood(section.entrance);
        // One that is off the floor is a fault for the review, and is left out of the world.
        let keepsake = plot.keepsake.filter(|&square| section.grid.is_open(square));
        let keepsake = keepsake.map(|square| (PropKind::Keepsake, square));
        for (kind, square) in floor_things(section).into_iter().chain(keepsake) {
            // Each faces the way that the player first comes from.
            let approach = from_entrance
                .step_back(square)
                .and_then(|back| square.heading_to(back));
            self.add(kind, square, approach.unwrap_or(Heading::Up));
        }
        origin.offset(section.exit.column, section.grid.rows())
    }

    /// Walls up each opening in a place's rim that leads nowhere, such as a lone section's ends.
    fn close_edges(&mut self) {
        for (index, place) in self.places.iter().enumerate() {
            // A board's tunnels wrap round, and the rules carry the body through them.
            if place.is_board() {
                continue;
            }
            for rim in place
                .grid
                .open_squares()
                .filter(|&s| !place.grid.is_inner(s))
            {
                for heading in Heading::ALL {
                    let square = rim.step(heading);
                    let world = place.world_square(square);
                    let beyond = &self.places[self.place_at(world)];
                    if !beyond.grid.contains(beyond.own_square(world)) {
                        self.props.push(Prop {
                            kind: PropKind::EndWall,
                            area: place.area,
                            place: index,
                            square,
                            at: Spot::centre_of(world),
                            floor_m: place.base_m,
                            facing: heading.reversed(),
                        });
                    }
                }
            }
        }
        // Within a place, the props that can stop the body come first.
        self.props
            .sort_by_key(|prop| (prop.place, !prop.is_obstacle()));
    }

    /// Adds a prop to the middle of a square of the last place.
    fn add(&mut self, kind: PropKind, square: Square, facing: Heading) -> &mut Prop {
        let place = self.places.len() - 1;
        let Place { area, .. } = self.places[place];
        let at = Spot::centre_of(self.places[place].world_square(square));
        self.props.push_mut(Prop {
            kind,
            area,
            place,
            square,
            at,
            floor_m: self.places[place].floor_m(at),
            facing,
        })
    }

    fn add_against_wall(&mut self, kind: PropKind, square: Square, wall: Heading) {
        let depth = kind.solid_size_m().map_or(0.0, |[_, depth, _]| depth);
        let prop = self.add(kind, square, wall.reversed());
        prop.at = prop.at.ahead(wall, (SQUARE_M - depth) / 2.0);
    }
}

fn floor_things(section: &Section) -> Vec<(PropKind, Square)> {
    let doors = section.barriers().iter().enumerate();
    let mut things: Vec<_> = doors
        .map(|(index, door)| {
            (
                PropKind::Door {
                    kind: door.kind,
                    index,
                },
                door.square,
            )
        })
        .collect();
    let plates = section.plates.iter().flat_map(|plates| &plates.plates);
    things.extend(plates.map(|plate| (PropKind::Plate(plate.symbol), plate.square)));
    things.extend(
        section
            .collectibles
            .iter()
            .map(|&square| (PropKind::Collectible, square)),
    );
    things.extend(
        section
            .mode
            .marks()
            .into_iter()
            .filter_map(|(square, mark)| match mark {
                Mark::Box(item) => Some((PropKind::ItemBox(item.symbol()), square)),
                Mark::Guide => Some((PropKind::Guide, square)),
                Mark::Key | Mark::GuardedKey => Some((PropKind::CaveKey, square)),
                _ => None,
            }),
    );
    things
}
