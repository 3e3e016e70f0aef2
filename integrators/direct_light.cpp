#include "integrators/direct_light.h"

namespace pellucid {

Rgb DirectLight::seen_along(const Ray& ray, const Counted& counted) const {
    Rgb total;
    if (counted.everything) {
        return total;
    }
    for (const LightPointer& light : lights_) {
        const Emission emission = light->emission(ray);
        if (!is_black(emission.radiance) && !is_smaller(*light, ray.origin, counted.below)) {
            const bool was_sampled = sampling_ && counted.density < infinity && !light->is_even();
            total += emission.radiance *
                     (was_sampled ? mis_weight(counted.density, emission.density) : 1);
        }
    }
    return total;
}

Rgb DirectLight::seen_beyond(float start, const Ray& ray, const Counted& counted) const {
    const Rgb all = seen_along(ray, counted);
    return start > 0 ? max(all - seen_along({ray.origin, ray.direction, start}, counted), 0) : all;
}

Rgb DirectLight::seen_past_surfaces(const Ray& ray, const Counted& counted) const {
    Rgb total;
    Rgb passed{1.0F};
    for (float start = 0; !is_black(passed);) {
        const std::optional<Hit> hit = world_.first_hit(ray, {}, start);
        total += passed * seen_beyond(start,
                                      {ray.origin, ray.direction, hit ? hit->distance : ray.reach},
                                      counted);
        if (!hit) {
            break;
        }
        passed *= world_.transmittance(*hit, ray.direction);
        start = just_past(*hit);
    }
    return total;
}

Rgb DirectLight::through_cone(const SurfacePoint& point, Vec3 air, const Cone& cone, float below,
                              Sampler& sampler) const {
    Rgb total;
    for (const LightPointer& light : lights_) {
        if (is_smaller(*light, point.leave(air).origin, below)) {
            const LightSample sample = light->sample(point.position, sampler.draw2());
            if (cone.contains(sample.to_light) && dot(sample.to_light, air) > 0) {
                total += sample.irradiance * transmittance(point, sample) / cone.solid_angle();
            }
        }
    }
    return total;
}

Gathered gather_at_face(const DirectLight& lights, const SurfacePoint& point, const Side& side,
                        const Interaction& interaction, bool transmitted, const Widening& widening,
                        Sampler& sampler) {
    const Vec3 air = transmitted ? -side.face_normal : side.face_normal;
    const float share = interaction.share(transmitted);
    Gathered gathered;
    if (widening.half_angle == 0) {
        gathered.counted.below = widening.below;
    } else if (interaction.spread(transmitted) < widening.half_angle) {
        gathered.counted.below = widening.below;
        if (share > 0) {
            const Cone cone =
                Cone::of_angle(interaction.direction(transmitted), widening.half_angle);
            gathered.light = lights.through_cone(point, air, cone, widening.below, sampler) * share;
        }
    }
    if (!interaction.is_smooth()) {
        gathered.light += lights.sample(point, air, interaction, gathered.counted.below, sampler);
        gathered.counted.density =
            share > 0 ? interaction.density(interaction.direction()) : infinity;
    }
    return gathered;
}

}  // namespace pellucid
