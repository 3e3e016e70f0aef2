#pragma once

#include "integrators/world.h"

namespace pellucid {

/// In the clearest layer, of the channel that gets furthest, in 1/mm.
inline float least_extinction(const Layers& layers) {
    float least = infinity;
    for (const Layer& layer : layers) {
        least = std::min(least, min_channel(layer.medium.sigma_t()));
    }
    return least;
}

/// Its distance stops where the medium does.
std::optional<Hit> first_hit_in_medium(const World& world, const Ray& ray,
                                       const Enclosure& enclosure);

/// A point inside a body that scatters light.
struct InnerPoint {
    Vec3 position;
    const Enclosure& enclosure;
    const Layers& layers;
    int layer = 0;
    const Cell* cell = nullptr;  // One about it, if that is known.
    Sounding surface{};          // What is known of the nearest way out.
    Vec3 drift{};                // The mean of the directions that it scatters a path into.

    /// What a ray from it first hits. The distance is that in the medium.
    [[nodiscard]] std::optional<Hit> cast(const World& world, Vec3 direction) const;
};

/// A guess at a direction from an inner point that refracts into a light.
struct Aim {
    Cone core;                     // The light, as it looks from inside.
    float blur = 0;                // What rough faces add to that, as a versine.
    std::optional<Vec3> normal{};  // Of the first face, outward.
    float promise = 1;             // Roughly, the share of the light that gets through.
    float squeeze = 1;             // The core's width towards the normal, over that across.
};

/// Near an edge, light comes in by several faces, so there may be several aims.
struct Aims {
    std::span<const Aim> items;
    Cone possible;  // Holds every direction that one face could refract into the light.
    bool is_exhaustive = false;  // Whether the cores should hold every way that the light takes.

    [[nodiscard]] float promise() const {
        float total = 0;
        for (const Aim& aim : items) {
            total += aim.promise;
        }
        return total;
    }
};

/// What is aimed at.
struct Goal {
    Cone cone;                     // As seen from the inner point.
    std::optional<Vec3> centre{};  // If it is near enough to look different from the surface.

    [[nodiscard]] Cone seen_from(Vec3 point) const {
        return {centre ? normalize_or(*centre - point, cone.axis) : cone.axis, cone.versine};
    }
};

/// Depends on its arguments alone, and finds at least one aim. It looks for all `thoroughly`.
/// They last until the thread's next call.
Aims find_aims(const World& world, const InnerPoint& from, const Goal& goal, bool thoroughly);

}  // namespace pellucid
