//! The page for a section: brushes on the left, the squares, and the check and options on the right.

mod generator;
mod icons;
mod modes;
mod options;
mod palette;
mod picture;

use bevy_egui::egui::{Sense, Ui};
use labyrinth_editing::draft::{PaintError, Sketch, Thing, section as draft};
use labyrinth_editing::judge::Report;
use labyrinth_editing::trial::Trial;
use labyrinth_rules::floor::Mark;
use labyrinth_rules::grid::Square;
use labyrinth_rules::section::SectionSpec;

use super::canvas::Canvas;
use super::strokes::{Strokes, Touch};
use super::widgets::{self, Grade};
use super::{Command, Desk};
use crate::game::ui::theme;
pub(super) use options::symbols;
use palette::{Brush, Palette};
pub(super) use picture::paint_things;

#[derive(Default)]
pub(super) struct SectionPage {
    palette: Palette,
    strokes: Strokes,
    canvas: Canvas,
    /// The square that a drag was last on, and what it paints.
    drag: Option<(Square, Thing)>,
    sketch: Option<(SectionSpec, Sketch)>,
    generator: generator::Generator,
}

impl SectionPage {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let mut spec = match desk.project.piece::<SectionSpec>(desk.area) {
            Ok(spec) => spec.clone(),
            Err(cause) => return widgets::unread(ui, &cause),
        };
        self.generator.deliver(&mut spec, desk);
        widgets::tools(ui, "section tools", |ui| {
            self.palette.show(ui, spec.mode, &mut desk.hint)
        });
        let found = desk
            .reviews
            .newest(desk.area)
            .map(|report| report.findings.clone());
        let pointed_at =
            widgets::details_over(ui, "section details", &found.unwrap_or_default(), |ui| {
                ui.label(grade(desk.reviews.current(desk.area)).headline("Fair"));
                ui.separator();
                let sketch = sketch_of(&mut self.sketch, &spec, &mut self.canvas);
                options::show(ui, &mut spec, sketch);
                self.generator.show(ui, &spec, desk);
                if let Some(report) = desk.reviews.newest(desk.area) {
                    for note in &report.notes {
                        theme::aside(ui, widgets::sentence(note));
                    }
                }
            });
        widgets::table(ui, |ui| self.draw(ui, &mut spec, desk, pointed_at));
        if desk.project.piece(desk.area) != Ok(&spec) {
            desk.project.set_piece(desk.area, spec);
            ui.ctx().request_repaint();
        }
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        spec: &mut SectionSpec,
        desk: &mut Desk,
        pointed_at: Option<Square>,
    ) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
        let sketch = sketch_of(&mut self.sketch, spec, &mut self.canvas);
        self.canvas.place(ui, &response, &sketch.grid);
        let spacing = self.canvas.square_side() / 3.0;
        for touch in self.strokes.read(ui, response.rect, spacing, desk.covered) {
            self.apply(touch, spec, desk)
                .unwrap_or_else(|cause| desk.refuse(cause));
        }
        let sketch = sketch_of(&mut self.sketch, spec, &mut self.canvas);
        self.canvas.paint_walls(&painter, &sketch.grid);
        let (canvas, report) = (&self.canvas, desk.reviews.newest(desk.area));
        canvas.rule(&painter);
        canvas.paint_walk(&painter, report.map_or(&[], |report| &report.walk));
        paint_things(&painter, canvas, sketch);
        report.inspect(|report| canvas.ring(&painter, &report.findings));
        picture::number_plates(&painter, canvas, sketch, &spec.plate_order);
        if let Some(square) = canvas.follow_pointer(&painter, &response, desk.covered, pointed_at) {
            let here: String = sketch
                .at(square)
                .iter()
                .map(|&thing| format!(", {}", icons::name(thing)))
                .collect();
            desk.hint = format!(
                "Column {}, row {}{here}.  {}",
                square.column, square.row, desk.hint
            );
        }
    }

    fn apply(
        &mut self,
        touch: Touch,
        spec: &mut SectionSpec,
        desk: &mut Desk,
    ) -> Result<(), PaintError> {
        const WALL: Thing = Thing::Mark(Mark::Wall);
        const FLOOR: Thing = Thing::Mark(Mark::Floor);
        let square = self.canvas.square_at(touch.at);
        if !touch.begins {
            return match &mut self.drag {
                Some((last, thing)) if *last != square => {
                    *last = square;
                    draft::paint(spec, square, *thing)
                }
                _ => Ok(()),
            };
        }
        let grid = &sketch_of(&mut self.sketch, spec, &mut self.canvas).grid;
        let thing = match self.palette.brush() {
            _ if touch.erases => FLOOR,
            Brush::Walls if grid.contains(square) && grid.is_wall(square) => FLOOR,
            Brush::Walls => WALL,
            Brush::Put(thing) => thing,
            Brush::Walk => {
                self.drag = None;
                desk.commands
                    .push(Command::Try(Trial::Section(desk.area, Some(square))));
                return Ok(());
            }
        };
        self.drag = palette::is_spread(thing).then_some((square, thing));
        if grid.contains(square) {
            draft::paint(spec, square, thing)?;
            self.palette
                .move_on(thing, sketch_of(&mut self.sketch, spec, &mut self.canvas));
        }
        Ok(())
    }
}

fn sketch_of<'a>(
    kept: &'a mut Option<(SectionSpec, Sketch)>,
    spec: &SectionSpec,
    canvas: &mut Canvas,
) -> &'a Sketch {
    if kept.take_if(|(old, _)| old != spec).is_some() {
        canvas.forget_walls();
    }
    &kept
        .get_or_insert_with(|| (spec.clone(), Sketch::of(spec)))
        .1
}

pub(super) fn grade(report: Option<&Report>) -> Grade {
    report.map_or(Grade::Unknown, |report| {
        Grade::of(
            report.findings.errors.len(),
            report.findings.warnings.len(),
            true,
        )
    })
}
