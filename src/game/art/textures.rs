//! The texture of each surface. They are nearly grey: the vertices bring the colour.

use bevy::prelude::*;

use super::{
    grain::{chance, cloud, floor, ramp},
    paint::Surface,
};

/// One point of a surface.
#[derive(Clone, Copy)]
pub struct Texel {
    pub colour: Vec3,
    pub height_m: f32,
}

/// A surface's texture, as a function of coordinates from 0 to 1.
pub struct Recipe {
    pub size: UVec2,
    pub texel: fn(Vec2) -> Texel,
}

pub fn recipe(surface: Surface) -> Recipe {
    let (width, height, texel): (u32, u32, fn(Vec2) -> Texel) = match surface {
        Surface::Ashlar => (1024, 1024, |uv| {
            weathered(uv, coursed(uv, Surface::Ashlar, 4, 8), 0.013)
        }),
        Surface::Brick => (1024, 1024, |uv| {
            weathered(uv, coursed(uv, Surface::Brick, 7, 16), 0.011)
        }),
        Surface::Rubble => (1024, 1024, |uv| {
            mossy(
                uv,
                weathered(uv, coursed(warp(uv, 0.007), Surface::Rubble, 6, 11), 0.024),
            )
        }),
        Surface::Flagstones => (1024, 1024, |uv| {
            weathered(uv, coursed(uv, Surface::Flagstones, 6, 8), 0.016)
        }),
        Surface::Cobbles => (512, 512, |uv| {
            mossy(uv, weathered(uv, crazed(uv, 13), 0.035))
        }),
        Surface::Tiles => (512, 512, tiles),
        Surface::Plates => (256, 256, plate),
        Surface::Rock => (512, 512, rock),
        Surface::Stone => (256, 256, stone),
        Surface::Wood => (256, 256, wood),
        Surface::Halo => (64, 64, |uv| {
            grey(ramp(0.5, 0.0, uv.distance(Vec2::splat(0.5))).powi(3), 0.0)
        }),
        Surface::Plaster => (512, 512, plaster),
        Surface::Planks => (512, 512, planks),
        Surface::Grass => (512, 512, grass),
        Surface::Leaves => (512, 512, leaves),
        Surface::Gravel => (256, 256, gravel),
        Surface::Snow => (256, 256, snow),
        Surface::Water => (512, 512, water),
        Surface::Glass | Surface::Matte | Surface::Enamel | Surface::Luminous => {
            (1, 1, |_| grey(1.0, 0.0))
        }
        // Beaten and a little tarnished, so that a flat face mirrors more than one colour.
        Surface::Metal => (128, 128, |uv| {
            let tarnish = 0.06 * cloud(uv.y, uv.x);
            grey(0.95 + tarnish, 0.0011 * cloud(uv.x, uv.y))
        }),
    };
    Recipe {
        size: UVec2::new(width, height),
        texel,
    }
}

fn grey(level: f32, height_m: f32) -> Texel {
    Texel {
        colour: Vec3::splat(level),
        height_m,
    }
}

fn warp(uv: Vec2, amount: f32) -> Vec2 {
    uv + Vec2::new(
        cloud(uv.x * 4.0, uv.y * 2.0),
        2.0 * cloud(uv.x * 4.0 + 0.4, uv.y * 2.0 + 0.7),
    ) * amount
}

/// Where a point lies in a bond of stones.
struct Laid {
    stone: IVec2,
    from_joint_m: f32,
    /// Whether the nearest joint is above, where the stone's edge catches the light.
    under_joint: bool,
}

/// Stones of uneven length, laid in courses. It is inlined so that it divides by constants.
#[inline(always)]
fn coursed(uv: Vec2, surface: Surface, per_course: i32, courses: i32) -> Laid {
    let stone_m = surface.repeat_m() / IVec2::new(per_course, courses).as_vec2();
    let down = uv.y * courses as f32;
    let (course, down) = (floor(down).rem_euclid(courses), down - floor(down) as f32);
    let along = uv.x * per_course as f32 + 0.5 * course as f32 + 0.3 * chance(course, 0, 1);
    let joint =
        |index: i32| index as f32 + 0.5 * chance(index.rem_euclid(per_course), course, 2) - 0.25;
    let near = floor(along + 0.5);
    let index = if along < joint(near) { near - 1 } else { near };
    let from_end = (along - joint(index)).min(joint(index + 1) - along) * stone_m.x;
    let from_bed = down.min(1.0 - down) * stone_m.y;
    // Taking a little off where both joints are near rounds the corners.
    let rounding = (0.03 - (from_end - from_bed).abs()).max(0.0) * 0.25;
    Laid {
        stone: IVec2::new(index.rem_euclid(per_course), course),
        from_joint_m: from_end.min(from_bed) - rounding,
        under_joint: from_bed < from_end && down < 0.5,
    }
}

/// Stones of no pattern: a Voronoi diagram.
fn crazed(uv: Vec2, across: i32) -> Laid {
    let point = uv * across as f32;
    let (mut nearest, mut second, mut stone, mut below) = (9.0, 9.0_f32, IVec2::ZERO, false);
    for offset in (0..9).map(|index| IVec2::new(index % 3 - 1, index / 3 - 1)) {
        let cell = point.floor().as_ivec2() + offset;
        let id = cell.rem_euclid(IVec2::splat(across));
        let centre =
            cell.as_vec2() + Vec2::new(chance(id.x, id.y, 3), chance(id.x, id.y, 4)) * 0.7 + 0.15;
        let distance = centre.distance(point);
        if distance < nearest {
            (second, nearest, stone, below) = (nearest, distance, id, centre.y > point.y);
        } else {
            second = second.min(distance);
        }
    }
    Laid {
        stone,
        from_joint_m: (second - nearest) * 2.4 / across as f32,
        under_joint: below,
    }
}

fn weathered(uv: Vec2, laid: Laid, joint_m: f32) -> Texel {
    let own = |salt| chance(laid.stone.x, laid.stone.y, salt);
    let blotch = cloud(uv.x * 4.0 + own(5), uv.y * 3.0 + own(6));
    let grit = cloud(uv.x * 23.0, uv.y * 17.0);
    let from_joint_m =
        laid.from_joint_m + joint_m * (0.5 * cloud(uv.x * 9.0, uv.y * 7.0) + 0.25 * grit);
    let face = ramp(joint_m * 0.2, joint_m * 1.2, from_joint_m);
    let edge = 1.0 - ramp(joint_m, joint_m * 3.5, from_joint_m);
    let relief = if laid.under_joint { 0.13 } else { -0.13 } * edge;
    let level = 0.68 + 0.22 * own(7) + 0.09 * blotch + 0.05 * grit + relief;
    let warmth = Vec3::new(0.04, 0.0, -0.09) * (own(8) * 2.0 - 1.0);
    Texel {
        colour: Vec3::splat(0.36).lerp((Vec3::ONE + warmth) * level, face),
        height_m: 0.008 * face - 0.004 * edge + 0.005 * blotch + 0.0011 * grit,
    }
}

fn mossy(uv: Vec2, mut texel: Texel) -> Texel {
    let damp = cloud(uv.x * 2.0 + 0.3, uv.y) + 0.3 * cloud(uv.x * 13.0, uv.y * 11.0)
        - texel.height_m * 70.0;
    texel.colour = texel
        .colour
        .lerp(Vec3::new(0.17, 0.3, 0.1), 0.85 * ramp(-0.15, 0.4, damp));
    texel
}

fn tiles(uv: Vec2) -> Texel {
    let point = Vec2::new(uv.x + uv.y, uv.x - uv.y) * 4.0;
    let cell = point.floor().as_ivec2();
    let inside = point - point.floor();
    let from_joint = inside.min(1.0 - inside).min_element();
    let vein = 1.0 - ramp(0.0, 0.07, cloud(uv.x * 2.0, uv.y * 2.0).abs());
    let marble = if (cell.x + cell.y) % 2 == 0 {
        0.8 - 0.12 * vein
    } else {
        0.42 + 0.08 * vein
    };
    let stone = Vec3::splat(marble + 0.05 * cloud(uv.x * 5.0, uv.y * 5.0));
    let face = ramp(0.012, 0.028, from_joint);
    Texel {
        colour: Vec3::new(1.0, 0.66, 0.2).lerp(stone, face),
        height_m: 0.002 * face,
    }
}

/// A rivet in each corner, and an engraved dial.
fn plate(uv: Vec2) -> Texel {
    let point = (uv - 0.5).abs();
    let line = |distance: f32, width: f32| ramp(width, width * 0.4, distance.abs());
    let (radius, bearing) = (point.length(), (uv - 0.5).to_angle());
    let marks = line((bearing * 12.0).sin(), 0.4) * line(radius - 0.3, 0.04);
    let cut = line(0.5 - point.max_element(), 0.02)
        + line(radius - 0.34, 0.012)
        + line(radius - 0.12, 0.012)
        + marks;
    let rivet = line(point.distance(Vec2::splat(0.41)), 0.035);
    let patina = 0.74 + 0.13 * cloud(uv.x, uv.y) + 0.05 * cloud(uv.x * 6.0, uv.y * 6.0);
    Texel {
        colour: Vec3::splat(patina * (1.0 - 0.5 * cut.min(1.0)))
            .lerp(Vec3::new(1.0, 0.7, 0.3), rivet),
        height_m: 0.006 * rivet - 0.002 * cut,
    }
}

fn rock(uv: Vec2) -> Texel {
    let bed = cloud(
        uv.x + 0.2,
        uv.y * 5.0 + 0.06 * cloud(uv.x * 2.0, uv.y * 2.0),
    );
    // Thin courses that come and go, as in a bedded stone.
    let course = (uv.y * 13.0 + 0.9 * cloud(uv.x, uv.y)).rem_euclid(1.0);
    let crack = ramp(0.1, 0.0, course) * ramp(-0.2, 0.3, cloud(uv.x * 2.0 + 0.6, uv.y * 5.0));
    let lumps = cloud(uv.x * 5.0, uv.y * 6.0);
    let grit = cloud(uv.x * 17.0, uv.y * 19.0);
    let level = 0.7 + 0.14 * bed + 0.07 * lumps + 0.06 * grit + 0.08 * course - 0.25 * crack;
    Texel {
        colour: (Vec3::ONE + Vec3::new(0.06, 0.0, -0.08) * bed) * level,
        height_m: 0.02 * bed + 0.012 * lumps + 0.002 * grit - 0.006 * crack,
    }
}

fn stone(uv: Vec2) -> Texel {
    let (blotch, grit) = (cloud(uv.x, uv.y), cloud(uv.x * 9.0, uv.y * 9.0));
    grey(
        0.82 + 0.1 * blotch + 0.06 * grit,
        0.004 * blotch + 0.0008 * grit,
    )
}

fn wood(uv: Vec2) -> Texel {
    let sway = 0.03 * cloud(uv.x, uv.y);
    let figure = ((uv.x + sway) * 9.0 * std::f32::consts::TAU + 5.0 * cloud(uv.x, 0.3)).sin();
    let pores = cloud((uv.x + sway) * 12.0, uv.y);
    grey(0.76 + 0.09 * figure + 0.15 * pores, 0.0002 * pores)
}

fn plaster(uv: Vec2) -> Texel {
    let (wash, trowel) = (cloud(uv.x, uv.y), cloud(uv.x * 7.0, uv.y * 5.0));
    let grit = cloud(uv.x * 29.0, uv.y * 31.0);
    grey(
        0.87 + 0.07 * wash + 0.03 * trowel + 0.03 * grit,
        0.003 * trowel + 0.0004 * grit,
    )
}

fn planks(uv: Vec2) -> Texel {
    let laid = coursed(uv, Surface::Planks, 2, 14);
    let own = chance(laid.stone.x, laid.stone.y, 5);
    let figure = cloud(uv.x * 2.0 + own, uv.y * 40.0) + 0.6 * cloud(uv.x + own, uv.y * 11.0);
    let face = ramp(0.002, 0.01, laid.from_joint_m);
    grey(
        0.3_f32.lerp(0.68 + 0.2 * own + 0.11 * figure, face),
        0.003 * face + 0.0003 * figure,
    )
}

fn grass(uv: Vec2) -> Texel {
    let (patch, tuft) = (cloud(uv.x, uv.y), cloud(uv.x * 6.0, uv.y * 6.0));
    let blades =
        cloud(uv.x * 37.0 + 0.2 * tuft, uv.y * 13.0) + cloud(uv.x * 11.0, uv.y * 41.0 + 0.2 * tuft);
    Texel {
        colour: (Vec3::ONE + Vec3::new(0.16, 0.03, -0.1) * patch)
            * (0.76 + 0.09 * tuft + 0.13 * blades),
        height_m: 0.006 * tuft + 0.002 * blades,
    }
}

/// Pointed leaves in layers, darker the deeper they lie.
fn leaves(uv: Vec2) -> Texel {
    const ACROSS: i32 = 17;
    let point = uv * ACROSS as f32;
    let (mut top, home) = (grey(0.25, 0.0), point.as_ivec2());
    for n in 0..18 {
        let cell = home + IVec2::new(n % 3 - 1, n / 3 % 3 - 1);
        let id = cell.rem_euclid(IVec2::splat(ACROSS));
        let own = |salt: u32| chance(id.x, id.y, salt + 8 * (n / 9) as u32);
        let axis = Vec2::new(own(2) - 0.5, own(3) - 0.3).normalize_or(Vec2::X);
        let offset = point - cell.as_vec2() - Vec2::new(own(0), own(1));
        let (along, across) = (offset.dot(axis) / 0.75, offset.perp_dot(axis) / 0.42);
        let height_m = 0.012 * own(4) + 0.003 * (1.0 - across.abs());
        if across.abs() < 1.0 - along * along && height_m > top.height_m {
            top = grey(
                0.42 + 0.5 * own(4) + 0.05 * across.signum() + 0.06 * along,
                height_m,
            );
        }
    }
    top
}

fn gravel(uv: Vec2) -> Texel {
    let laid = crazed(uv, 40);
    let round = ramp(0.0, 0.025, laid.from_joint_m);
    let own = chance(laid.stone.x, laid.stone.y, 5);
    grey(
        0.58 + round * (0.14 + 0.22 * own) + 0.05 * cloud(uv.x, uv.y),
        0.004 * round,
    )
}

fn snow(uv: Vec2) -> Texel {
    let (drift, crust) = (cloud(uv.x, uv.y * 2.0), cloud(uv.x * 13.0, uv.y * 11.0));
    Texel {
        colour: Vec3::splat(0.93) + Vec3::new(0.07, 0.055, 0.025) * drift + 0.025 * crust,
        height_m: 0.04 * drift + 0.0015 * crust,
    }
}

/// Ripples, with a net of light where they cross.
fn water(uv: Vec2) -> Texel {
    let swell = cloud(uv.x * 2.0, uv.y * 3.0);
    let ripple = cloud(uv.x * 2.0 + 0.05 * swell + 0.3, uv.y * 5.0);
    let net = ramp(0.09, 0.0, ripple.abs()) * ramp(-0.3, 0.4, swell);
    Texel {
        colour: Vec3::splat(0.66 + 0.1 * cloud(uv.x, uv.y) + 0.05 * ripple)
            + Vec3::new(0.34, 0.3, 0.26) * net,
        height_m: 0.006 * swell + 0.002 * ripple,
    }
}
