// The whole of quality `low`, and the sky and glows of every quality. A software renderer pays
// for each pixel, so all the lighting is worked out per vertex and a pixel costs one texture read.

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
    // Each 0 or 1: takes light, is metal, is fogged, hides what is behind it.
    switches: vec4<f32>,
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
    @location(0) uv_and_share_and_fog: vec4<f32>,
    @location(1) in_shade: vec3<f32>,
    @location(2) from_sun: vec3<f32>,
}

@vertex
fn vertex(in: Vertex) -> Lit {
    let world_from_local = get_world_from_local(in.instance);
    let position = world_from_local * vec4(in.position, 1.0);
    let normal = normalize((world_from_local * vec4(in.normal, 0.0)).xyz);
    let to_eye = view.world_position - position.xyz;
    let distance = length(to_eye);
    let eye = to_eye / distance;

    let lantern = shading.lantern.rgb * (0.3 + 0.7 * max(dot(normal, eye), 0.0)) / (1.0 + 0.09 * distance * distance);
    let around = mix(shading.ground.rgb, shading.sky.rgb, normal.y * 0.5 + 0.5);
    var shade = around * in.baked.x + shading.flame.rgb * in.baked.z + lantern;
    var sun = shading.sun.rgb * max(dot(normal, shading.to_sun.xyz), 0.0);

    // Metal reads its texture as a matcap, which has its own highlights.
    let metal = shading.switches.y;
    let mirrored = (view.view_from_world * vec4(reflect(-eye, normal), 0.0)).xyz;
    let matcap = mirrored.xy * vec2(0.49, -0.49) / max(length(mirrored + vec3(0.0, 0.0, 1.0)), 0.01) + 0.5;
    shade = mix(shade, shade * 0.9 + 0.55 * sqrt(in.baked.x), metal);
    sun *= 1.0 - 0.45 * metal;

    let fog = shading.switches.z * (1.0 - exp(-distance * shading.fog.w));
    let colour = in.colour.rgb * shading.tint.rgb * (1.0 - fog);
    var out: Lit;
    out.position = view.clip_from_world * position;
    out.uv_and_share_and_fog = vec4(mix(in.uv, matcap, metal), in.baked.y, fog * shading.switches.w);
    out.in_shade = colour * mix(vec3(1.0), shade, shading.switches.x);
    out.from_sun = colour * sun * shading.switches.x;
    return out;
}

@fragment
fn fragment(in: Lit) -> @location(0) vec4<f32> {
    // Sharpening the blurred share of the sun gives a shadow an edge finer than the mesh.
    let sunlit = saturate(in.uv_and_share_and_fog.z * 5.0 - 2.0);
    let texel = textureSample(picture, picture_sampler, in.uv_and_share_and_fog.xy).rgb;
    // Squaring stands in for sRGB, whose decoding would put a software renderer on its slow path.
    let colour = texel * texel * (in.in_shade + in.from_sun * sunlit) + shading.fog.rgb * in.uv_and_share_and_fog.w;
    return vec4(colour, shading.switches.w);
}
