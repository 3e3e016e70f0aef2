#pragma once

#include "core/sampling/warp.h"

namespace pellucid {

/// The GGX distribution of microfacet normals, about +Z. A viewer may be below the horizon, as
/// light is when it climbs between facets.
struct Ggx {
    float alpha = 0;

    /// Facet area per unit of flat area, per steradian of normals.
    [[nodiscard]] float distribution(Vec3 facet) const {
        const float slope = (square(facet.x) + square(facet.y)) / alpha + alpha * square(facet.z);
        return facet.z > 0 ? 1.0F / (pi * square(slope)) : 0.0F;
    }

    /// The area of the facets that face a direction, seen from it, per unit of flat area.
    [[nodiscard]] float projected_area(Vec3 w) const {
        const float sideways = square(alpha) * (square(w.x) + square(w.y));
        const float root = std::sqrt(sideways + square(w.z));
        return w.z > 0 ? (root + w.z) / 2 : sideways / (2 * (root - w.z));
    }

    /// The share of that area which no other facet hides (Smith's G1).
    [[nodiscard]] float unmasked(Vec3 w) const { return w.z > 0 ? w.z / projected_area(w) : 0; }

    /// Per steradian of normals.
    [[nodiscard]] float visible_density(Vec3 to_viewer, Vec3 facet) const {
        return std::max(dot(to_viewer, facet), 0.0F) * distribution(facet) /
               projected_area(to_viewer);
    }

    struct Link {
        float density = 0;  // Of `to_light` per steradian, if every visible facet did the same.
        float cosine = 0;   // Between the facet and the viewer.
    };

    /// The facet that joins two directions, by reflection or by refraction `through` it.
    [[nodiscard]] Link link(Vec3 to_viewer, Vec3 to_light, float eta, bool through) const {
        const Vec3 half = through ? (to_viewer + to_light * eta) * (eta > 1 ? -1.0F : 1.0F)
                                  : to_viewer + to_light;
        const Vec3 facet = normalize_or(half, {});
        const float cos_viewer = dot(to_viewer, facet);
        const float cos_light = dot(to_light, facet);
        if (facet.z <= 0 || cos_viewer <= 0 || (through && cos_light >= 0)) {
            return {};
        }
        const float facets_per_direction =
            through ? square(eta) * -cos_light / squared_length(half) : 1 / (4 * cos_viewer);
        return {visible_density(to_viewer, facet) * facets_per_direction, cos_viewer};
    }

    /// By spherical caps (Dupuy and Benyoub 2023).
    [[nodiscard]] Vec3 sample_visible(Vec3 to_viewer, Vec2 u) const {
        const Vec3 view = normalize(Vec3{alpha * to_viewer.x, alpha * to_viewer.y, to_viewer.z});
        // 1 + view.z, in a form that survives a viewer almost straight below.
        const float cap =
            view.z > 0 ? 1 + view.z : (square(view.x) + square(view.y)) / (1 - view.z);
        const float drop = u.x * cap;
        const Vec3 ring = around_z(safe_sqrt(drop * (2 - drop)), u.y, 0);
        return normalize_or({alpha * (ring.x + view.x), alpha * (ring.y + view.y), cap - drop},
                            Vec3{0, 0, 1});
    }
};

}  // namespace pellucid
