//! The project's own passes: all of quality `low`, the skies and glows of the others, the air of
//! `high`, and egui.
//!
//! The engine's mesh pipeline draws in no useful order, into a texture that it then copies to the
//! window. A software renderer pays for every pixel of that, so these passes draw near things first,
//! straight to the window where they can.

mod atmosphere;
mod batches;
mod interface;
mod list;
mod pipeline;
mod scenery;
mod stretch;
mod surface;

use bevy::{
    asset::AssetEventSystems,
    core_pipeline::{Core3d, Core3dSystems, upscaling::upscaling},
    ecs::schedule::ScheduleCleanupPolicy::RemoveSystemsOnly,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        renderer::RenderContext,
        view::{
            ViewTarget, cleanup_view_targets_for_resize, clear_view_attachments, create_surfaces,
            prepare_windows,
        },
    },
};
use bevy_egui::{
    EguiPostUpdateSet,
    render::{egui_pass, prepare_egui_pass},
};

use super::art::gpu::Gpu;
use list::DrawList;
pub(crate) use list::gather;

pub struct OwnPasses {
    /// The adapter is the processor itself.
    pub software: bool,
}

impl Plugin for OwnPasses {
    fn build(&self, app: &mut App) {
        app.add_plugins(list::plugin)
            // Otherwise a glyph reaches the font texture a frame after it is first drawn.
            .configure_sets(
                PostUpdate,
                EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
            );
    }

    fn finish(&self, app: &mut App) {
        let gpu = Gpu::of(app.world());
        app.insert_resource(gpu.clone());
        let renderer = app.sub_app_mut(RenderApp);
        let mut removed = vec![
            renderer.remove_systems_in_set(Core3d, upscaling, RemoveSystemsOnly),
            renderer.remove_systems_in_set(Core3d, egui_pass, RemoveSystemsOnly),
            renderer.remove_systems_in_set(Core3d, prepare_egui_pass, RemoveSystemsOnly),
        ];
        if self.software && cfg!(any(target_os = "linux", target_family = "wasm")) {
            removed.push(renderer.remove_systems_in_set(
                Render,
                create_surfaces,
                RemoveSystemsOnly,
            ));
            renderer.add_systems(
                Render,
                surface::acquire
                    .in_set(RenderSystems::PrepareViews)
                    .after(clear_view_attachments)
                    .after(cleanup_view_targets_for_resize)
                    .before(prepare_windows),
            );
            if gpu.is_webgl {
                renderer.add_systems(
                    Render,
                    surface::pass_for_srgb.in_set(RenderSystems::Cleanup),
                );
            }
        }
        for cause in removed.into_iter().filter_map(Result::err) {
            error!("A pass of the engine could not be replaced: {cause}");
        }

        let uses_pbr = |list: Res<DrawList>| list.uses_pbr;
        renderer
            .insert_resource(gpu)
            .init_resource::<DrawList>()
            .add_systems(ExtractSchedule, list::extract)
            .add_systems(
                Render,
                stretch::shrink_view.in_set(RenderSystems::PrepareAssets),
            )
            .configure_sets(
                Core3d,
                (
                    Core3dSystems::Prepass,
                    Core3dSystems::MainPass,
                    Core3dSystems::EarlyPostProcess,
                    Core3dSystems::PostProcess,
                )
                    .run_if(uses_pbr),
            )
            .add_systems(
                Core3d,
                (
                    (atmosphere::draw, scenery::draw)
                        .chain()
                        .after(Core3dSystems::MainPass)
                        .before(Core3dSystems::EarlyPostProcess),
                    (stretch::draw, interface::draw)
                        .chain()
                        .after(Core3dSystems::PostProcess),
                ),
            );
    }
}

/// Begins a pass with no depth buffer.
fn begin_flat_pass<'a>(
    context: &'a mut RenderContext,
    label: &str,
    colour: wgpu::RenderPassColorAttachment,
) -> wgpu::RenderPass<'a> {
    context
        .command_encoder()
        .begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(colour)],
            ..default()
        })
}

/// The window as something to draw on, and its format. The first pass of a frame clears it.
fn window_canvas(
    view: &ViewTarget,
    clear: Color,
) -> Option<(wgpu::RenderPassColorAttachment<'_>, wgpu::TextureFormat)> {
    let format = view.out_texture_view_format()?;
    let clear = if pipeline::takes_display_values(format) {
        LinearRgba::from_f32_array(clear.to_srgba().to_f32_array())
    } else {
        clear.to_linear()
    };
    Some((view.out_texture_color_attachment(Some(clear))?, format))
}
