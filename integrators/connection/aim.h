#pragma once

#include "integrators/world.h"

namespace pellucid {

/// A point inside a body that scatters light.
struct InnerPoint {
    Vec3 position;
    const Enclosure& enclosure;
    const Layers& layers;
    int layer = 0;
    Sounding surface{};  // What is known of the nearest way out.
};

/// A guess at a direction from an inner point that refracts into a light.
struct Aim {
    Cone core;                     // The light, as it looks from inside.
    float blur = 0;                // What rough faces add to that, as a versine.
    std::optional<Vec3> normal{};  // Of the first face, outward.
    float promise = 1;             // Roughly, the share of the light that gets through.
};

/// Near an edge, light comes in by several faces, so there may be several aims.
struct Aims {
    static constexpr int capacity = 4;

    std::array<Aim, capacity> items{};
    int count = 0;
    Cone possible;  // Holds every direction that one face could refract into the light.
};

/// What is aimed at.
struct Goal {
    Cone cone;                     // As seen from the inner point.
    std::optional<Vec3> centre{};  // If it is near enough to look different from the surface.

    [[nodiscard]] Cone seen_from(Vec3 point) const {
        return {centre ? normalize_or(*centre - point, cone.axis) : cone.axis, cone.versine};
    }
};

/// Depends on its arguments alone, and finds at least one aim. It looks for more `thoroughly`.
Aims find_aims(const World& world, const InnerPoint& from, const Goal& goal, bool thoroughly);

}  // namespace pellucid
