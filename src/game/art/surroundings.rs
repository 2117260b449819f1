//! What PBR's surfaces mirror, and the light that reaches them from all round: two cube maps,
//! computed from the light of the place.

use bevy::{asset::RenderAssetUsages, prelude::*};

use super::{
    grain::{cloud, ramp},
    picture::{Filtering, Picture},
    plain::Lighting,
};

/// The maps hold light divided by this, so that eight bits can hold what is brighter than white.
pub const HEADROOM: f32 = 4.0;

const MIRRORED_SIDE: u32 = 64;
const DIFFUSE_SIDE: u32 = 8;

/// How much of the sun a wall or a floor throws back.
const BOUNCE: Vec3 = Vec3::new(0.62, 0.5, 0.36);

/// How much of the sky cloud hides in a direction, and how bright that cloud is.
pub fn clouds(direction: Vec3, cover: f32) -> (f32, f32) {
    let thin = 0.7 - 1.4 * cover;
    let height = direction.y.max(0.0);
    let deck = direction.xz() / (height + 0.35) * 0.22;
    let density =
        |shift: f32| cloud(deck.x + shift, deck.y * 1.6) + 0.22 * cloud(deck.x * 5.0, deck.y * 7.0);
    (
        0.92 * ramp(thin, thin + 0.3, density(0.0)) * ramp(0.0, 0.2, height),
        0.72 + 0.28 * ramp(-0.08, 0.08, density(0.0) - density(0.012)),
    )
}

/// The sky, over a ring of walls with bright piers and dark bays. Without that contrast, brass
/// would look like yellow paint.
pub fn mirrored(light: &Lighting) -> Image {
    cube(MIRRORED_SIDE, |direction| mirrored_in(light, direction))
}

fn mirrored_in(light: &Lighting, direction: Vec3) -> Vec3 {
    let (cover, brightness) = clouds(direction, light.cloud.w);
    let sky = (light
        .horizon
        .lerp(light.belt, ramp(0.05, 0.45, direction.y)))
    .lerp(light.zenith, ramp(0.25, 0.8, direction.y))
    .lerp(light.cloud * brightness, cover);
    let bearing = direction.x.atan2(direction.z);
    let bays = (bearing * 7.0 + 3.0 * direction.y + (bearing * 3.0).sin()).sin();
    let lamps = light.lantern.xyz() * (0.6 + 1.6 * ramp(0.2, 1.0, bays));
    let walls = diffuse_in(light, direction.with_y(0.0))
        * (0.35 + 1.5 * ramp(-0.7, 0.7, bays))
        * (0.55 + 0.9 * ramp(-0.2, 0.2, direction.y))
        + lamps;
    let floor = 0.8 * diffuse_in(light, Vec3::NEG_Y) + 0.7 * light.lantern.xyz();
    let skyline = 0.14 + 0.04 * ramp(-0.3, 0.3, bays);
    // A night sky is too dark to show a shape by, so it takes some of the light that it gives.
    (floor.lerp(walls, ramp(-0.45, -0.15, direction.y))).lerp(
        sky.max(0.5 * light.sky).xyz() * 1.3,
        ramp(skyline, skyline + 0.05, direction.y),
    )
}

/// The sky from above, and the sun thrown back by the floor and by the walls that face it.
pub fn diffuse(light: &Lighting) -> Image {
    cube(DIFFUSE_SIDE, |normal| diffuse_in(light, normal))
}

fn diffuse_in(light: &Lighting, normal: Vec3) -> Vec3 {
    let away = -light.to_sun.xyz().with_y(0.0).normalize_or_zero();
    let bounced = 0.3 * ramp(-0.4, 1.0, normal.dot(away)) + 0.1 * ramp(0.3, -1.0, normal.y);
    light.ground.lerp(light.sky, normal.y * 0.5 + 0.5).xyz() + light.sun.xyz() * BOUNCE * bounced
}

/// The direction of a point of a face, with coordinates from -1 to 1.
fn direction(face: u32, Vec2 { x, y }: Vec2) -> Vec3 {
    let [x, y, z] = [
        [1.0, -y, -x],
        [-1.0, -y, x],
        [x, 1.0, y],
        [x, -1.0, -y],
        [x, -y, 1.0],
        [-x, -y, -1.0],
    ][face as usize];
    // Cube maps are left-handed.
    Vec3::new(x, y, -z).normalize()
}

fn cube(side: u32, light_from: impl Fn(Vec3) -> Vec3) -> Image {
    let faces = [0, 1, 2, 3, 4, 5].map(|face| {
        let pixels = (0..side * side).map(|index| {
            let point = (UVec2::new(index % side, index / side).as_vec2() + 0.5) / side as f32;
            let light = light_from(direction(face, point * 2.0 - 1.0)) / HEADROOM;
            Srgba::from(LinearRgba::from_vec3(light)).to_u8_array()
        });
        Picture {
            size: UVec2::splat(side),
            pixels: pixels.collect(),
        }
        .mipmapped()
    });
    let mut image = Image::new_uninit(
        wgpu::Extent3d {
            width: side,
            height: side,
            depth_or_array_layers: 6,
        },
        wgpu::TextureDimension::D2,
        wgpu::TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.texture_descriptor.mip_level_count = faces[0].0;
    image.data = Some(faces.map(|(_, bytes)| bytes).concat());
    image.sampler = bevy::image::ImageSampler::Descriptor(Filtering::Fine.sampler());
    image.texture_view_descriptor = Some(wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::Cube),
        ..default()
    });
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn water_mirrors_the_sky_and_brass_mirrors_light_and_dark() {
        let light = Lighting {
            to_sun: Vec4::new(0.6, 0.8, 0.0, 0.0),
            sun: Vec4::ONE,
            sky: Vec4::splat(0.3),
            ground: Vec4::splat(0.3),
            zenith: Vec4::Z,
            belt: Vec4::Z,
            cloud: Vec4::Z,
            ..default()
        };
        let overhead = mirrored_in(&light, Vec3::new(0.3, 0.9, 0.3).normalize());
        assert!(overhead.z > 3.0 * overhead.x, "{overhead}");
        let level = (0..60).map(|step| {
            let out = Vec2::from_angle(step as f32 * 0.02);
            mirrored_in(&light, Vec3::new(out.x, 0.0, out.y)).x
        });
        let (least, most) = level.fold((f32::MAX, 0.0), |(a, b), it| (it.min(a), it.max(b)));
        assert!(most > 3.0 * least, "{least} to {most}");
    }
}
