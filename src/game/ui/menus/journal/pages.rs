//! Sets a chapter on as many pages as it needs, and paints them.

use std::sync::Arc;

use bevy_egui::egui::{
    Align, FontId, Galley, Painter, Rangef, Rect, Shape, Stroke, Vec2, pos2, text::LayoutJob, vec2,
};

use super::chapters::{Block, Hand, Plate};
use crate::game::ui::{menus::maze_picture, paper, pictures::Pictures, theme};

const GAP: f32 = 12.0;
const FLOURISH_HEIGHT: f32 = 10.0;
const PLATE_SIDE: f32 = 168.0;

enum Piece<'a> {
    /// The lines of some words that lie between these heights.
    Lines(Arc<Galley>, Rangef),
    Flourish,
    Plate(Plate<'a>),
}

/// Each piece with its height.
#[derive(Default)]
pub(super) struct Page<'a>(Vec<(Piece<'a>, f32)>);

/// At least one page.
pub(super) fn set<'a>(painter: &Painter, blocks: &[Block<'a>], room: Vec2) -> Vec<Page<'a>> {
    let (mut pages, mut page) = (Vec::new(), Page::default());
    for block in blocks {
        let pieces = match block {
            Block::Words(hand, words) => lines(painter, *hand, words, room),
            Block::Flourish => vec![(Piece::Flourish, FLOURISH_HEIGHT)],
            Block::Plate(plate) => vec![(Piece::Plate(*plate), PLATE_SIDE.min(0.46 * room.y))],
            Block::NextPage => {
                pages.push(std::mem::take(&mut page));
                continue;
            }
        };
        for (piece, height) in pieces {
            if !page.0.is_empty() && page.height() + GAP + height > room.y {
                pages.push(std::mem::take(&mut page));
            }
            page.0.push((piece, height));
        }
    }
    if pages.is_empty() || !page.0.is_empty() {
        pages.push(page);
    }
    pages
}

/// Words in one piece, or in several if they are more than a page holds.
fn lines(painter: &Painter, hand: Hand, words: &str, room: Vec2) -> Vec<(Piece<'static>, f32)> {
    let (font, colour) = match hand {
        Hand::Title => (FontId::proportional(34.0), paper::RUBRIC),
        Hand::Heading => (FontId::proportional(23.0), paper::RUBRIC),
        Hand::Aside => (FontId::proportional(15.0), paper::FAINT_INK),
        Hand::Print => (FontId::proportional(16.0), paper::INK),
        Hand::Script => (theme::italic(17.0), paper::BLUE_INK),
    };
    let line_height = (1.35 * font.size).round();
    let mut job = LayoutJob::simple(words.into(), font, colour, room.x);
    job.halign = Align::Center;
    job.sections[0].format.line_height = Some(line_height);
    let within = |share: f32| {
        let mut job = job.clone();
        job.wrap.max_width *= share;
        painter.layout_job(job)
    };
    // The narrowest that takes no more lines, so that no word is left alone on the last.
    let widest = within(1.0);
    let mut narrower = [0.7, 0.78, 0.86, 0.93].into_iter().map(within);
    let galley = narrower
        .find(|it| it.rows.len() == widest.rows.len())
        .unwrap_or(widest);
    let pageful = galley.rows.chunks(((room.y / line_height) as usize).max(1));
    let pieces = pageful.map(|rows| {
        let span = Rangef::new(rows[0].rect().top(), rows[rows.len() - 1].rect().bottom());
        (Piece::Lines(galley.clone(), span), span.span())
    });
    pieces.collect()
}

impl Page<'_> {
    fn height(&self) -> f32 {
        self.0.iter().map(|(_, height)| height + GAP).sum::<f32>() - GAP
    }

    pub fn paint(&self, painter: &Painter, room: Rect, pictures: &mut Pictures) {
        // A little above the middle, where the eye expects it.
        let mut top = (room.top() + 0.4 * (room.height() - self.height()).max(0.0)).round();
        for (piece, height) in &self.0 {
            let own = Rect::from_x_y_ranges(room.x_range(), top..=top + height);
            let square = Rect::from_center_size(own.center(), Vec2::splat(*height));
            match piece {
                Piece::Lines(galley, span) => {
                    let clipped = painter.with_clip_rect(own.expand2(vec2(8.0, 0.0)));
                    clipped.galley(
                        pos2(own.center().x, top - span.min),
                        galley.clone(),
                        paper::INK,
                    );
                }
                Piece::Flourish => paper::flourish(painter, own.center()),
                &Piece::Plate(Plate::Maze(area, Some(maze))) => {
                    pictures.svg(painter, square, area, || {
                        maze_picture::svg(maze, &maze_picture::INKED)
                    });
                }
                Piece::Plate(Plate::Maze(_, None)) => {
                    let pencil = Stroke::new(1.0, paper::PENCIL);
                    for share in [0.15, 0.3, 0.45] {
                        painter.circle_stroke(square.center(), share * height, pencil);
                    }
                }
                Piece::Plate(Plate::Keepsake(keepsake)) => {
                    if let Some(keepsake) = keepsake {
                        painter.rect_filled(square.translate(vec2(1.5, 2.0)), 0, paper::PENCIL);
                        painter.rect_filled(square, 0, paper::CARD);
                        pictures.prop(painter, square.shrink(14.0), &keepsake.prop);
                    }
                    mounting_corners(painter, square.expand(2.0));
                }
            }
            top += height + GAP;
        }
    }
}

fn mounting_corners(painter: &Painter, card: Rect) {
    for corner in [
        card.left_top(),
        card.right_top(),
        card.right_bottom(),
        card.left_bottom(),
    ] {
        let inwards = (card.center() - corner) / card.width() * 36.0;
        let points = vec![
            corner,
            corner + vec2(inwards.x, 0.0),
            corner + vec2(0.0, inwards.y),
        ];
        painter.add(Shape::convex_polygon(
            points,
            paper::FAINT_INK,
            Stroke::NONE,
        ));
    }
}
