// Covers the window with the scene's picture.

// The picture holds linear light, and the window takes display values.
override ENCODE: bool;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32(index >> 1u), f32(index & 1u)) * 2.0;
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let light = max(textureSampleLevel(picture, picture_sampler, in.uv, 0.0).rgb, vec3(0.0));
    let encoded = select(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92, light < vec3(0.0031308));
    return vec4(select(light, encoded, ENCODE), 1.0);
}
