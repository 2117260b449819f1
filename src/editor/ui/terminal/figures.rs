//! Paints the figures that hazards are made of.

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Shape};
use labyrinth_terminals::{Figure, Finish};

use crate::game::ui::theme;

pub(super) fn paint(painter: &Painter, figures: &[Figure], to_screen: impl Fn([f32; 2]) -> Pos2) {
    let mut cutter = earcut::Earcut::new();
    for figure in figures {
        let [_, red, green, blue] = figure.colour.to_be_bytes();
        let colour = Color32::from_rgb(red, green, blue);
        let outline: Vec<_> = figure.outline.iter().map(|&at| to_screen(at)).collect();
        let mut mesh = Mesh::default();
        cutter.earcut(figure.outline.iter().copied(), &[], &mut mesh.indices);
        outline
            .iter()
            .for_each(|&at| mesh.colored_vertex(at, colour));
        painter.add(mesh);
        // A mesh has jagged edges, which the line smooths.
        let edge = match figure.finish {
            Finish::Glowing => theme::WALNUT,
            Finish::Matte | Finish::Metal => colour,
        };
        painter.add(Shape::closed_line(outline, (0.8, edge)));
    }
}
