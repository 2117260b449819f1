//! A floor from above, as SVG.

use labyrinth_rules::floor::Mark;
use labyrinth_rules::grid::Square;
use labyrinth_rules::section::Section;
use labyrinth_rules::symbol::Symbol;

use super::svg::{self, BRASS, INK, Icon, PAPER, STONE, letter};

/// With `solution`, the shortest walk that opens every door in the way, by way of the chute.
pub fn floor_svg(section: &Section, solution: bool) -> String {
    let grid = &section.grid;
    let mut ground = svg::filled(grid, STONE, |square| grid.is_wall(square));
    if solution {
        ground += &svg::way(&way_through(section));
    }
    let marks = section.marks().into_iter();
    let icons: Vec<_> = marks
        .filter_map(|(at, mark)| Some((at.centre(), icon(mark)?)))
        .collect();
    let order = section.plates.as_ref().filter(|_| solution).map(|plates| {
        let names: Vec<_> = plates.order.iter().map(|symbol| symbol.name()).collect();
        format!("order: {}", names.join(", "))
    });
    svg::sheet(grid, &ground, &icons, order)
}

fn way_through(section: &Section) -> Vec<Square> {
    let walk = |to| section.walk_to(to).map(|walk| walk.squares);
    let to_exit = walk(section.exit)
        .or_else(|| section.route())
        .unwrap_or_default();
    // Drawn from the chute back to the entrance and on, so that one line shows both walks.
    let to_chute = section
        .chute
        .and_then(|chute| walk(chute.square))
        .unwrap_or_default();
    to_chute.into_iter().rev().chain(to_exit).collect()
}

fn icon(mark: Mark) -> Option<Icon> {
    let edge = format!(r#"stroke="{INK}" stroke-width="0.06""#);
    let disc = |radius: f32, fill: &str| format!(r#"<circle r="{radius}" fill="{fill}" {edge}/>"#);
    let tile = |half: f32, fill: &str| {
        format!(
            r#"<rect x="-{half}" y="-{half}" width="{0}" height="{0}" fill="{fill}" {edge}/>"#,
            2.0 * half
        )
    };
    let key = |colour: &str| {
        format!(
            r#"<g fill="none" stroke="{colour}" stroke-width="0.09"><circle cx="-0.2" r="0.13"/><path d="M-0.07 0h0.4v0.2M0.17 0v0.15"/></g>"#
        )
    };
    let (name, shape) = match mark {
        Mark::Wall | Mark::Floor => return None,
        Mark::Entrance => ("entrance", disc(0.42, PAPER) + &letter("S", INK)),
        Mark::Exit => ("exit", disc(0.42, PAPER) + &letter("X", INK)),
        Mark::Collectible => (
            "collectible",
            format!(r#"<path d="M0-0.26 0.2 0 0 0.26-0.2 0z" fill="{BRASS}" {edge}/>"#),
        ),
        Mark::Chute(_) => ("Ball Key", disc(0.42, PAPER) + &disc(0.26, BRASS)),
        Mark::Plate(it) => ("plate", disc(0.46, "white") + &outline(it, 0.34, INK)),
        Mark::PlateDoor => ("plate door", tile(0.47, INK) + &letter("=", PAPER)),
        Mark::Door(it) => ("door", tile(0.47, INK) + &outline(it.symbol(), 0.38, PAPER)),
        Mark::Box(it) => ("box", tile(0.36, BRASS) + &outline(it.symbol(), 0.28, INK)),
        Mark::Guide => ("guide", disc(0.42, "white") + &letter("?", INK)),
        Mark::Key => ("key", key(INK)),
        Mark::GuardedKey => ("guarded key", disc(0.46, INK) + &key(PAPER)),
        Mark::CaveDoor => ("cave door", tile(0.47, INK) + &letter("9", PAPER)),
        Mark::Landmark(kind, _) => (
            kind.name(),
            tile(0.36, PAPER) + &letter(&kind.name()[..1], INK),
        ),
    };
    Some(Icon { name, shape })
}

fn outline(symbol: Symbol, radius: f32, fill: &str) -> String {
    let points: Vec<_> = symbol
        .outline()
        .iter()
        .map(|[x, y]| format!("{:.3},{:.3}", x * radius, -y * radius))
        .collect();
    format!(r#"<polygon fill="{fill}" points="{}"/>"#, points.join(" "))
}
