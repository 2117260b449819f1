//! A section from above, as SVG. One unit of the drawing is one square.

use std::fmt::Write;
use std::sync::Arc;

use labyrinth_rules::grid::{Grid, Point, Square};
use labyrinth_rules::modes::Mode;
use labyrinth_rules::section::{BarrierKind, Section};
use labyrinth_rules::symbol::Symbol;

pub const PAPER: &str = "#f6efdf";
pub const STONE: &str = "#9a8b73";
pub const INK: &str = "#241c14";
pub const BRASS: &str = "#e3a92b";
pub const WAY: &str = "#c2372b";

/// The most pixels a square gets, and the most that the longer side does.
pub const SQUARE_PX: f32 = 36.0;
pub const SIDE_PX: f32 = 4096.0;

/// The width of one entry of the key under the maze, and the least width of the picture, in squares.
const ENTRY_WIDTH: i32 = 5;

/// A thing on the map. Each differs from the others in shape, not only in colour.
#[derive(Clone, Copy)]
enum Icon {
    Entrance,
    Exit,
    Collectible,
    Chute,
    Plate(Symbol),
    PlateDoor,
    Door(Symbol),
    Box(Symbol),
    Guide,
    Key,
    Wraith,
    CaveDoor,
    Landmark(&'static str),
}

/// With `solution`, the shortest walk that opens every door in the way, by way of the chute.
pub fn section_svg(section: &Arc<Section>, solution: bool) -> String {
    if let Mode::MazeChase(definition) = &section.mode {
        return crate::cli::maze_chase::board_svg(section, definition, solution);
    }
    let icons = icons(section);
    let mut named: Vec<Icon> = Vec::new();
    for &(_, icon) in &icons {
        if named.iter().all(|other| other.name() != icon.name()) {
            named.push(icon);
        }
    }
    let (columns, rows) = (
        section.grid.columns().max(2 * ENTRY_WIDTH),
        section.grid.rows(),
    );
    // On a large maze the key is scaled up, so that it can still be read.
    let zoom = (columns as f32 / 45.0).max(1.0);
    let per_line = (columns as f32 / zoom) as usize / ENTRY_WIDTH as usize;
    let order = section
        .plates
        .as_ref()
        .filter(|_| solution)
        .map(|plates| &plates.order);
    let lines = named.len().div_ceil(per_line);
    let (width, height) = (
        columns as f32 + 1.0,
        rows as f32 + 1.5 + 1.2 * zoom * (lines + usize::from(order.is_some())) as f32,
    );
    let scale = SQUARE_PX.min(SIDE_PX / width.max(height));

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="-0.5 -0.5 {width} {height}" font-family="DejaVu Sans, sans-serif">
<rect x="-0.5" y="-0.5" width="{width}" height="{height}" fill="{PAPER}"/>
<path fill="{STONE}" shape-rendering="crispEdges" d="{}"/>
"#,
        width * scale,
        height * scale,
        wall_runs(&section.grid),
    );
    if solution {
        let points: Vec<_> = way_through(section)
            .iter()
            .map(|square| format!("{}.5,{}.5", square.column, square.row))
            .collect();
        let style =
            r#"fill="none" stroke-width="0.2" stroke-linejoin="round" stroke-linecap="round""#;
        let _ = writeln!(
            svg,
            r#"<polyline stroke="{WAY}" {style} points="{}"/>"#,
            points.join(" ")
        );
    }
    for (square, icon) in icons {
        svg += &placed(square.centre(), &icon.shape());
    }
    let _ = writeln!(
        svg,
        r#"<g transform="translate(0 {}) scale({zoom})">"#,
        rows as f32 + 0.5
    );
    for (index, icon) in named.into_iter().enumerate() {
        let at = Point::new(
            0.5 + (index % per_line) as f32 * ENTRY_WIDTH as f32,
            0.6 + 1.2 * (index / per_line) as f32,
        );
        svg += &placed(at, &(icon.shape() + &label(icon.name(), 0.7)));
    }
    if let Some(order) = order {
        let names: Vec<_> = order.iter().map(|symbol| symbol.name()).collect();
        svg += &placed(
            Point::new(0.0, 0.6 + 1.2 * lines as f32),
            &label(&format!("order: {}", names.join(", ")), 0.0),
        );
    }
    svg + "</g>\n</svg>\n"
}

fn way_through(section: &Arc<Section>) -> Vec<Square> {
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

fn wall_runs(grid: &Grid) -> String {
    let mut path = String::new();
    for row in 0..grid.rows() {
        let mut column = 0;
        while column < grid.columns() {
            let run = (column..grid.columns())
                .take_while(|&column| grid.is_wall(Square::new(column, row)))
                .count() as i32;
            if run > 0 {
                let _ = write!(path, "M{column} {row}h{run}v1h-{run}z");
            }
            column += run + 1;
        }
    }
    path
}

fn icons(section: &Section) -> Vec<(Square, Icon)> {
    let mut icons = vec![
        (section.entrance, Icon::Entrance),
        (section.exit, Icon::Exit),
    ];
    icons.extend(section.chute.map(|chute| (chute.square, Icon::Chute)));
    icons.extend(
        section
            .plates
            .iter()
            .flat_map(|plates| &plates.plates)
            .map(|plate| (plate.square, Icon::Plate(plate.symbol))),
    );
    icons.extend(
        section
            .barriers()
            .iter()
            .filter_map(|barrier| match barrier.kind {
                BarrierKind::PlateDoor => Some((barrier.square, Icon::PlateDoor)),
                BarrierKind::QuestDoor(item) => Some((barrier.square, Icon::Door(item.symbol()))),
                BarrierKind::CaveDoor => Some((barrier.square, Icon::CaveDoor)),
                BarrierKind::CaveSeal | BarrierKind::HallDoor => None,
            }),
    );
    match &section.mode {
        Mode::Quest(quest) => {
            icons.extend(
                quest
                    .boxes
                    .iter()
                    .map(|(&square, item)| (square, Icon::Box(item.symbol()))),
            );
            icons.extend(quest.guide.map(|square| (square, Icon::Guide)));
        }
        Mode::NineKeys(cave) => {
            icons.extend(cave.keys.iter().map(|key| {
                (
                    key.square,
                    if key.guarded { Icon::Wraith } else { Icon::Key },
                )
            }));
        }
        _ => {}
    }
    icons.extend(
        section
            .collectibles
            .iter()
            .map(|&square| (square, Icon::Collectible)),
    );
    icons.extend(
        section
            .landmarks
            .iter()
            .map(|landmark| (landmark.square, Icon::Landmark(landmark.kind.name()))),
    );
    icons
}

impl Icon {
    fn name(self) -> &'static str {
        match self {
            Self::Entrance => "entrance",
            Self::Exit => "exit",
            Self::Collectible => "collectible",
            Self::Chute => "Ball Key",
            Self::Plate(_) => "plate",
            Self::PlateDoor => "plate door",
            Self::Door(_) => "door",
            Self::Box(_) => "box",
            Self::Guide => "guide",
            Self::Key => "key",
            Self::Wraith => "guarded key",
            Self::CaveDoor => "cave door",
            Self::Landmark(kind) => kind,
        }
    }

    /// Centred on the origin, within one square.
    fn shape(self) -> String {
        let edge = format!(r#"stroke="{INK}" stroke-width="0.06""#);
        let disc =
            |radius: f32, fill: &str| format!(r#"<circle r="{radius}" fill="{fill}" {edge}/>"#);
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
        match self {
            Self::Entrance => disc(0.42, PAPER) + &letter("S", INK),
            Self::Exit => disc(0.42, PAPER) + &letter("X", INK),
            Self::Collectible => {
                format!(r#"<path d="M0-0.26 0.2 0 0 0.26-0.2 0z" fill="{BRASS}" {edge}/>"#)
            }
            Self::Chute => disc(0.42, PAPER) + &disc(0.26, BRASS),
            Self::Plate(symbol) => disc(0.46, "white") + &outline(symbol, 0.34, INK),
            Self::PlateDoor => tile(0.47, INK) + &letter("=", PAPER),
            Self::Door(symbol) => tile(0.47, INK) + &outline(symbol, 0.38, PAPER),
            Self::Box(symbol) => tile(0.36, BRASS) + &outline(symbol, 0.28, INK),
            Self::Guide => disc(0.42, "white") + &letter("?", INK),
            Self::Key => key(INK),
            Self::Wraith => disc(0.46, INK) + &key(PAPER),
            Self::CaveDoor => tile(0.47, INK) + &letter("9", PAPER),
            Self::Landmark(kind) => tile(0.36, PAPER) + &letter(&kind[..1], INK),
        }
    }
}

fn placed(at: Point, shapes: &str) -> String {
    format!(
        "<g transform=\"translate({} {})\">{shapes}</g>\n",
        at.x, at.y
    )
}

fn outline(symbol: Symbol, radius: f32, fill: &str) -> String {
    let points: Vec<_> = symbol
        .outline()
        .iter()
        .map(|[x, y]| format!("{:.3},{:.3}", x * radius, -y * radius))
        .collect();
    format!(r#"<polygon fill="{fill}" points="{}"/>"#, points.join(" "))
}

// Text is set large and scaled down, since browsers round tiny font sizes.
fn letter(text: &str, fill: &str) -> String {
    format!(
        r#"<text transform="scale(0.01)" y="21" font-size="58" font-weight="bold" text-anchor="middle" fill="{fill}">{text}</text>"#
    )
}

fn label(text: &str, x: f32) -> String {
    format!(
        r#"<text transform="scale(0.01)" x="{}" y="18" font-size="52" fill="{INK}">{text}</text>"#,
        100.0 * x
    )
}
