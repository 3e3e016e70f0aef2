#pragma once

#include "materials/optics/fresnel.h"
#include "materials/optics/side.h"

namespace pellucid {

/// How a surface responds to light from one direction. Both are per steradian.
struct Response {
    float value = 0;    // The BSDF times the cosine.
    float density = 0;  // What multiple importance sampling takes the surface's own density to be.
};

/// Diffuse scattering, beneath a smooth face of relative index `eta` if that is not 1.
struct DiffuseLobe {
    struct Sample {
        Vec3 direction;
        float weight;
    };

    Side side;
    float eta = 1;

    [[nodiscard]] Sample sample(Vec2 u) const {
        return {side.sample_diffuse(u), 1 - fresnel(std::sqrt(1 - u.x), eta)};
    }

    [[nodiscard]] Response respond(Vec3 to_light) const {
        const auto density = [&](Vec3 v) { return dot(v, side.normal) / pi; };
        const auto value = [&](Vec3 v) {
            return density(v) * (1 - fresnel(dot(v, side.normal), eta));
        };
        return {side.folded(to_light, value), side.folded(to_light, density)};
    }
};

}  // namespace pellucid
