//! Small drawings of mazes, turned as the player finds them.

use labyrinth_terminals::{BALL_RADIUS, Maze, Part, SvgFigures, WALL_THICKNESS};

/// Room around the outer wall for the exit's arrow, in ring widths.
const MARGIN: f32 = 0.55;

/// The colours of a drawing, as SVG names them.
pub(super) struct Palette {
    ground: &'static str,
    walls: &'static str,
    ball: &'static str,
    arrow: &'static str,
}

/// As the panel itself is.
pub(super) const ENAMELLED: Palette = Palette {
    ground: "#1c5460",
    walls: "#ffe098",
    ball: "#f4f0e4",
    arrow: "#9fe07a",
};

pub(super) const INKED: Palette = Palette {
    ground: "#e4d2a8",
    walls: "#4a3420",
    ball: "#84281c",
    arrow: "#84281c",
};

pub(super) fn svg(maze: &Maze, palette: &Palette) -> String {
    let Palette {
        ground,
        walls: wall_colour,
        ball,
        arrow,
    } = palette;
    let stances = maze.starting_stances();
    let [under, over] = Part::flatten(&maze.parts(), |slot| stances[slot.index]);
    let (under, over) = (SvgFigures(&under), SvgFigures(&over));
    let mut walls = String::new();
    for wall in maze.walls() {
        walls.push('M');
        for [x, y] in wall.points() {
            walls += &format!("{x:.3},{:.3} ", -y);
        }
    }
    let (radius, half) = (maze.radius(), maze.radius() + MARGIN);
    let (side, turn_deg) = (2.0 * half, maze.start_angle_rad().to_degrees());
    let exit_deg = maze.exit().middle_rad().to_degrees();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="-{half} -{half} {side} {side}">
<g transform="rotate({turn_deg})">
<circle r="{radius}" fill="{ground}"/>{under}
<path d="{walls}" fill="none" stroke="{wall_colour}" stroke-width="{WALL_THICKNESS}" stroke-linecap="round" stroke-linejoin="round"/>
{over}<circle r="{BALL_RADIUS}" fill="{ball}"/>
<path d="M-0.36,0 0,-0.5 0.36,0" fill="{arrow}" transform="rotate({exit_deg}) translate(0 -{radius})"/>
</g></svg>"##
    )
}
