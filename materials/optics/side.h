#pragma once

#include "core/sampling/warp.h"

namespace pellucid {

/// One side of a surface, where the shading normal and the face disagree.
///
/// Scattering is worked out about the shading normal, but the face decides what is inside. A
/// direction that comes out on the wrong side of the face is mirrored in it, so that no light
/// leaks and none is lost.
struct Side {
    Vec3 face_normal;
    Vec3 normal;

    /// The side that a viewer is on, with the shading normal bent as far as it takes to face them.
    static Side seen_from(Vec3 to_viewer, Vec3 face_normal, Vec3 normal, bool is_outside) {
        const Side side = is_outside ? Side{face_normal, normal} : Side{-face_normal, -normal};
        const float least = std::clamp(dot(to_viewer, side.face_normal), 1e-6F, 0.02F);
        const float shortfall = least - dot(to_viewer, side.normal);
        return shortfall > 0
                   ? Side{side.face_normal, normalize(side.normal + to_viewer * shortfall)}
                   : side;
    }

    [[nodiscard]] Side opposite() const { return {-face_normal, -normal}; }

    /// Puts a direction on this side.
    [[nodiscard]] Vec3 fold(Vec3 direction) const {
        const float height = dot(direction, face_normal);
        constexpr float least = 1e-6F;  // So that rounding cannot put it back.
        return height >= least ? direction
                               : direction + face_normal * (std::max(-height, least) - height);
    }

    /// The density of folded directions, given that of directions above the shading normal's plane.
    template <class Density>
    [[nodiscard]] float folded(Vec3 direction, Density density) const {
        if (dot(direction, face_normal) <= 0) {
            return 0;
        }
        const auto above = [&](Vec3 v) { return dot(v, normal) > 0 ? density(v) : 0.0F; };
        return above(direction) + above(mirror(direction, face_normal));
    }

    [[nodiscard]] Vec3 sample_diffuse(Vec2 u) const {
        return fold(Frame(normal).to_world(sample_cosine(u)));
    }
};

}  // namespace pellucid
