#include "integrators/light_guess.h"

namespace pellucid {
namespace {

/// A walk strays to faces that are turned by about the angle with this sine.
constexpr float straying = 0.2F;
/// The far side is seldom parallel to the near one.
constexpr float far_straying = 0.5F;

float irradiance_on(const Outline& light, Vec3 normal, float leeway) {
    return light.irradiance *
           std::max(dot(normal, light.cone.axis) + leeway + light.cone.versine, 0.0F) /
           (1 + leeway + light.cone.versine);
}

}  // namespace

LightGuess::LightGuess(std::span<const LightPointer> lights) {
    for (const LightPointer& light : lights) {
        if (light->position()) {
            near_.push_back(light.get());
        } else if (const std::optional<Outline> outline = light->outline({})) {
            distant_.push_back(*outline);
        } else {
            ambient_ += pi * mean(light->ambient().value_or(Rgb{}));
        }
    }
}

template <class Visit>
void LightGuess::for_outlines(Vec3 point, Visit visit) const {
    std::ranges::for_each(distant_, visit);
    for (const Light* light : near_) {
        visit(*light->outline(point));
    }
}

Guidance LightGuess::guidance(Vec3 point, Vec3 outward, float thickness) const {
    float behind = ambient_;
    float beyond = ambient_;
    for_outlines(point, [&](const Outline& light) {
        behind += irradiance_on(light, outward, straying);
        beyond += irradiance_on(light, -outward, far_straying);
    });
    const float both = behind + beyond;
    return both > 0 && both < infinity ? Guidance{outward, thickness, behind / both, beyond / both}
                                       : Guidance{outward, thickness};
}

bool LightGuess::is_near_outline(Vec3 point, Vec3 direction) const {
    bool is_near = false;
    for_outlines(point, [&](const Outline& light) {
        is_near = is_near || light.cone.versine_to(direction) < 2 * light.cone.versine;
    });
    return is_near;
}

LightBeams LightGuess::beams(Vec3 point, const std::optional<Vec3>& outward, float ior) const {
    LightBeams beams{};
    LightBeam& first = beams[0];
    LightBeam& second = beams[1];
    for_outlines(point, [&](const Outline& light) {
        const Vec3 axis = light.cone.axis;
        const bool is_lit = outward && dot(*outward, axis) > 0;
        const LightBeam beam{
            is_lit ? -refract(axis, *outward, ior) : axis,
            std::max(outward ? irradiance_on(light, *outward, straying) : light.irradiance,
                     0.05F * light.irradiance)};
        second = beam.share > second.share ? beam : second;
        if (second.share > first.share) {
            std::swap(first, second);
        }
    });
    const float both = first.share + second.share;
    second.share = both > 0 && both < infinity ? second.share / both : 0;
    first.share = 1 - second.share;
    return beams;
}

}  // namespace pellucid
