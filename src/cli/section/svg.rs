//! The sheet that a section is drawn on, with a key to its icons. One unit is one square.

use std::fmt::Write;

use labyrinth_rules::grid::{Grid, Point, Square};

pub const PAPER: &str = "#f6efdf";
pub const STONE: &str = "#9a8b73";
pub const INK: &str = "#241c14";
pub const BRASS: &str = "#e3a92b";
pub const WAY: &str = "#c2372b";

/// The most pixels a square gets, and the most that the longer side does.
const SQUARE_PX: f32 = 36.0;
const SIDE_PX: f32 = 4096.0;

/// The width of one entry of the key under the maze, and the least width of the picture, in squares.
const ENTRY_WIDTH: i32 = 5;

/// Each differs from the others in shape, not only in colour.
pub struct Icon {
    pub name: &'static str,
    /// Centred on the origin, within one square.
    pub shape: String,
}

/// Lays `icons` over `ground`. The key names each kind once, and `caption` goes under it.
pub fn sheet(
    grid: &Grid,
    ground: &str,
    icons: &[(Point, Icon)],
    caption: Option<String>,
) -> String {
    let mut named: Vec<&Icon> = Vec::new();
    for (_, icon) in icons {
        if named.iter().all(|other| other.name != icon.name) {
            named.push(icon);
        }
    }
    let columns = grid.columns().max(2 * ENTRY_WIDTH) as f32;
    let rows = grid.rows() as f32;
    // On a large maze the key is scaled up, so that it can still be read.
    let zoom = (columns / 45.0).max(1.0);
    let per_line = (columns / zoom) as usize / ENTRY_WIDTH as usize;
    let lines = named.len().div_ceil(per_line);
    let key_height = 1.2 * zoom * (lines + usize::from(caption.is_some())) as f32;
    let (width, height) = (columns + 1.0, rows + 1.5 + key_height);
    let scale = SQUARE_PX.min(SIDE_PX / width.max(height));

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="-0.5 -0.5 {width} {height}" font-family="DejaVu Sans, sans-serif">
<rect x="-0.5" y="-0.5" width="{width}" height="{height}" fill="{PAPER}"/>
{ground}"#,
        (width * scale).max(1.0),
        (height * scale).max(1.0),
    );
    svg.extend(icons.iter().map(|(at, icon)| placed(*at, &icon.shape)));
    let _ = writeln!(
        svg,
        r#"<g transform="translate(0 {}) scale({zoom})">"#,
        rows + 0.5
    );
    for (index, icon) in named.into_iter().enumerate() {
        let at = Point::new(
            0.5 + (index % per_line) as f32 * ENTRY_WIDTH as f32,
            0.6 + 1.2 * (index / per_line) as f32,
        );
        svg += &placed(at, &(icon.shape.clone() + &label(icon.name, 0.7)));
    }
    let under_key = Point::new(0.0, 0.6 + 1.2 * lines as f32);
    svg.extend(caption.map(|caption| placed(under_key, &label(&caption, 0.0))));
    svg + "</g>\n</svg>\n"
}

/// Fills some of a grid's squares, with one rectangle for each run of them along a row.
pub fn filled(grid: &Grid, fill: &str, is_filled: impl Fn(Square) -> bool) -> String {
    let is_filled = |square: Square| grid.contains(square) && is_filled(square);
    let mut path = String::new();
    for start in grid
        .squares()
        .filter(|&at| is_filled(at) && !is_filled(at.offset(-1, 0)))
    {
        let run = (0..)
            .take_while(|&step| is_filled(start.offset(step, 0)))
            .count();
        let _ = write!(path, "M{} {}h{run}v1h-{run}z", start.column, start.row);
    }
    format!("<path fill=\"{fill}\" shape-rendering=\"crispEdges\" d=\"{path}\"/>\n")
}

/// A walk, as a line through the middles of its squares.
pub fn way(squares: &[Square]) -> String {
    let points: Vec<_> = squares
        .iter()
        .map(|square| format!("{}.5,{}.5", square.column, square.row))
        .collect();
    format!(
        r#"<polyline stroke="{WAY}" fill="none" stroke-width="0.2" stroke-linejoin="round" stroke-linecap="round" points="{}"/>"#,
        points.join(" ")
    )
}

// Text is set large and scaled down, since browsers round tiny font sizes.
pub fn letter(text: &str, fill: &str) -> String {
    format!(
        r#"<text transform="scale(0.01)" y="21" font-size="58" font-weight="bold" text-anchor="middle" fill="{fill}">{text}</text>"#
    )
}

pub fn placed(at: Point, shapes: &str) -> String {
    format!(
        "<g transform=\"translate({} {})\">{shapes}</g>\n",
        at.x, at.y
    )
}

fn label(text: &str, x: f32) -> String {
    format!(
        r#"<text transform="scale(0.01)" x="{}" y="18" font-size="52" fill="{INK}">{text}</text>"#,
        100.0 * x
    )
}
