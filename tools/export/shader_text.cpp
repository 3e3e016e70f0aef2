#include "tools/export/shader_text.h"

namespace pellucid::shader_text {

const std::string_view coat = R"(
// The share of the light under the surface that gets out to the viewer. The highlight is yours.
float pellucid_coat(float n_dot_v) {
    float place = sqrt(clamp(n_dot_v, 0.0, 1.0)) * float(PELLUCID_COAT_COUNT - 1);
    int before = min(int(place), PELLUCID_COAT_COUNT - 2);
    return mix(PELLUCID_COAT[before], PELLUCID_COAT[before + 1], place - float(before));
}
)";

const std::string_view no_transmittance = R"(
// This material has no term for light that comes through from behind.
vec3 pellucid_transmitted(float n_dot_l, float thickness) { return vec3(0.0, 0.0, 0.0); }
)";

const std::string_view jimenez_transmittance = R"(
// Light from behind, after Jimenez et al. (2010), per unit of irradiance and without the albedo.
// The thickness is in mm. Each Gaussian is three weights and a variance in mm^2.
vec3 pellucid_transmitted(float n_dot_l, float thickness) {
    float depth = thickness * PELLUCID_THICKNESS_SCALE;
    vec3 share = vec3(0.0, 0.0, 0.0);
    for (int i = 0; i < PELLUCID_GAUSSIANS_COUNT; ++i) {
        share += PELLUCID_GAUSSIANS[i].rgb * exp(-depth * depth / PELLUCID_GAUSSIANS[i].a);
    }
    float facing = clamp(PELLUCID_PAST_TERMINATOR - n_dot_l, 0.0, 1.0);
    return PELLUCID_TRANSMITTANCE_TINT * share * facing / PELLUCID_PI;
}
)";

const std::string_view burley_transmittance = R"(
// Light from behind, after Golubev (2018), per unit of irradiance and without the albedo. The
// thickness is in mm.
vec3 pellucid_transmitted(float n_dot_l, float thickness) {
    vec3 tail = exp(-thickness * PELLUCID_THICKNESS_SCALE / (3.0 * PELLUCID_TRANSMITTANCE_D));
    vec3 share = (tail * tail * tail + 3.0 * tail) / 4.0;
    float facing = clamp(PELLUCID_PAST_TERMINATOR - n_dot_l, 0.0, 1.0);
    return PELLUCID_TRANSMITTANCE_TINT * share * facing / PELLUCID_PI;
}
)";

const std::string_view wrap = R"(
// Wrap lighting, after Green (2004). It takes the place of max(N.L, 0) / pi.
vec3 pellucid_wrap(float n_dot_l) {
    float wrapped = (n_dot_l + PELLUCID_WRAP) / (1.0 + PELLUCID_WRAP);
    float in_band = smoothstep(0.0, PELLUCID_BAND, wrapped) *
                    (1.0 - smoothstep(PELLUCID_BAND, 2.0 * PELLUCID_BAND, wrapped));
    return PELLUCID_GAIN * (max(wrapped, 0.0) + PELLUCID_TINT * in_band) / PELLUCID_PI;
}
)";

const std::string_view preintegrated = R"(
// Pre-integrated shading, after Penner and Borshukov (2011). Filter its textures bilinearly, with
// no mip levels, and put a file's first row at v = 0. Define PELLUCID_FLIP_TABLES if your importer
// puts it at v = 1. The first and last texels' centres stand for 0 and 1.
vec2 pellucid_centres(float across, float ratio) {
    vec2 place = vec2(across, sqrt(ratio / (1.0 + ratio)));
#ifdef PELLUCID_FLIP_TABLES
    place.y = 1.0 - place.y;
#endif
    return (place * (PELLUCID_TABLE_SIZE - 1.0) + 0.5) / PELLUCID_TABLE_SIZE;
}

// Takes the place of max(N.L, 0) / pi. Curvature is in 1/mm. Each channel has its own cosine: that
// of the sharp normal, blended by PELLUCID_NORMAL_BLEND with one from the mip level whose texels are
// PELLUCID_NORMAL_BLUR mm wide. falloff.exr holds what is added to the clamped cosine.
vec3 pellucid_preintegrated(highp sampler2D table, vec3 n_dot_l, float curvature) {
    float ratio = curvature * PELLUCID_CURVATURE_SCALE * PELLUCID_TABLE_WIDTH;
    vec3 across = 0.5 + 0.5 * sign(n_dot_l) * sqrt(min(abs(n_dot_l), 1.0));
    vec3 gained = vec3(pellucid_look_up(table, pellucid_centres(across.r, ratio)).r,
                       pellucid_look_up(table, pellucid_centres(across.g, ratio)).g,
                       pellucid_look_up(table, pellucid_centres(across.b, ratio)).b);
    return max(max(n_dot_l, 0.0) + gained, 0.0) / PELLUCID_PI;
}
)";

const std::string_view penumbra = R"(
// Takes the place of a shadow that was filtered over a disc `width` mm across, using penumbra.exr.
// The cosine is that of the mesh's own normal.
vec3 pellucid_penumbra(highp sampler2D table, float shadow, float width, float n_dot_l) {
    if (width <= 0.0 || shadow <= 0.0 || shadow >= 1.0) {
        return vec3(shadow, shadow, shadow);
    }
    float ratio = PELLUCID_TABLE_WIDTH * max(n_dot_l, 0.25) / width;
    return pellucid_look_up(table, pellucid_centres(shadow, ratio));
}
)";

const std::string_view screen_light = R"(
// A blur on the screen takes two buffers. `light` has the diffuse light times pellucid_before_blur in
// RGB, and in A the share of the pixel that the material covers; RGB is multiplied by A. `depth` has
// mm along the camera's axis in R. Multiply what comes out by pellucid_after_blur.
vec3 pellucid_before_blur(vec3 albedo) { return exp(log(max(albedo, 1e-9)) * PELLUCID_ALBEDO_SPLIT); }
vec3 pellucid_after_blur(vec3 albedo, float n_dot_v) {
    return albedo / pellucid_before_blur(albedo) * pellucid_coat(n_dot_v);
}
)";

const std::string_view separable = R"(
// One of the two passes of Jimenez et al. (2015): first along (1, 0), and then along (0, 1). Each
// tap is three weights and an offset in mm. `pixels_per_mm` is at this pixel's depth.
vec4 pellucid_separable(highp sampler2D light, highp sampler2D depth, ivec2 size, ivec2 pixel,
                        ivec2 axis, float pixels_per_mm) {
    vec4 own = pellucid_texel(light, pixel);
    if (own.a <= 0.0) {
        return vec4(0.0, 0.0, 0.0, 0.0);
    }
    float own_depth = pellucid_texel(depth, pixel).r;
    vec3 total = vec3(0.0, 0.0, 0.0);
    vec3 covered = total;
    for (int i = 0; i < PELLUCID_TAPS_COUNT; ++i) {
        float offset = PELLUCID_TAPS[i].a * pixels_per_mm;
        for (int side = 0; side < 2; ++side) {
            float steps = floor(offset) + float(side);
            ivec2 at = clamp(pixel + axis * int(steps), ivec2(0, 0), size - 1);
            vec4 tap = pellucid_texel(light, at);
            // A tap at another depth, or off the material, falls back on the pixel's own light.
            float gap = tap.a > 0.0 ? abs(pellucid_texel(depth, at).r - own_depth) : 1e9;
            tap = mix(tap, own / own.a, min(gap * PELLUCID_PER_DEPTH_LIMIT, 1.0));
            vec3 weight = PELLUCID_TAPS[i].rgb * (1.0 - abs(offset - steps));
            total += weight * tap.rgb;
            covered += weight * tap.a;
        }
    }
    return vec4(total / max(covered, 1e-20) * own.a, own.a);
}
)";

const std::string_view screen_burley = R"(
// Golubev's disc (2018). Each entry is an offset and a radius in mm, and a relative area. `angle`
// turns the disc: vary it by pixel and by frame. `pixels_per_mm` is at this pixel's depth.
vec4 pellucid_screen_burley(highp sampler2D light, highp sampler2D depth, ivec2 size, ivec2 pixel,
                            float angle, float pixels_per_mm) {
    vec4 own = pellucid_texel(light, pixel);
    if (own.a <= 0.0) {
        return vec4(0.0, 0.0, 0.0, 0.0);
    }
    float own_depth = pellucid_texel(depth, pixel).r;
    vec2 axis = vec2(cos(angle), sin(angle)) * pixels_per_mm;
    // A channel that no entry reaches keeps its own light.
    vec3 total = own.rgb * 1e-20;
    vec3 covered = own.aaa * 1e-20;
    for (int i = 0; i < PELLUCID_DISC_COUNT; ++i) {
        vec4 entry = PELLUCID_DISC[i];
        vec2 offset = entry.x * axis + entry.y * vec2(-axis.y, axis.x);
        ivec2 at = clamp(pixel + ivec2(floor(offset + 0.5)), ivec2(0, 0), size - 1);
        vec4 tap = pellucid_texel(light, at);
        if (tap.a > 0.0) {
            float apart = length(vec2(entry.z, pellucid_texel(depth, at).r - own_depth));
            vec3 tail = exp(-apart / (3.0 * PELLUCID_D));
            vec3 weight = (tail * tail * tail + tail) * entry.w / apart;
            total += weight * tap.rgb;
            covered += weight * tap.a;
        }
    }
    return vec4(total / covered * own.a, own.a);
}
)";

const std::string_view lighting_inputs = R"(
// A deferred pass for one distant light.
uniform highp sampler2D normals;  // The unit normal, and in A the curvature in 1/mm.
uniform highp sampler2D colors;   // The albedo, and in A the share of the pixel that is covered.
uniform highp sampler2D shadows;  // The shadow; the same without the body's own; thickness in mm.
uniform vec3 to_light;
uniform vec3 to_viewer;
uniform vec3 irradiance;

vec3 pellucid_from_behind(ivec2 pixel) {
    vec3 shadow = pellucid_texel(shadows, pixel).rgb;
    return pellucid_transmitted(dot(pellucid_texel(normals, pixel).xyz, to_light), shadow.b) * shadow.g;
}
)";

const std::string_view wrap_pass = R"(
vec4 pellucid_pixel(ivec2 pixel) {
    vec3 normal = pellucid_texel(normals, pixel).xyz;
    vec4 color = pellucid_texel(colors, pixel);
    vec3 lit = pellucid_wrap(dot(normal, to_light)) * pellucid_texel(shadows, pixel).r +
               pellucid_from_behind(pixel);
    return vec4(color.rgb * irradiance * lit * pellucid_coat(dot(normal, to_viewer)), 1.0) * color.a;
}
)";

const std::string_view preintegrated_pass = R"(
uniform highp sampler2D falloff_table;
#ifdef PELLUCID_HAS_PENUMBRA
uniform highp sampler2D penumbra_table;
uniform float shadow_width;  // mm
#endif

vec4 pellucid_pixel(ivec2 pixel) {
    vec4 normal = pellucid_texel(normals, pixel);
    vec4 color = pellucid_texel(colors, pixel);
    float cosine = dot(normal.xyz, to_light);
    vec3 shadow = pellucid_texel(shadows, pixel).rrr;
#ifdef PELLUCID_HAS_PENUMBRA
    shadow = pellucid_penumbra(penumbra_table, shadow.r, shadow_width, cosine);
#endif
    vec3 lit = pellucid_preintegrated(falloff_table, vec3(cosine, cosine, cosine), normal.a) * shadow +
               pellucid_from_behind(pixel);
    return vec4(color.rgb * irradiance * lit * pellucid_coat(dot(normal.xyz, to_viewer)), 1.0) * color.a;
}
)";

const std::string_view screen_light_pass = R"(
vec4 pellucid_pixel(ivec2 pixel) {
    vec4 color = pellucid_texel(colors, pixel);
    float cosine = max(dot(pellucid_texel(normals, pixel).xyz, to_light), 0.0);
    vec3 lit = cosine / PELLUCID_PI * pellucid_texel(shadows, pixel).r + pellucid_from_behind(pixel);
    return vec4(pellucid_before_blur(color.rgb) * irradiance * lit, 1.0) * color.a;
}
)";

const std::string_view screen_inputs = R"(
// A pass that blurs the light.
uniform highp sampler2D light_buffer;
uniform highp sampler2D depth_buffer;
uniform ivec2 buffer_size;
// The view is x + y * depth mm high: (height, 0) if orthographic, or else (0, 2 tan(fov / 2)).
uniform vec2 view_height;

float pellucid_pixels_per_mm(ivec2 pixel) {
    float height = view_height.x + view_height.y * pellucid_texel(depth_buffer, pixel).r;
    return float(buffer_size.y) / max(height, 1e-9);
}
)";

const std::string_view separable_pass = R"(
uniform ivec2 blur_axis;

vec4 pellucid_pixel(ivec2 pixel) {
    return pellucid_separable(light_buffer, depth_buffer, buffer_size, pixel, blur_axis,
                              pellucid_pixels_per_mm(pixel));
}
)";

const std::string_view screen_burley_pass = R"(
uniform float frame_angle;  // Radians.

vec4 pellucid_pixel(ivec2 pixel) {
    float angle = frame_angle + dot(vec2(pixel), vec2(4.743, 3.5804));
    return pellucid_screen_burley(light_buffer, depth_buffer, buffer_size, pixel, angle,
                                  pellucid_pixels_per_mm(pixel));
}
)";

const std::string_view composite_pass = R"(
// The pass after the blur.
uniform highp sampler2D light_buffer;
uniform highp sampler2D normals;
uniform highp sampler2D colors;
uniform vec3 to_viewer;

vec4 pellucid_pixel(ivec2 pixel) {
    float n_dot_v = dot(pellucid_texel(normals, pixel).xyz, to_viewer);
    return pellucid_texel(light_buffer, pixel) *
           vec4(pellucid_after_blur(pellucid_texel(colors, pixel).rgb, n_dot_v), 1.0);
}
)";

}  // namespace pellucid::shader_text
