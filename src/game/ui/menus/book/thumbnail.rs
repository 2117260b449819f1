//! Small drawings of the puzzles, in the colours of the panel and turned as the player finds them.

use std::collections::HashMap;

use bevy_egui::egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use labyrinth_rules::book::Page;
use labyrinth_terminals::{BALL_RADIUS, Maze, Part, SvgFigures, WALL_THICKNESS};

use crate::picture;

/// Room around the outer wall for the exit's arrow, in ring widths.
const MARGIN: f32 = 0.55;

/// Each drawing that has been made, by its page and its side in pixels.
#[derive(Default)]
pub(super) struct Thumbnails(HashMap<(Page, u32), Option<TextureHandle>>);

impl Thumbnails {
    pub fn of(
        &mut self,
        context: &Context,
        page: Page,
        maze: &Maze,
        side: f32,
    ) -> Option<TextureId> {
        let side_px = (side * context.pixels_per_point()).round() as u32;
        let texture = self.0.entry((page, side_px)).or_insert_with(|| {
            let pixels = picture::render(&svg(maze), side_px).ok()?;
            let image = ColorImage::from_rgba_premultiplied([side_px as usize; 2], pixels.data());
            Some(context.load_texture(page.to_string(), image, TextureOptions::LINEAR))
        });
        texture.as_ref().map(TextureHandle::id)
    }
}

fn svg(maze: &Maze) -> String {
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
<circle r="{radius}" fill="#1c5460"/>{under}
<path d="{walls}" fill="none" stroke="#ffe098" stroke-width="{WALL_THICKNESS}" stroke-linecap="round" stroke-linejoin="round"/>
{over}<circle r="{BALL_RADIUS}" fill="#f4f0e4"/>
<path d="M-0.36,0 0,-0.5 0.36,0" fill="#9fe07a" transform="rotate({exit_deg}) translate(0 -{radius})"/>
</g></svg>"##
    )
}
