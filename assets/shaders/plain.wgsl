// The whole of quality `low`, and the sky and glows of every quality. A software renderer pays
// for each pixel, so all the lighting is worked out per vertex and a pixel costs at most one texture read.

#import bevy_pbr::mesh_functions::get_world_from_local
#import bevy_pbr::mesh_view_bindings::view

struct Shading {
    to_sun: vec4<f32>,
    sun: vec4<f32>,
    sky: vec4<f32>,
    ground: vec4<f32>,
    flame: vec4<f32>,
    lantern: vec4<f32>,
    // Colour, and density per metre.
    fog: vec4<f32>,
    tint: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> shading: Shading;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture_sampler: sampler;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) colour: vec4<f32>,
    // Open sky, share of the sun, firelight.
    @location(4) baked: vec3<f32>,
}

struct Lit {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec3<f32>,
#ifdef TEXTURED
    @location(1) uv: vec2<f32>,
#ifdef LIT
    // What the sun adds, and the share of it that arrives.
    @location(2) sun: vec4<f32>,
#endif
#endif
}

// Sharpening the blurred share of the sun gives a shadow an edge finer than the mesh.
fn sunlit(share: f32) -> f32 {
    return saturate(share * 5.0 - 2.0);
}

// Squaring stands in for sRGB, whose decoding would put a software renderer on its slow path.
fn linear(texel: vec4<f32>) -> vec3<f32> {
    return texel.rgb * texel.rgb;
}

@vertex
fn vertex(in: Vertex) -> Lit {
    let world_from_local = get_world_from_local(in.instance);
    let position = world_from_local * vec4(in.position, 1.0);
    let to_eye = view.world_position - position.xyz;
    let distance = length(to_eye);
    var out: Lit;
    out.position = view.clip_from_world * position;

    var colour = in.colour.rgb * shading.tint.rgb;
    var haze = vec3(0.0);
#ifdef FOGGED
    let fog = 1.0 - exp(-distance * shading.fog.w);
    colour *= 1.0 - fog;
#ifndef ADDED
    haze = shading.fog.rgb * fog;
#endif
#endif

#ifdef LIT
    let normal = normalize((world_from_local * vec4(in.normal, 0.0)).xyz);
    let eye = to_eye / distance;
    let lantern = shading.lantern.rgb * (0.3 + 0.7 * max(dot(normal, eye), 0.0)) / (1.0 + 0.09 * distance * distance);
    let around = mix(shading.ground.rgb, shading.sky.rgb, normal.y * 0.5 + 0.5);
    var light = around * in.baked.x + shading.flame.rgb * in.baked.z + lantern;
    var sun = shading.sun.rgb * max(dot(normal, shading.to_sun.xyz), 0.0);
#ifdef METAL
    // Metal reads its texture as a matcap, which has its own highlights.
    let mirrored = (view.view_from_world * vec4(reflect(-eye, normal), 0.0)).xyz;
    let matcap = mirrored.xy * vec2(0.49, -0.49) / max(length(mirrored + vec3(0.0, 0.0, 1.0)), 0.01) + 0.5;
    colour *= linear(textureSampleLevel(picture, picture_sampler, matcap, 0.0));
    light = light * 0.9 + 0.55 * sqrt(in.baked.x);
    sun *= 0.55;
#endif
#ifdef TEXTURED
    out.sun = vec4(colour * sun, in.baked.y);
#else
    light += sun * sunlit(in.baked.y);
#endif
    colour *= light;
#endif

    out.colour = colour + haze;
#ifdef TEXTURED
    out.uv = in.uv;
#endif
    return out;
}

@fragment
fn fragment(in: Lit) -> @location(0) vec4<f32> {
    var colour = in.colour;
#ifdef TEXTURED
#ifdef LIT
    colour += in.sun.rgb * sunlit(in.sun.w);
#endif
    colour *= linear(textureSample(picture, picture_sampler, in.uv));
#endif
#ifdef ADDED
    return vec4(colour, 0.0);
#else
    return vec4(colour, 1.0);
#endif
}
