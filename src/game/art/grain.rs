//! Irregularity for decoration. It never touches the rules' random numbers.

use std::{f64::consts::TAU, sync::LazyLock};

use bevy::prelude::*;
use noise::{NoiseFn, Perlin};

const SIDE: usize = 128;

/// Perlin noise sampled once on a torus, so that it tiles and each later look-up is cheap.
static FIELD: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let perlin = Perlin::new(7);
    (0..SIDE * SIDE)
        .map(|index| {
            let [(a, b), (c, d)] = [index % SIDE, index / SIDE]
                .map(|step| (TAU * step as f64 / SIDE as f64).sin_cos());
            let octave = |scale: f64| perlin.get([a, b, c, d].map(|axis| axis * scale + 9.3));
            (octave(1.1) + 0.55 * octave(2.3) + 0.3 * octave(4.9) + 0.15 * octave(9.7)) as f32
        })
        .collect()
});

/// Baking and painting call this millions of times, and `f32::floor` is a call into the system's library.
#[inline(always)]
pub fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.wrapping_sub(i32::from(value < whole as f32))
}

/// Smooth noise from about -1 to 1, which repeats once per unit.
#[inline]
pub fn cloud(x: f32, y: f32) -> f32 {
    let (x, y) = (x * SIDE as f32, y * SIDE as f32);
    let (left, top) = (floor(x), floor(y));
    let field = &*FIELD;
    let at = |right: i32, down: i32| {
        let wrap = |index: i32| index as usize & (SIDE - 1);
        field[wrap(top + down) * SIDE + wrap(left + right)]
    };
    let (across, down) = (x - left as f32, y - top as f32);
    at(0, 0)
        .lerp(at(1, 0), across)
        .lerp(at(0, 1).lerp(at(1, 1), across), down)
}

/// Noise through space, with features about `size_m` across.
pub fn cloud_at(point: Vec3, size_m: f32) -> f32 {
    let point = point / (size_m * 6.0);
    cloud(point.x + point.y * 0.61, point.z - point.y * 0.83)
}

/// A fixed number from 0 to 1 for each triple.
#[inline]
pub fn chance(a: i32, b: i32, salt: u32) -> f32 {
    let mut bits = (a as u32).wrapping_mul(0x9e37_79b1)
        ^ (b as u32).wrapping_mul(0x85eb_ca77)
        ^ salt.wrapping_mul(0xc2b2_ae3d);
    for shift in [15, 13] {
        bits = (bits ^ (bits >> shift)).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Eases from 0 at `from` to 1 at `to`.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
