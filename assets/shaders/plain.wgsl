// The whole of quality `low`, and the sky and glows of every quality. A software renderer pays
// for each pixel, so all the lighting is worked out per vertex and a pixel costs at most one texture read.

override LIT: bool;
// The mesh holds centre lines, to be widened towards the camera.
override LINES: bool;
override METAL: bool;
override TEXTURED: bool;
override FOGGED: bool;
override ADDED: bool;
// The target takes display values in place of linear light.
override DISPLAY: bool;

// The display value of the dim wall that a glow is usually seen against.
const USUAL_BACKDROP: f32 = 0.3;

struct Scene {
    clip_from_world: mat4x4<f32>,
    view_from_world: mat4x4<f32>,
    // The camera's place, and the height of a pixel one metre from it.
    eye: vec4<f32>,
    to_sun: vec4<f32>,
    sun: vec4<f32>,
    sky: vec4<f32>,
    ground: vec4<f32>,
    flame: vec4<f32>,
    lantern: vec4<f32>,
    // Colour, and density per metre.
    fog: vec4<f32>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) colour: vec3<f32>,
    // Open sky, share of the sun, firelight.
    @location(4) baked: vec3<f32>,
    // The rows of the part's transform.
    @location(5) world_x: vec4<f32>,
    @location(6) world_y: vec4<f32>,
    @location(7) world_z: vec4<f32>,
    @location(8) brightness: f32,
}

struct Shaded {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec3<f32>,
    @location(1) uv: vec2<f32>,
    // What the sun adds, and the share of it that arrives. For a line: the offset from its middle and
    // its half width, in metres, then -1 and 1 at its two ends, and its strength.
    @location(2) sun: vec4<f32>,
}

// Sharpening the blurred share of the sun gives a shadow an edge finer than the mesh.
fn sharpened(share: f32) -> f32 {
    return share * 5.0 - 2.0;
}

// What a polished ball would mirror at this point of its disc: a bright sky, a dark horizon, a warm floor and one lamp.
fn matcap(point: vec2<f32>) -> f32 {
    let up = point.y - 0.35 * point.x;
    let sky = 0.42 + 0.45 * smoothstep(-0.35, 0.45, up);
    let horizon = 0.4 + 0.6 * smoothstep(0.0, 0.3, abs(up + 0.5));
    let lamp = 1.0 - smoothstep(0.05, 0.36, distance(point, vec2(-0.33, 0.45)));
    let rim = 1.0 - 0.35 * smoothstep(0.7, 1.0, length(point));
    return min(sky * horizon * rim * 0.85 + 0.5 * lamp, 1.0);
}

fn encoded(light: vec3<f32>) -> vec3<f32> {
    if !DISPLAY {
        return light;
    }
    let root = sqrt(max(light, vec3(0.0)));
    return root * (1.14 - 0.14 * min(root, vec3(1.0)));
}

@vertex
fn vertex(in: Vertex) -> Shaded {
    let world_from_local = mat3x4(in.world_x, in.world_y, in.world_z);
    var position = vec4(in.position, 1.0) * world_from_local;
    let to_eye = scene.eye.xyz - position;
    let distance = length(to_eye);
    var normal = normalize(vec4(in.normal, 0.0) * world_from_local);
    var cover = vec4(0.0);
    if LINES {
        let along = normal;
        let across = normalize(cross(along, to_eye)) * sign(in.uv.x);
        let aside = normalize(cross(in.normal, vec3(0.27, 0.53, 0.8)));
        let radius = abs(in.uv.x) * length(vec4(aside, 0.0) * world_from_local);
        let pixel = scene.eye.w * max(-(scene.view_from_world * vec4(position, 1.0)).z, 0.01);
        // A line under a pixel wide is drawn one pixel wide, and fainter.
        let half = max(radius, 0.5 * pixel);
        let facing = normalize(to_eye - along * dot(along, to_eye));
        position += across * (half + 0.5 * pixel) + along * in.uv.y * 0.5 * pixel + facing * radius;
        normal = normalize(facing + 0.35 * across);
        cover = vec4((half + 0.5 * pixel) * sign(in.uv.x), half, in.uv.y, radius / half);
    }
    var colour = in.colour * in.brightness;
    var haze = vec3(0.0);
    var sun = vec3(0.0);
    if FOGGED {
        let clear = exp(-distance * scene.fog.w);
        colour *= clear;
        haze = select(scene.fog.rgb * (1.0 - clear), vec3(0.0), ADDED);
    }
    if LIT {
        let eye = to_eye / distance;
        let lantern = scene.lantern.rgb * (0.3 + 0.7 * max(dot(normal, eye), 0.0)) / (1.0 + 0.09 * distance * distance);
        let around = mix(scene.ground.rgb, scene.sky.rgb, normal.y * 0.5 + 0.5);
        var light = around * in.baked.x + scene.flame.rgb * in.baked.z + lantern;
        sun = scene.sun.rgb * max(dot(normal, scene.to_sun.xyz), 0.0);
        if METAL {
            let mirrored = (scene.view_from_world * vec4(reflect(-eye, normal), 0.0)).xyz;
            colour *= matcap(mirrored.xy * 0.98 / max(length(mirrored + vec3(0.0, 0.0, 1.0)), 0.01));
            light = light * 0.9 + 0.55 * sqrt(in.baked.x);
            sun *= 0.55;
        }
        if !TEXTURED {
            light += sun * saturate(sharpened(in.baked.y));
        }
        sun *= colour;
        colour *= light;
    }
    let shade = encoded(colour + haze);
    var out = Shaded(scene.clip_from_world * vec4(position, 1.0), shade, in.uv, cover);
    if LIT && TEXTURED {
        out.sun = vec4(encoded(colour + haze + sun) - shade, sharpened(in.baked.y));
    }
    return out;
}

// Textures hold display values. Squaring stands in for sRGB, whose decoding is slow on a software renderer.
fn texel(uv: vec2<f32>) -> vec3<f32> {
    let read = textureSample(picture, picture_sampler, uv).rgb;
    return select(read * read, read, DISPLAY);
}

@fragment
fn coloured(in: Shaded) -> @location(0) vec4<f32> {
    return vec4(in.colour, 1.0);
}

@fragment
fn lined(in: Shaded) -> @location(0) vec4<f32> {
    let pixel = length(vec2(dpdx(in.sun.x), dpdy(in.sun.x)));
    let sides = saturate((in.sun.y - abs(in.sun.x)) / pixel + 0.5);
    let ends = saturate((1.0 - abs(in.sun.z)) / max(fwidth(in.sun.z), 1e-4));
    return vec4(in.colour, sides * ends * in.sun.w);
}

@fragment
fn pictured(in: Shaded) -> @location(0) vec4<f32> {
    let colour = in.colour * texel(in.uv);
    if ADDED && FOGGED && !DISPLAY {
        // Glows are designed to be added in display values, which are about the square roots of
        // light. Over a backdrop b, a glow g then adds the light (b + g)² - b² = g² + 2bg.
        return vec4(colour + 2.0 * USUAL_BACKDROP * sqrt(colour), 1.0);
    }
    return vec4(colour, 1.0);
}

@fragment
fn sunlit(in: Shaded) -> @location(0) vec4<f32> {
    return vec4((in.colour + in.sun.rgb * saturate(in.sun.w)) * texel(in.uv), 1.0);
}
