//! One puzzle on the book's page: its drawing, name, medal and best time.

use bevy_egui::egui::{
    Align2, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, vec2,
};
use labyrinth_rules::book::{Page, Puzzle, Standing};

use crate::game::ui::{medal, menus::maze_picture, pictures::Pictures, theme};

const HEIGHT: f32 = 160.0;
const DISC: f32 = 112.0;
const NAME_SIZE: f32 = 16.0;

pub(super) fn show(
    ui: &mut Ui,
    width: f32,
    page: Page,
    puzzle: &Puzzle,
    standing: Standing,
    thumbnails: &mut Pictures,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    let painter = ui.painter();
    let (fill, ink) = match standing {
        Standing::Locked => (theme::WALNUT, theme::FADED.gamma_multiply(0.75)),
        _ => (theme::OAK, theme::IVORY),
    };
    painter.rect(
        rect,
        3,
        fill,
        Stroke::new(1.0, theme::TARNISH),
        StrokeKind::Inside,
    );
    let small = FontId::proportional(14.0);
    painter.text(
        rect.left_top() + vec2(9.0, 7.0),
        Align2::LEFT_TOP,
        page,
        small.clone(),
        theme::FADED,
    );

    let disc = Rect::from_center_size(
        rect.center_top() + vec2(0.0, 6.0 + DISC / 2.0),
        vec2(DISC, DISC),
    );
    if standing == Standing::Locked {
        cover(painter, disc.center());
    } else {
        let svg = || maze_picture::svg(&puzzle.maze, &maze_picture::ENAMELLED);
        thumbnails.svg(painter, disc, page, svg);
    }

    // A long name is set smaller, so that it keeps to one line.
    let name = painter.layout_no_wrap(puzzle.name.clone(), FontId::proportional(NAME_SIZE), ink);
    let size = NAME_SIZE * ((width - 14.0) / name.size().x).min(1.0);
    let under = disc.center_bottom() + vec2(0.0, 11.0);
    painter.text(
        under,
        Align2::CENTER_CENTER,
        &puzzle.name,
        FontId::proportional(size.floor()),
        ink,
    );

    let (words, colour) = match standing {
        Standing::Locked => ("Locked".to_owned(), ink),
        Standing::Open => ("Unsolved".to_owned(), theme::FADED),
        Standing::Changed => ("Changed since you won".to_owned(), theme::FADED),
        Standing::Solved(time, None) => {
            (format!("Solved  {}", theme::stopwatch(time)), theme::IVORY)
        }
        Standing::Solved(time, Some(won)) => {
            medal::paint(
                painter,
                rect.right_top() + vec2(-24.0, 24.0),
                16.0,
                won,
                true,
            );
            (
                format!("{}  {}", won.name(), theme::stopwatch(time)),
                medal::colour(won),
            )
        }
    };
    painter.text(
        under + vec2(0.0, 18.0),
        Align2::CENTER_CENTER,
        words,
        small,
        colour,
    );
    response
}

/// The lid over a locked puzzle, with a keyhole in it.
fn cover(painter: &Painter, centre: Pos2) {
    let radius = 0.46 * DISC;
    painter.circle(centre, radius, theme::OAK, Stroke::new(1.5, theme::TARNISH));
    for share in [0.85, 0.45] {
        painter.circle_stroke(
            centre,
            share * radius,
            Stroke::new(1.0, theme::TARNISH.gamma_multiply(0.6)),
        );
    }
    painter.circle_filled(centre - vec2(0.0, 5.0), 6.0, theme::TARNISH);
    let slot = [vec2(0.0, -8.0), vec2(6.0, 12.0), vec2(-6.0, 12.0)].map(|offset| centre + offset);
    painter.add(Shape::convex_polygon(
        slot.into(),
        theme::TARNISH,
        Stroke::NONE,
    ));
}
