//! Turns computed pixels into mipmapped images.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use rayon::prelude::*;

/// How much work a texture read may cost.
#[derive(Clone, Copy, PartialEq)]
pub enum Filtering {
    /// The nearest texel alone, which is enough for a fine grain with no edges in it.
    Coarse,
    /// One mip level at a time, which halves a software renderer's work.
    Quick,
    Fine,
}

impl Filtering {
    pub fn sampler(self) -> ImageSamplerDescriptor {
        let fine = self == Self::Fine;
        ImageSamplerDescriptor {
            address_mode_u: ImageAddressMode::Repeat,
            address_mode_v: ImageAddressMode::Repeat,
            mipmap_filter: if fine {
                ImageFilterMode::Linear
            } else {
                ImageFilterMode::Nearest
            },
            anisotropy_clamp: if fine { 8 } else { 1 },
            ..if self == Self::Coarse {
                ImageSamplerDescriptor::nearest()
            } else {
                ImageSamplerDescriptor::linear()
            }
        }
    }
}

/// Opaque pixels, row by row, with sides that are powers of two.
pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

/// Computes a value at the centre of each pixel, from coordinates between 0 and 1.
pub fn sample<T: Send>(size: UVec2, at: impl Fn(Vec2) -> T + Sync) -> Vec<T> {
    (0..size.x * size.y)
        .into_par_iter()
        .map(|index| {
            at((UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5) / size.as_vec2())
        })
        .collect()
}

impl Picture {
    pub fn from_linear(size: UVec2, colours: impl Iterator<Item = Vec3>) -> Self {
        // A square root is near enough to sRGB for textures that are drawn by eye, and far cheaper.
        let byte = |level: f32| (level.max(0.0).sqrt() * 255.0) as u8;
        let pixels = colours
            .map(|colour| [byte(colour.x), byte(colour.y), byte(colour.z), 255])
            .collect();
        Self { size, pixels }
    }

    /// A square drawing laid over `ground`, which gives sRGB from coordinates between 0 and 1.
    pub fn of_svg(svg: &str, side_px: u32, ground: impl Fn(Vec2) -> Vec3 + Sync) -> Self {
        let size = UVec2::splat(side_px);
        let mut pixels = sample(size, |uv| {
            (ground(uv).extend(1.0) * 255.0)
                .to_array()
                .map(|level| level as u8)
        });
        match crate::picture::render(svg, side_px) {
            Ok(drawing) => {
                for (pixel, ink) in pixels.iter_mut().zip(drawing.data().chunks_exact(4)) {
                    for channel in 0..3 {
                        let showing = u16::from(pixel[channel]) * u16::from(255 - ink[3]) / 255;
                        pixel[channel] = ink[channel].saturating_add(showing as u8);
                    }
                }
            }
            Err(error) => warn!("{error}"),
        }
        Self { size, pixels }
    }

    /// The normal map of a tiling height field that covers `repeat_m`.
    pub fn normals(size: UVec2, heights_m: &[f32], repeat_m: Vec2) -> Self {
        let step_m = repeat_m / size.as_vec2();
        let height = |x: u32, y: u32| heights_m[((y % size.y) * size.x + x % size.x) as usize];
        let pixels = (0..size.x * size.y)
            .map(|index| {
                let (x, y) = (index % size.x, index / size.x);
                let rise = Vec2::new(height(x + 1, y), height(x, y + 1)) - height(x, y);
                let bytes = (-rise / step_m).extend(1.0).normalize() * 127.0 + 128.0;
                [bytes.x as u8, bytes.y as u8, bytes.z as u8, 255]
            })
            .collect();
        Self { size, pixels }
    }

    fn halved(&self) -> Self {
        let size = (self.size / 2).max(UVec2::ONE);
        let last = self.size - 1;
        let at =
            |x: u32, y: u32| self.pixels[(y.min(last.y) * self.size.x + x.min(last.x)) as usize];
        let pixels = (0..size.x * size.y)
            .map(|index| {
                let (x, y) = (index % size.x * 2, index / size.x * 2);
                let [a, b, c, d] = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
                let mean =
                    |k: usize| ((a[k] as u16 + b[k] as u16 + c[k] as u16 + d[k] as u16) / 4) as u8;
                [mean(0), mean(1), mean(2), 255]
            })
            .collect();
        Self { size, pixels }
    }

    pub fn extent(&self) -> Extent3d {
        Extent3d {
            width: self.size.x,
            height: self.size.y,
            depth_or_array_layers: 1,
        }
    }

    /// The number of mip levels, and their bytes from the largest to the smallest.
    pub fn mipmapped(self) -> (u32, Vec<u8>) {
        let levels: Vec<Self> = std::iter::successors(Some(self), |level| {
            (level.size != UVec2::ONE).then(|| level.halved())
        })
        .collect();
        let bytes: Vec<_> = levels
            .iter()
            .map(|level| level.pixels.as_flattened())
            .collect();
        (levels.len() as u32, bytes.concat())
    }

    pub fn into_image(self, format: TextureFormat, filtering: Filtering) -> Image {
        let mut image = Image::new_uninit(
            self.extent(),
            TextureDimension::D2,
            format,
            RenderAssetUsages::RENDER_WORLD,
        );
        let (levels, bytes) = self.mipmapped();
        image.texture_descriptor.mip_level_count = levels;
        image.data = Some(bytes);
        image.sampler = ImageSampler::Descriptor(filtering.sampler());
        image
    }
}
