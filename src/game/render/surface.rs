//! The window's surface on a software renderer.
//!
//! The engine always asks for an sRGB surface, and a processor then decodes and encodes each pixel
//! that it touches. This one takes display values as they are.

use bevy::{
    prelude::*,
    render::{
        renderer::{RenderAdapter, RenderInstance},
        view::{ExtractedWindow, ExtractedWindows},
    },
    window::PresentMode,
};

use super::pipeline::takes_display_values;
use crate::game::art::gpu::Gpu;

pub(super) struct Surface {
    surface: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
}

impl Surface {
    fn open(
        window: &ExtractedWindow,
        instance: &wgpu::Instance,
        adapter: &wgpu::Adapter,
    ) -> Result<Self> {
        // SAFETY: this is used only on Linux, where any thread may make a surface for a window, and in a
        // browser, which has one thread.
        let surface = instance.create_surface(unsafe { window.handle.get_handle() })?;
        let formats = surface.get_capabilities(adapter).formats;
        let format = *(formats.iter().find(|&&format| takes_display_values(format)))
            .or(formats.first())
            .ok_or("the adapter cannot draw to this window")?;
        Ok(Self { surface, format })
    }

    fn configure(&self, gpu: &Gpu, window: &mut ExtractedWindow) {
        (window.swap_chain_texture, window.swap_chain_texture_view) = (None, None);
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            width: window.physical_width,
            height: window.physical_height,
            present_mode: match window.present_mode {
                PresentMode::AutoNoVsync => wgpu::PresentMode::AutoNoVsync,
                _ => wgpu::PresentMode::AutoVsync,
            },
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        self.surface.configure(&gpu.device, &configuration);
    }

    fn next_picture(&self) -> Option<wgpu::SurfaceTexture> {
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(picture)
            | wgpu::CurrentSurfaceTexture::Suboptimal(picture) => Some(picture),
            _ => None,
        }
    }
}

/// Gives the engine a picture to draw on, which it then presents as it would its own.
pub(super) fn acquire(
    mut windows: ResMut<ExtractedWindows>,
    (gpu, instance, adapter): (Res<Gpu>, Res<RenderInstance>, Res<RenderAdapter>),
    mut open: Local<Option<Surface>>,
) -> Result {
    let Some(window) = windows.values_mut().next() else {
        *open = None;
        return Ok(());
    };
    let stale = open.is_none() || window.size_changed || window.present_mode_changed;
    let surface = match &mut *open {
        Some(surface) => surface,
        none => none.insert(Surface::open(window, &instance, &adapter)?),
    };
    if stale {
        surface.configure(&gpu, window);
    }
    if window.swap_chain_texture.is_none() {
        let picture = surface.next_picture().or_else(|| {
            surface.configure(&gpu, window);
            surface.next_picture()
        });
        window.swap_chain_texture_view =
            (picture.as_ref()).map(|picture| picture.texture.create_view(&default()).into());
        window.swap_chain_texture = picture.map(Into::into);
    }
    window.swap_chain_texture_format = Some(surface.format);
    window.swap_chain_texture_view_format = Some(surface.format);
    Ok(())
}

/// Between frames, the engine copies the window's format to the camera's own picture. It gives a
/// picture of display values a second format, which WebGL does not allow.
pub(super) fn pass_for_srgb(mut windows: ResMut<ExtractedWindows>) {
    for window in windows.values_mut() {
        window.swap_chain_texture_view_format =
            (window.swap_chain_texture_format).map(|format| format.add_srgb_suffix());
    }
}
