#include "integrators/direct_light.h"

namespace pellucid {
namespace {

/// A light with the same integral of squared radiance, over more solid angle.
Emission widened(const Outline& light, Vec3 direction) {
    constexpr float most_growth = 32;
    constexpr float widest = 0.1F;  // A versine.
    const auto& [cone, irradiance] = light;
    const float growth = std::clamp(widest / cone.versine, 1.0F, most_growth);
    const bool is_seen = cone.versine > Widening::for_size_zero().below &&
                         cone.versine_to(direction) < growth * cone.versine;
    return {Rgb{is_seen ? irradiance / (cone.solid_angle() * std::sqrt(growth)) : 0}};
}

}  // namespace

inline Rgb DirectLight::uncounted(const Light& light, const Emission& emission, Vec3 from,
                                  const Counted& counted) const {
    if (is_black(emission.radiance) || counted.everything ||
        is_smaller(light, from, counted.below)) {
        return {};
    }
    const bool was_sampled = sampling_ && counted.density < infinity && !light.is_even();
    return emission.radiance * (was_sampled ? mis_weight(counted.density, emission.density) : 1);
}

void DirectLight::see(std::span<const Ray> rays, std::span<Look> looks) const {
    std::array<Emission, Bvh::packet_size> seen;
    for (const LightPointer& light : lights_) {
        light->emissions(rays, seen);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            if (looks[i].widens_lights && looks[i].counted.density == infinity &&
                rays[i].reach == infinity) {
                const std::optional<Outline> outline = light->outline(rays[i].origin);
                seen[i] = outline ? widened(*outline, rays[i].direction) : seen[i];
            }
            if (seen[i].distance >= looks[i].start) {
                looks[i].radiance += uncounted(*light, seen[i], rays[i].origin, looks[i].counted);
            }
        }
    }
}

void DirectLight::look_along(const Ray& ray, const Counted& counted, float share) const {
    for (const LightPointer& light : lights_) {
        const Emission emission = light->emission(ray);
        shadows_.add({ray.origin, ray.direction, emission.distance},
                     uncounted(*light, emission, ray.origin, counted) * share);
    }
}

void DirectLight::through_cone(const SurfacePoint& point, Vec3 air, const Cone& cone, float below,
                               float share, Sampler& sampler) const {
    for (const LightPointer& light : lights_) {
        if (is_smaller(*light, point.leave(air).origin, below)) {
            const LightSample sample = light->sample(point.position, sampler.draw2());
            if (cone.contains(sample.to_light) && dot(sample.to_light, air) > 0) {
                queue(point, sample, share / cone.solid_angle());
            }
        }
    }
}

Counted gather_at_face(const DirectLight& lights, const SurfacePoint& point, const Side& side,
                       const Interaction& interaction, bool transmitted, const Widening& widening,
                       Sampler& sampler) {
    const Vec3 air = transmitted ? -side.face_normal : side.face_normal;
    const float share = interaction.share(transmitted);
    Counted counted;
    if (widening.half_angle == 0) {
        counted.below = widening.below;
    } else if (interaction.spread(transmitted) < widening.half_angle) {
        counted.below = widening.below;
        if (share > 0 && lights.has_any_smaller(point.leave(air).origin, widening.below)) {
            const Cone cone =
                Cone::of_angle(interaction.direction(transmitted), widening.half_angle);
            lights.through_cone(point, air, cone, widening.below, share, sampler);
        }
    }
    if (!interaction.is_smooth()) {
        lights.sample(point, air, interaction, counted.below, sampler);
        counted.density = share > 0 ? interaction.density(interaction.direction()) : infinity;
    }
    return counted;
}

}  // namespace pellucid
