//! Draws egui's output on the window, at its full size whatever the render scale.

use std::{collections::HashMap, ops::Range};

use bevy::{
    prelude::*,
    render::{
        render_asset::RenderAssets,
        renderer::{RenderContext, ViewQuery},
        texture::GpuImage,
        view::ViewTarget,
    },
};
use bevy_egui::{
    EguiPixelsPerPoint, EguiRenderOutput,
    egui::{
        Pos2, TextureId,
        epaint::{Mesh, Primitive, Vertex, WHITE_UV},
    },
    render::{EguiCameraView, systems::ExtractedEguiManagedTextures},
};

use super::{
    DrawList,
    pipeline::{Recipe, takes_display_values},
};
use crate::game::art::gpu::Gpu;

/// In square points. A fill smaller than this saves less than changing pipelines costs.
const LARGE_FILL: f32 = 1500.0;

const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
};

/// How little work a triangle's pixels can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Ink {
    Textured,
    Fill,
}

/// The mesh's indices, in runs that take the same ink.
fn runs(mesh: &Mesh) -> Vec<(Ink, Range<u32>)> {
    let mut runs: Vec<(Ink, Range<u32>)> = Vec::new();
    for (start, corners) in (0..).step_by(3).zip(mesh.indices.chunks_exact(3)) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[corners[corner] as usize]);
        let (along, across) = (b.pos - a.pos, c.pos - a.pos);
        let area = (along.x * across.y - along.y * across.x).abs() / 2.0;
        let untextured = mesh.texture_id == TextureId::default()
            && [a, b, c].iter().all(|corner| corner.uv == WHITE_UV);
        let filling = matches!(runs.last(), Some((Ink::Fill, _)));
        let ink = if untextured && (filling || area > LARGE_FILL) {
            Ink::Fill
        } else {
            Ink::Textured
        };
        match runs.last_mut() {
            Some((last, run)) if *last == ink => run.end += 3,
            _ => runs.push((ink, start..start + 3)),
        }
    }
    runs
}

#[derive(Default)]
pub(super) struct Kit(HashMap<(Ink, wgpu::TextureFormat), wgpu::RenderPipeline>);

impl Kit {
    fn pipeline(
        &mut self,
        gpu: &Gpu,
        ink: Ink,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        self.0.entry((ink, format)).or_insert_with(|| {
            gpu.pipeline(Recipe {
                shader: &gpu.shader(include_str!("../../../assets/shaders/interface.wgsl")),
                switches: &[("DISPLAY", takes_display_values(format))],
                fragment: match ink {
                    Ink::Textured => "textured",
                    Ink::Fill => "fill",
                },
                groups: &[Some(&gpu.picture_layout)],
                buffers: &[VERTEX_LAYOUT],
                format,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                depth: None,
                samples: 1,
            })
        })
    }
}

pub(super) fn draw(
    view: ViewQuery<(&ViewTarget, &EguiCameraView)>,
    outputs: Query<(&EguiRenderOutput, &EguiPixelsPerPoint)>,
    (textures, images): (
        Res<ExtractedEguiManagedTextures>,
        Res<RenderAssets<GpuImage>>,
    ),
    (gpu, list): (Res<Gpu>, Res<DrawList>),
    mut kit: Local<Kit>,
    mut context: RenderContext,
) {
    let (view, egui_view) = view.into_inner();
    let (Ok((output, scale)), Some((colour, format))) = (
        outputs.get(egui_view.0),
        super::window_canvas(view, list.clear),
    ) else {
        return;
    };
    let pictures: HashMap<TextureId, wgpu::BindGroup> = (textures.0.iter())
        .filter_map(|(&(_, id), handle)| {
            let image = images.get(handle)?;
            let picture = gpu.picture(&image.texture_view, &image.sampler);
            Some((TextureId::Managed(id), picture))
        })
        .collect();
    let window = colour.view.texture();
    let size_px = UVec2::new(window.width(), window.height()).as_vec2();
    let in_pixels = |point: Pos2| Vec2::new(point.x, point.y) * scale.pixels_per_point;

    let (mut vertices, mut indices, mut jobs) = (Vec::new(), Vec::new(), Vec::new());
    for job in &output.paint_jobs {
        let [min, max] = [job.clip_rect.min, job.clip_rect.max].map(|corner| {
            in_pixels(corner)
                .round()
                .max(Vec2::ZERO)
                .min(size_px)
                .as_uvec2()
        });
        if let Primitive::Mesh(mesh) = &job.primitive
            && let Some(picture) = pictures.get(&mesh.texture_id)
            && min.cmplt(max).all()
        {
            jobs.push((min, max - min, picture, indices.len() as u32, runs(mesh)));
            let first = vertices.len() as u32;
            indices.extend(mesh.indices.iter().map(|index| first + index));
            vertices.extend(mesh.vertices.iter().map(|&vertex| {
                let share = in_pixels(vertex.pos) / size_px;
                Vertex {
                    pos: Pos2::new(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y),
                    ..vertex
                }
            }));
        }
    }
    if indices.is_empty() {
        return;
    }
    let vertices = gpu.buffer(wgpu::BufferUsages::VERTEX, &vertices);
    let indices = gpu.buffer(wgpu::BufferUsages::INDEX, &indices);
    let mut pass = super::begin_flat_pass(&mut context, "interface", colour);
    pass.set_vertex_buffer(0, vertices.slice(..));
    pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
    for (corner, size, picture, first, runs) in jobs {
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass.set_bind_group(0, picture, &[]);
        for (ink, run) in runs {
            pass.set_pipeline(kit.pipeline(&gpu, ink, format));
            pass.draw_indexed(first + run.start..first + run.end, 0, 0..1);
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Color32, Rect, vec2};

    use super::*;

    #[test]
    fn only_a_large_untextured_shape_begins_a_fill() {
        let square = |side| Rect::from_min_size(Pos2::ZERO, vec2(side, side));
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(square(5.0), Color32::RED);
        mesh.add_colored_rect(square(500.0), Color32::RED);
        mesh.add_colored_rect(square(5.0), Color32::RED);
        mesh.add_rect_with_uv(square(500.0), square(1.0), Color32::RED);
        assert_eq!(
            runs(&mesh),
            [
                (Ink::Textured, 0..6),
                (Ink::Fill, 6..18),
                (Ink::Textured, 18..24)
            ]
        );
    }
}
