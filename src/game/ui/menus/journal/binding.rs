//! The journal as a thing: its leather, the edges of its leaves, its tabs and its corners.

use bevy_egui::egui::{
    Align2, Color32, Direction, FontId, Key, Painter, Rect, Sense, Shadow, Shape, Stroke,
    StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::chapters::Chapter;
use crate::game::ui::{paper, theme};

const LEATHER: Color32 = Color32::from_rgb(0x17, 0x3f, 0x44);
const RIBBON: Color32 = Color32::from_rgb(0xa8, 0x32, 0x28);

/// A narrower book shows one page at a time.
const TWO_PAGES_FROM: f32 = 580.0;

const TAB: Vec2 = vec2(30.0, 27.0);
const MARGIN: Vec2 = vec2(34.0, 26.0);

pub(super) struct Binding {
    cover: Rect,
    /// From left to right.
    pages: Vec<Rect>,
}

impl Binding {
    pub fn of(room: Rect) -> Self {
        let cover = room.shrink2(vec2(TAB.x / 2.0, 0.0));
        let open = cover.shrink2(vec2(20.0, 12.0));
        let pages = match room.width() >= TWO_PAGES_FROM {
            true => <[_; 2]>::from(open.split_left_right_at_fraction(0.5)).into(),
            false => vec![open],
        };
        Self { cover, pages }
    }

    pub fn pages_in_view(&self) -> usize {
        self.pages.len()
    }

    pub fn text_rooms(&self) -> impl Iterator<Item = Rect> {
        self.pages.iter().map(|page| page.shrink2(MARGIN))
    }

    pub fn text_size(&self) -> Vec2 {
        self.pages[0].size() - 2.0 * MARGIN
    }

    fn open(&self) -> Rect {
        self.pages[0].union(self.pages[self.pages.len() - 1])
    }

    pub fn paint(&self, painter: &Painter) {
        let (cover, open) = (self.cover, self.open());
        let painter = painter.with_clip_rect(Rect::EVERYTHING);
        let shadow = Shadow {
            offset: [0, 6],
            blur: 36,
            spread: 6,
            color: Color32::from_black_alpha(170),
        };
        painter.add(shadow.as_shape(cover, 8));
        painter.rect(
            cover,
            8,
            LEATHER,
            Stroke::new(1.5, theme::WALNUT),
            StrokeKind::Middle,
        );
        painter.rect_stroke(
            cover.shrink(5.0),
            4,
            Stroke::new(1.0, theme::BRASS),
            StrokeKind::Middle,
        );
        // The leaves underneath show at the sides.
        for under in [3.0, 2.0, 1.0] {
            let leaves = open
                .expand2(vec2(2.5 * under, 0.0))
                .translate(vec2(0.0, 0.8 * under));
            painter.rect(
                leaves,
                2,
                paper::EDGE,
                Stroke::new(0.7, paper::FAINT_INK),
                StrokeKind::Inside,
            );
        }
        paper::sheet(&painter, open);
        let spine = self.pages[self.pages.len() - 1].left();
        let fold = [
            Color32::from_rgba_unmultiplied(0x4a, 0x2e, 0x12, 70),
            Color32::TRANSPARENT,
        ];
        for width in [46.0, 10.0] {
            let side = |from: f32| Rect::from_x_y_ranges(from..=from + width, open.y_range());
            painter.add(Shape::gradient_rect(
                side(spine),
                Direction::LeftToRight,
                fold,
            ));
            if self.pages.len() > 1 {
                painter.add(Shape::gradient_rect(
                    side(spine - width),
                    Direction::RightToLeft,
                    fold,
                ));
            }
        }
        let (top, end) = (open.top() - 3.0, open.top() + 0.3 * open.height());
        for (edge, middle) in [(spine + 6.0, spine + 13.5), (spine + 20.0, spine + 12.5)] {
            let half = vec![
                pos2(edge, top),
                pos2(middle, top),
                pos2(middle, end - 8.0),
                pos2(edge, end),
            ];
            painter.add(Shape::convex_polygon(half, RIBBON, Stroke::NONE));
        }
    }

    /// Marks the corner that turns the page as an arrow key does, and gives whether it was clicked.
    pub fn corner(&self, ui: &Ui, key: Key) -> bool {
        let (anchor, arrow) = match key {
            Key::ArrowLeft => (Align2::LEFT_BOTTOM, "←"),
            _ => (Align2::RIGHT_BOTTOM, "→"),
        };
        let corner = anchor.align_size_within_rect(vec2(60.0, 44.0), self.open());
        let response = ui.interact(corner, ui.id().with(arrow), Sense::CLICK);
        let colour = if response.hovered() {
            paper::RUBRIC
        } else {
            paper::FAINT_INK
        };
        (ui.painter()).text(
            corner.center(),
            Align2::CENTER_CENTER,
            arrow,
            FontId::proportional(24.0),
            colour,
        );
        response.clicked()
    }

    /// Shows a tab for each chapter, or for those round the open one if there is no room for all.
    /// Gives the one that was clicked.
    pub fn tabs(&self, ui: &Ui, chapters: &[Chapter], open_at: usize) -> Option<usize> {
        let (open, mut clicked) = (self.open(), None);
        let pitch = TAB.y + 2.0;
        let room = ((open.height() - 8.0) / pitch) as usize;
        let first = (open_at.saturating_sub(room / 2)).min(chapters.len().saturating_sub(room));
        for (index, chapter) in chapters.iter().enumerate().skip(first).take(room) {
            let top = open.top() + 6.0 + pitch * (index - first) as f32;
            let tab = Rect::from_min_size(pos2(open.right() + 2.0, top), TAB);
            let response = ui.interact(tab, ui.id().with(index), Sense::CLICK);
            let (fill, ink, tab) = match index == open_at {
                true => (RIBBON, theme::IVORY, tab.with_min_x(open.right() - 4.0)),
                false if response.hovered() => (paper::CARD, paper::INK, tab),
                false => (paper::EDGE, paper::INK, tab),
            };
            let painter = ui.painter();
            painter.rect(
                tab,
                3,
                fill,
                Stroke::new(0.7, paper::FAINT_INK),
                StrokeKind::Inside,
            );
            painter.text(
                tab.center(),
                Align2::CENTER_CENTER,
                &chapter.sign,
                FontId::proportional(14.0),
                ink,
            );
            clicked = clicked.or(response.clicked().then_some(index));
        }
        clicked
    }
}
