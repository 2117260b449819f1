// Ambient occlusion and sunlit haze, for quality `high`. `measure` gives each pixel a noisy estimate
// of both, with one of nine patterns of samples. `apply` averages the nine and shades the picture.

const OCCLUSION_SAMPLES: i32 = 14;
const OCCLUSION_REACH_M: f32 = 1.3;
// The most that the samples spread, as a share of the picture's height.
const OCCLUSION_SPREAD: f32 = 0.14;
const OCCLUSION_STRENGTH: f32 = 3.6;

const HAZE_STEPS: i32 = 10;
const HAZE_REACH_M: f32 = 28.0;
// The share of the sunlight that a metre of air scatters, on top of what the place's fog adds.
const HAZE_PER_M: f32 = 0.001;

const GOLDEN_ANGLE: f32 = 2.39996;
const TAU: f32 = 6.28319;

struct Air {
    world_from_view: mat4x4<f32>,
    shadow_from_world: array<mat4x4<f32>, 4>,
    // How far from the camera each shadow map reaches.
    shadow_bounds_m: vec4<f32>,
    // The tangents of half the view's width and height, the near plane, and the fog's density per metre.
    lens: vec4<f32>,
    to_sun: vec4<f32>,
    sun: vec4<f32>,
}

@group(0) @binding(0) var<uniform> air: Air;
@group(0) @binding(1) var depths: texture_depth_multisampled_2d;
@group(0) @binding(2) var shadows: texture_depth_2d_array;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;
@group(1) @binding(0) var estimates: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2(f32(index >> 1u), f32(index & 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn inside(pixel: vec2<i32>) -> vec2<i32> {
    return clamp(pixel, vec2(0), vec2<i32>(textureDimensions(depths)) - 1);
}

fn depth_m(pixel: vec2<i32>, sample: i32) -> f32 {
    return air.lens.z / max(textureLoad(depths, inside(pixel), sample), 1e-5);
}

// What a pixel shows, in the camera's frame.
fn seen(pixel: vec2<i32>) -> vec3<f32> {
    let across = (vec2<f32>(inside(pixel)) + 0.5) / vec2<f32>(textureDimensions(depths)) * 2.0 - 1.0;
    return vec3(across * air.lens.xy * vec2(1.0, -1.0), -1.0) * depth_m(pixel, 0);
}

// The surface's direction along `step`, from whichever neighbour is not over an edge.
fn slope(pixel: vec2<i32>, here: vec3<f32>, step: vec2<i32>) -> vec3<f32> {
    let after = seen(pixel + step) - here;
    let before = here - seen(pixel - step);
    let at_border = all(inside(pixel + step) == pixel);
    let at_start = all(inside(pixel - step) == pixel);
    return select(before, after, at_start || (!at_border && abs(after.z) < abs(before.z)));
}

fn openness(pixel: vec2<i32>, here: vec3<f32>, phase: f32) -> f32 {
    let normal = normalize(cross(slope(pixel, here, vec2(0, 1)), slope(pixel, here, vec2(1, 0))));
    let height = f32(textureDimensions(depths).y);
    let pixel_m = 2.0 * air.lens.y * -here.z / height;
    let reach = min(OCCLUSION_REACH_M / pixel_m, OCCLUSION_SPREAD * height);
    var hidden = 0.0;
    for (var index = 0; index < OCCLUSION_SAMPLES; index++) {
        // Most samples are near, where they find the fine creases.
        let share = (f32(index) + fract(phase * 4.0)) / f32(OCCLUSION_SAMPLES);
        let radius = 1.5 + reach * share * share;
        let angle = f32(index) * GOLDEN_ANGLE + phase * TAU;
        let way = seen(pixel + vec2<i32>(round(vec2(cos(angle), sin(angle)) * radius))) - here;
        let length_m = length(way) + 1e-6;
        // What stands well in front of this point would draw a dark outline round itself.
        let adjoins = saturate(2.0 - length_m / (3.0 * radius * pixel_m));
        hidden += saturate(dot(normal, way) / length_m - 0.12) * adjoins;
    }
    let clear = exp(here.z * (air.lens.w + 0.01));
    return exp(-OCCLUSION_STRENGTH * clear * hidden / f32(OCCLUSION_SAMPLES));
}

// How many metres of the air between the eye and `here` are in the sun.
fn sunlit_m(here: vec3<f32>, phase: f32) -> f32 {
    let length_m = min(length(here), HAZE_REACH_M);
    let end = normalize(here) * length_m;
    var lit = 0.0;
    for (var step = 0; step < HAZE_STEPS; step++) {
        let point = end * (f32(step) + phase) / f32(HAZE_STEPS);
        let map = i32(dot(vec3<f32>(vec3(-point.z) > air.shadow_bounds_m.xyz), vec3(1.0)));
        let shadow = air.shadow_from_world[map] * (air.world_from_view * vec4(point, 1.0));
        lit += textureSampleCompareLevel(shadows, shadow_sampler, shadow.xy * vec2(0.5, -0.5) + 0.5, map, shadow.z);
    }
    return lit * length_m / f32(HAZE_STEPS);
}

@fragment
fn measure(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(position.xy);
    let here = seen(pixel);
    let phase = (f32((pixel.x % 3 * 4 + pixel.y % 3 * 3) % 9) + 0.5) / 9.0;
    var haze = 0.0;
    if any(air.sun.rgb > vec3(0.0)) {
        let towards_sun = dot((air.world_from_view * vec4(normalize(here), 0.0)).xyz, air.to_sun.xyz);
        // Haze shines most against the light.
        let scattered = 0.6 / pow(1.25 - towards_sun, 1.5);
        haze = 1.0 - exp(-sunlit_m(here, phase) * scattered * (HAZE_PER_M + 0.5 * air.lens.w));
    }
    return vec4(openness(pixel, here, phase), haze, -here.z, 1.0);
}

// Runs for each sample of a pixel, so that edges stay smooth. Gives the light to add and the share to keep.
@fragment
fn apply(@builtin(position) position: vec4<f32>, @builtin(sample_index) sample: u32) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(position.xy);
    let own_m = depth_m(pixel, i32(sample));
    var sum = vec3(0.0);
    for (var index = 0; index < 9; index++) {
        let estimate = textureLoad(estimates, inside(pixel + vec2(index % 3, index / 3) - 1), 0);
        let apart = (estimate.z - own_m) / (0.04 * own_m);
        sum += vec3(estimate.xy, 1.0) / (1.0 + apart * apart * apart * apart);
    }
    let mean = sum.xy / sum.z;
    // A low sun is made very strong to light the ground, and its haze would wash everything out.
    let glare = max(1.0, max(air.sun.r, max(air.sun.g, air.sun.b)));
    return vec4(air.sun.rgb / (glare * sqrt(glare)) * mean.y, mean.x * (1.0 - 0.5 * mean.y));
}
