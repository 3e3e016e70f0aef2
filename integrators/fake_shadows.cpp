#include "integrators/fake_shadows.h"

#include "materials/shading/context.h"

namespace pellucid {

FakeShadows::FakeShadows(const World& world, const Hit& hit, const SurfacePoint& point,
                         const Side& side)
    : world_(world),
      fake_(std::get<Faked>(world.material_of(hit.shape).interior)),
      hit_(hit),
      point_(point),
      side_(side) {}

float FakeShadows::along(const Ray& ray) const { return mean(world_.transmittance(ray)); }

/// The perimeter of a facet that stands for a curved surface, and otherwise 0. A grazing light must
/// clear that much of its body, or the terminator would be jagged.
float FakeShadows::facet_size() const {
    const Shape& shape = world_.geometry().shape(hit_.shape);
    const Corners p = shape.corners(hit_.triangle);
    const Corners n = shape.corner_normals(hit_.triangle);
    return n[0] == n[1] && n[0] == n[2]
               ? 0
               : length(p[1] - p[0]) + length(p[2] - p[1]) + length(p[0] - p[2]);
}

/// For a ray that is in the body from `start` on.
std::optional<FakeShadows::Clear> FakeShadows::pass_through(const Ray& ray, float start,
                                                            float allowance) const {
    const std::optional<Hit> way_out = world_.geometry().intersect(
        {ray.origin, ray.direction, std::min(allowance, ray.reach)}, start);
    if (!way_out || way_out->shape != hit_.shape) {
        return std::nullopt;
    }
    const SurfacePoint exit = world_.geometry().surface(*way_out);
    return Clear{exit.leave(ray.direction, ray.reach - way_out->distance),
                 facing(exit.face_normal, ray.direction),
                 1 - smoothstep(0.5F, 1, way_out->distance / allowance)};
}

std::optional<FakeShadows::Clear> FakeShadows::get_clear(const LightSample& light) const {
    const Ray ray = point_.leave(light.to_light, light.distance);
    const float cosine = dot(light.to_light, side_.face_normal);
    const auto allowance = [&](float facet) { return std::max(fake_.shadow_bias, 2 * facet); };
    if (cosine < 0) {
        return pass_through(ray, 0, allowance(facet_size()));
    }
    // A fake that lights past the terminator would show each facet that happens to face a grazing
    // light as a dark patch, shadowed by the next one. So that one is let off too.
    constexpr float grazing = 0.4F;
    const float facet = fake_.shadow_bias > 0 && cosine < grazing ? facet_size() : 0;
    const std::optional<Hit> way_in =
        facet > 0
            ? world_.geometry().intersect({ray.origin, ray.direction, std::min(facet, ray.reach)})
            : std::nullopt;
    if (!way_in || way_in->shape != hit_.shape) {
        return Clear{ray, side_.face_normal};
    }
    std::optional<Clear> clear = pass_through(ray, just_past(*way_in), allowance(facet));
    if (clear) {
        const Vec3 smooth =
            facing(blended_normal(world_.geometry().shape(hit_.shape), hit_), side_.face_normal);
        clear->share *= (1 - smoothstep(0.25F, 1, way_in->distance / facet)) *
                        (1 - smoothstep(0, grazing * 0.75F, dot(smooth, light.to_light)));
    }
    return clear;
}

/// `on_disc` lies across the light, in radii of the filter.
float FakeShadows::tap(const Clear& clear, Vec3 on_disc) const {
    // The tap slides along the light onto the surface's plane, so that the plane does not shadow
    // itself. Under a grazing light that would be too far, and it is lifted the rest of the way.
    const auto& [centre, normal, share] = clear;
    const Vec3 offset = Frame(centre.direction).to_world(on_disc) * (fake_.shadow_width / 2);
    const float height = dot(offset, normal);
    const float cosine = dot(centre.direction, normal);
    const float slide = -height / std::max(cosine, 0.2F);
    const float lift = std::max(-(height + slide * cosine), 0.0F) + fake_.shadow_width * 1e-5F;
    Ray ray{centre.origin + offset + centre.direction * slide + normal * lift, centre.direction,
            centre.reach - slide};
    if (along(ray) == 1) {
        return 1;
    }
    // In a hollow, the plane dips under the surface. The map's bias lets that tap out.
    const std::optional<Hit> way_out = world_.geometry().intersect(
        {ray.origin, ray.direction, std::min(fake_.shadow_width + fake_.shadow_bias, ray.reach)});
    if (!way_out || way_out->shape != hit_.shape || way_out->from_outside == hit_.from_outside) {
        return 0;
    }
    return along(
        world_.geometry().surface(*way_out).leave(ray.direction, ray.reach - way_out->distance));
}

float FakeShadows::any_tap(const Clear& clear, Sampler& sampler) const {
    return clear.share * (fake_.shadow_width > 0 ? tap(clear, sample_unit_disc(sampler.draw2()))
                                                 : along(clear.ray));
}

float FakeShadows::sampled(const LightSample& light, Sampler& sampler) const {
    const std::optional<Clear> clear = get_clear(light);
    return clear ? any_tap(*clear, sampler) : 0;
}

float FakeShadows::behind(const LightSample& light, Sampler& sampler) const {
    // A sheet has no way out.
    const Clear straight{point_.leave(light.to_light, light.distance), -side_.face_normal};
    return dot(light.to_light, side_.face_normal) < 0
               ? any_tap(pass_through(straight.ray, 0, infinity).value_or(straight), sampler)
               : sampled(light, sampler);
}

float FakeShadows::filtered(const LightSample& light, Sampler& sampler) const {
    const std::optional<Clear> clear = get_clear(light);
    if (!clear) {
        return 0;
    }
    // No straight edge can cross the disc without parting the corners of a square around it.
    const float turn = sampler.draw1();
    float total = 0;
    for (int corner = 0; corner < 4; ++corner) {
        total += tap(*clear, around_z(std::numbers::sqrt2_v<float>, turn + 0.25F * corner, 0));
    }
    if (total == 0 || total == 4) {
        return clear->share * total / 4;
    }
    constexpr int taps = 32;
    const float jitter = sampler.draw1();
    total = 0;
    for (int i = 0; i < taps; ++i) {
        const auto index = static_cast<float>(i);
        total +=
            tap(*clear, sample_unit_disc({(index + jitter) / taps, turn + index * golden_turn}));
    }
    return clear->share * total / taps;
}

}  // namespace pellucid
