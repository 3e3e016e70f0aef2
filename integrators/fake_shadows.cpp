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

float FakeShadows::along(const Ray& ray) const {
    return mean(world_.transmittance(ray));
}

/// How far a light from below the face may shine through the body.
float FakeShadows::allowance(const LightSample& light) const {
    const Shape& shape = world_.geometry().shape(hit_.shape);
    const Corners p = shape.corners(hit_.triangle);
    const Corners n = shape.corner_normals(hit_.triangle);
    const float perimeter = length(p[1] - p[0]) + length(p[2] - p[1]) + length(p[0] - p[2]);
    const float turn = length(n[1] - n[0]) + length(n[2] - n[1]) + length(n[0] - n[2]);
    if (turn == 0) {
        return fake_.shadow_bias;
    }
    // Past the terminator of a ball, a light cuts a chord of twice the radius times its dip. A far
    // longer one belongs to some other part's shadow. Where a facet stands for a curved surface,
    // the light must also clear that, or the terminator would be jagged.
    const float dip = -dot(light.to_light, side_.face_normal);
    return perimeter + std::min(fake_.shadow_bias, 12 * dip * perimeter / turn);
}

std::optional<FakeShadows::Clear> FakeShadows::get_clear(const LightSample& light,
                                                         float allowance) const {
    const Ray ray = point_.leave(light.to_light, light.distance);
    if (dot(light.to_light, side_.face_normal) >= 0) {
        return Clear{ray, side_.face_normal};
    }
    const std::optional<Hit> way_out =
        world_.geometry().intersect({ray.origin, ray.direction, std::min(allowance, ray.reach)});
    if (!way_out || way_out->shape != hit_.shape) {
        return std::nullopt;
    }
    const SurfacePoint exit = world_.geometry().surface(*way_out);
    return Clear{exit.leave(light.to_light, light.distance - way_out->distance),
                 facing(exit.face_normal, light.to_light),
                 1 - smoothstep(0.5F, 1, way_out->distance / allowance)};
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
    const bool is_below = dot(light.to_light, side_.face_normal) < 0;
    const std::optional<Clear> clear = get_clear(light, is_below ? allowance(light) : 0);
    return clear ? any_tap(*clear, sampler) : 0;
}

float FakeShadows::behind(const LightSample& light, Sampler& sampler) const {
    // A sheet has no way out.
    const Clear straight{point_.leave(light.to_light, light.distance), -side_.face_normal};
    return any_tap(get_clear(light, infinity).value_or(straight), sampler);
}

float FakeShadows::filtered(const LightSample& light, Sampler& sampler) const {
    const std::optional<Clear> clear = get_clear(light, allowance(light));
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
