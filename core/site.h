#pragma once

#include <array>
#include <span>

#include "core/math/vector.h"

namespace pellucid {

struct Host;

/// A point of a surface, in each of the spaces that a texture can be laid out in.
struct Site {
    Vec2 uv{};
    Vec3d object{};  // In the shape's own units and axes, before displacement and its transform.
    Vec3d world{};   // In the scene's units and axes, not recentred.
    const Host* host = nullptr;  // The shape that it lies on, if any.
};

/// Sites spread evenly by area over the shapes that wear a material.
using Survey = std::span<const Site>;

/// A width in each space.
struct Footprint {
    Vec2 uv{};
    float object = 0;
    float world = 0;
};

/// Two directions in a flat face, and how a site changes along them.
struct Chart {
    struct Axis {
        Vec3 step;  // mm. The rest are the changes over this step.
        Vec2 uv;
        Vec3d object;
        Vec3d world;

        [[nodiscard]] Site moved(Site site, float steps) const {
            return {site.uv + uv * steps, site.object + object * steps, site.world + world * steps,
                    site.host};
        }
    };
    std::array<Axis, 2> axes{};

    /// The same face, with a step of one in u and a step of one in v. The steps are zero if the
    /// face has no area in UV.
    [[nodiscard]] Chart along_uvs() const;
    /// How wide a square of `width` mm is in each space.
    [[nodiscard]] Footprint footprint(float width) const;
};

}  // namespace pellucid
