#pragma once

#include "integrators/world.h"
#include "materials/frost.h"

namespace pellucid {

/// A point of a surface where ice lies between it and the air.
struct FrostedFace {
    IceLayer ice;
    SurfacePoint point;
    Side outside;             // The air's side.
    Enclosure body;           // What lies beneath the ice, unless that is opaque.
    Boundary floor;           // That body's face.
    std::optional<Rgb> matt;  // The albedo of an opaque surface.

    /// There is none where the surface is bare, or does not touch the air.
    static std::optional<FrostedFace> at(const World& world, const Hit& hit, Vec3 direction,
                                         const Enclosure& here);

    /// The cosine of a direction with the shading normal, kept off zero.
    [[nodiscard]] float climb(Vec3 direction) const {
        const float cosine = dot(direction, outside.normal);
        return std::copysign(std::max(std::abs(cosine), 1e-6F), cosine);
    }

    /// A face's own direction, for a ray that stays in the ice and is to head `up` or down.
    [[nodiscard]] Vec3 within(Vec3 direction, bool up) const {
        const Vec3 ahead = up ? outside.normal : -outside.normal;
        return Side{ahead, ahead}.fold(direction);
    }

    /// A ray from the body that has got through the ice unscattered, and is about to leave it.
    struct Passage {
        Crossing way_out;
        Vec3 direction;
        Rgb weight;
    };
    [[nodiscard]] Passage pass_from_body(Vec3 direction, Sampler& sampler) const;
};

}  // namespace pellucid
