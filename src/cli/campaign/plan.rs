//! A court, or a section with its scenery, from above as SVG.

use std::fmt::Write;

use labyrinth_rules::campaign::Campaign;
use labyrinth_rules::court::{Court, Fixture, LEVEL_M, TileKind};
use labyrinth_rules::grid::{Heading, Point, Square};
use labyrinth_rules::layout::{Layout, Place, PropKind};

use crate::cli::section::svg::{self, BRASS, INK, Icon, PAPER, letter};

/// The highest floor of a place is darkened by this much.
const HIGHEST_SHADE: f32 = 0.3;

/// An area's court, and then its section if that has scenery. With `solution`, the walk through the court.
pub(super) fn plans(campaign: &Campaign, area: usize, solution: bool) -> Vec<String> {
    let layout = &campaign.layout;
    let court = campaign.areas[area].court.as_deref();
    let court = layout
        .court(area)
        .map(|place| plan(layout, place, court, solution));
    let dressed = layout.section(area).filter(|place| place.scenery.is_some());
    let dressed = dressed.map(|place| plan(layout, place, None, solution));
    court.into_iter().chain(dressed).collect()
}

pub(super) fn home_plan(campaign: &Campaign, solution: bool) -> Option<String> {
    let (layout, home) = (&campaign.layout, campaign.home.as_deref()?);
    Some(plan(layout, layout.places.last()?, Some(home), solution))
}

fn plan(layout: &Layout, place: &Place, court: Option<&Court>, solution: bool) -> String {
    let (mut ground, mut icons) = (ground(place), scenery(place));
    for prop in layout.props_in(layout.place_at(place.origin)) {
        let named = |name, fixture| Icon {
            name,
            ..sign(fixture)
        };
        let icon = match prop.kind {
            PropKind::Terminal => sign(Fixture::Terminal),
            PropKind::Gate => sign(Fixture::Gate),
            PropKind::Pedestal => named("pedestal", Fixture::Terminal),
            PropKind::HomeDoor => named("door", Fixture::Gate),
            PropKind::Chute => disc("Ball Key", 0.3, BRASS),
            _ => continue,
        };
        icons.push((prop.square.centre(), icon));
    }
    if let Some(court) = court {
        icons.push((court.entrance.centre(), sign(Fixture::Entrance)));
        if court.exit != court.gate {
            icons.push((court.exit.centre(), sign(Fixture::Exit)));
        }
        if solution {
            ground += &svg::way(&court.walk_through());
        }
    }
    svg::sheet(&place.grid, &ground, &icons, None)
}

/// Each kind of tile in its colour, with higher floor darker and numbered by its level.
fn ground(place: &Place) -> String {
    let (grid, kind_at) = (&place.grid, |square| place.land(square).tile.is);
    let mut ground: String = (TileKind::ALL.into_iter())
        .map(|kind| svg::filled(grid, &colour(kind), |square| kind_at(square) == kind))
        .collect();
    let level_of = |square| (place.land(square).level.floor_m - place.base_m) / LEVEL_M;
    let highest = grid.open_squares().map(level_of).fold(0.0, f32::max);
    for square in grid.open_squares().filter(|&at| level_of(at) > 0.1) {
        let (Square { column, row }, level) = (square, level_of(square));
        let _ = writeln!(
            ground,
            r#"<path d="M{column} {row}h1v1h-1z" fill="{INK}" shape-rendering="crispEdges" opacity="{:.2}"/>"#,
            HIGHEST_SHADE * level / highest
        );
        if place.land(square).level.stair.is_none() {
            let digit = char::from_digit(level.round() as u32, 36).unwrap_or('z');
            let number = letter(&digit.to_string(), PAPER);
            ground += &svg::placed(
                square.centre(),
                &format!(r#"<g transform="scale(.6)">{number}</g>"#),
            );
        }
    }
    ground
}

fn colour(kind: TileKind) -> String {
    let [red, green, blue] = kind.plan_colour();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The stairs and props, and one square of each kind of tile so that the key names it.
fn scenery(place: &Place) -> Vec<(Point, Icon)> {
    let (grid, mut icons) = (&place.grid, Vec::new());
    for kind in TileKind::ALL
        .into_iter()
        .filter(|&kind| kind != TileKind::Floor)
    {
        let shape = format!(r#"<path d="M-.5-.5h1v1h-1z" fill="{}"/>"#, colour(kind));
        let first = grid.squares().find(|&at| place.land(at).tile.is == kind);
        icons.extend(first.map(|at| {
            (
                at.centre(),
                Icon {
                    name: kind.name(),
                    shape,
                },
            )
        }));
    }
    for square in grid.squares() {
        let land = place.land(square);
        icons.extend(
            land.level
                .stair
                .map(|stair| (square.centre(), stair_up(stair.up))),
        );
        icons.extend((land.tile.prop.as_ref()).map(|_| (square.centre(), prop())));
    }
    let things = place.scenery.iter().flat_map(|it| &it.spec.things);
    let spots = things.map(|thing| Point::new(thing.at.0 + 0.5, thing.at.1 + 0.5));
    icons.extend((spots.filter(|at| grid.contains(at.square()))).map(|at| (at, prop())));
    icons
}

fn stair_up(heading: Heading) -> Icon {
    let (x, y) = heading.offset();
    Icon {
        name: "stair up",
        shape: format!(
            r#"<path transform="matrix({} {x} {} {} 0 0)" d="M-.3 0 0-.25.3 0M-.3 .25 0 0 .3 .25" fill="none" stroke="{INK}" stroke-width=".07"/>"#,
            -y, -x, -y
        ),
    }
}

fn prop() -> Icon {
    disc("prop", 0.16, "white")
}

fn disc(name: &'static str, radius: f32, fill: &str) -> Icon {
    let shape =
        format!(r#"<circle r="{radius}" fill="{fill}" stroke="{INK}" stroke-width=".06"/>"#);
    Icon { name, shape }
}

fn sign(fixture: Fixture) -> Icon {
    let fill = match fixture {
        Fixture::Entrance | Fixture::Exit => PAPER,
        Fixture::Terminal | Fixture::Gate => BRASS,
    };
    let mut icon = disc(fixture.name(), 0.42, fill);
    icon.shape += &letter(&fixture.sign().to_string(), INK);
    icon
}
