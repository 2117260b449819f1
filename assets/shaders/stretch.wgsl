// Covers the window with the scene's picture.

// The picture holds linear light, and the window takes display values.
override ENCODE: bool;
// The picture holds display values, and the window takes linear light.
override DECODE: bool;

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
    let read = max(textureSampleLevel(picture, picture_sampler, in.uv, 0.0).rgb, vec3(0.0));
    if ENCODE {
        return vec4(select(1.055 * pow(read, vec3(1.0 / 2.4)) - 0.055, read * 12.92, read < vec3(0.0031308)), 1.0);
    }
    if DECODE {
        return vec4(select(pow((read + 0.055) / 1.055, vec3(2.4)), read / 12.92, read < vec3(0.04045)), 1.0);
    }
    return vec4(read, 1.0);
}
