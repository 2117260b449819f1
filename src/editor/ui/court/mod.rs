//! The page for a court, or for the scenery that it gives to its section: brushes on the left, the
//! squares, and the check and the settings on the right.

mod brushes;
mod fields;
mod picture;
mod settings;
mod strokes;

use bevy_egui::egui::{Sense, Ui};
use labyrinth_editing::draft::Sketch;
use labyrinth_editing::draft::court::{self as draft, Plan, Side};
use labyrinth_editing::project::PieceError;
use labyrinth_rules::court::{CourtSpec, MAX_DRESSED_SIDE};
use labyrinth_rules::grid::Square;
use labyrinth_rules::section::SectionSpec;

use super::canvas::Canvas;
use super::strokes::Strokes;
use super::widgets::{self, Grade};
use super::{Desk, Page, section};
use crate::game::ui::theme;
use brushes::Palette;

#[derive(Default)]
pub(super) struct CourtPage {
    palette: Palette,
    strokes: Strokes,
    canvas: Canvas,
    /// The area and the drawing that the palette's choices belong to.
    shown: Option<(usize, Side)>,
}

impl CourtPage {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, side: Side) {
        if self.shown.replace((desk.court_area(), side)) != Some((desk.court_area(), side)) {
            self.palette = Palette::default();
        }
        let mut court = match desk.project.piece::<CourtSpec>(desk.court_area()) {
            Ok(court) => court.clone(),
            Err(PieceError::Absent(_)) => return offer_court(ui, desk, side),
            Err(cause) => return widgets::unread(ui, &cause),
        };
        let section = match (side, desk.project.piece::<SectionSpec>(desk.court_area())) {
            (Side::Before, _) => None,
            (Side::Beyond, Ok(section)) => Some(Sketch::of(section)),
            (Side::Beyond, Err(cause)) => return widgets::unread(ui, &cause),
        };
        match section
            .as_ref()
            .map(|it| it.grid.columns().max(it.grid.rows()))
        {
            Some(longer) if longer > MAX_DRESSED_SIDE && court.beyond.is_none() => {
                let words = format!(
                    "Only a section of up to {MAX_DRESSED_SIDE} squares a side can have scenery."
                );
                widgets::table(ui, |ui| theme::aside(ui, words));
            }
            Some(_) if court.beyond.is_none() => {
                let about = "The section looks as its theme says. Scenery gives it tiles, heights and things, and leaves its walls where they are.";
                if offer(ui, about, "Give it scenery") {
                    court.beyond =
                        Some(draft::plain_scenery(desk.project.areas()[desk.area].theme));
                }
            }
            _ => self.edit(ui, desk, &mut court, side, section.as_ref()),
        }
        if desk.project.piece(desk.court_area()) != Ok(&court) {
            desk.project.set_piece(desk.court_area(), court);
            ui.ctx().request_repaint();
        }
    }

    fn edit(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        court: &mut CourtSpec,
        side: Side,
        section: Option<&Sketch>,
    ) {
        let is_home = desk.page == Page::Home || (!desk.in_campaign() && court.is_home());
        widgets::tools(ui, "court tools", |ui| {
            if let Some(scenery) = side.of(court) {
                self.palette
                    .show(ui, scenery, (side, is_home), &mut desk.hint);
            }
        });
        let report = desk
            .courts
            .newest(desk.court_area())
            .map(|it| it.on(side).clone());
        let report = report.unwrap_or_default();
        let pointed_at = widgets::details_over(ui, "court details", &report.findings, |ui| {
            let current = desk.courts.current(desk.court_area()).map(|it| it.on(side));
            ui.label(section::grade(current).headline("Can be walked"));
            ui.separator();
            settings::show(ui, desk, court, side, &mut self.palette);
        });
        widgets::table(ui, |ui| {
            let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
            let walls = section.map(|section| &section.grid);
            let Some(grid) = side.of(court).map(|scenery| Plan::of(scenery, walls).grid) else {
                return;
            };
            self.canvas.place(ui, &response, &grid);
            let spacing = self.canvas.square_side() / 3.0;
            for touch in self.strokes.read(ui, response.rect, spacing, desk.covered) {
                let stroke = strokes::Stroke {
                    touch,
                    at: self.canvas.point_under(touch.at),
                    grid: &grid,
                    side,
                };
                stroke.apply(&mut self.palette, court, desk);
            }
            let faces = court.terminal_faces;
            let reveal = court.reveal.filter(|_| side == Side::Before);
            let Some(scenery) = side.of(court) else {
                return;
            };
            let (plan, canvas) = (Plan::of(scenery, walls), &self.canvas);
            picture::ground(&painter, canvas, &plan);
            canvas.rule(&painter);
            canvas.paint_walk(&painter, &report.walk);
            picture::marks(&painter, canvas, &plan, faces);
            section
                .iter()
                .for_each(|sketch| section::paint_things(&painter, canvas, sketch));
            picture::things(&painter, canvas, scenery, self.palette.thing);
            picture::views(&painter, canvas, &scenery.vistas, reveal);
            canvas.ring(&painter, &report.findings);
            if let Some(square) =
                canvas.follow_pointer(&painter, &response, desk.covered, pointed_at)
            {
                desk.hint = format!("{}.  {}", described(&plan, square), desk.hint);
            }
        });
    }
}

fn described(plan: &Plan, square: Square) -> String {
    let plot = plan.at(square);
    let what = plot
        .fixture
        .map_or(plot.tile.is.name(), |fixture| fixture.name());
    let height = match plot.height {
        draft::Height::Unsaid => String::new(),
        draft::Height::Level(level) => format!(", level {level}"),
        draft::Height::Stair => ", stair".to_owned(),
    };
    format!(
        "Column {}, row {}, {what}{height}",
        square.column, square.row
    )
}

fn offer_court(ui: &mut Ui, desk: &mut Desk, side: Side) {
    if desk.page == Page::Home {
        let about = "The campaign ends at a pedestal in a plain room. In a home, the Ball Key opens one last door.";
        if offer(ui, about, "Draw a home") {
            desk.project
                .set_piece(desk.court_area(), draft::starter_home());
        }
        return;
    }
    let about = match side {
        Side::Before => "This area's terminal stands in a plain room.",
        Side::Beyond => {
            "A section's scenery is kept with its area's court, and this area has none yet."
        }
    };
    if offer(ui, about, "Draw a court") {
        desk.project.set_piece(desk.court_area(), draft::starter());
    }
}

/// In place of a drawing that is not there yet. Gives whether the author asked for one.
fn offer(ui: &mut Ui, about: &str, words: &str) -> bool {
    let mut wanted = false;
    widgets::table(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() / 3.0);
            ui.set_max_width(420.0);
            ui.label(about);
            ui.add_space(8.0);
            wanted = ui.button(words).clicked();
        });
    });
    wanted
}

/// How an area's court and its section's scenery stand together. A plain room has no faults.
pub(super) fn grade(desk: &Desk, area: usize) -> Grade {
    match desk.project.piece::<CourtSpec>(area) {
        Ok(_) => {
            let report = desk.courts.current(area);
            let on = |side| section::grade(report.map(|report| report.on(side)));
            on(Side::Before).max(on(Side::Beyond))
        }
        Err(PieceError::Absent(_)) => Grade::Good,
        Err(_) => Grade::Bad,
    }
}
