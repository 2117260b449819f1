// egui's triangles. Their colours are display values, premultiplied by alpha.

// The window takes display values, and does not encode them itself.
override DISPLAY: bool;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@vertex
fn vertex(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Corner {
    let light = select(pow((colour.rgb + 0.055) / 1.055, vec3(2.4)), colour.rgb / 12.92, colour.rgb < vec3(0.04045));
    return Corner(vec4(position, 0.0, 1.0), vec4(select(light, colour.rgb, DISPLAY), colour.a), uv);
}

@fragment
fn fill(in: Corner) -> @location(0) vec4<f32> {
    return in.colour;
}

// The texture is read as linear light. Two roots mixed come within 2% of its display value, far more cheaply than a power.
@fragment
fn textured(in: Corner) -> @location(0) vec4<f32> {
    let texel = textureSampleLevel(picture, picture_sampler, in.uv, 0.0);
    let root = sqrt(texel.rgb);
    return in.colour * vec4(select(texel.rgb, root * (1.14 - 0.14 * root), DISPLAY), texel.a);
}
