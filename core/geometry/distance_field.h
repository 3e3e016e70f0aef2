#pragma once

#include "core/geometry/geometry.h"

namespace pellucid {

/// A convex region in which a walk needs no rays: the part of a ball between a floor and a
/// ceiling. The default one is empty.
struct Clearing {
    Vec3 centre;
    float squared_radius = -1;
    Vec3 up;
    float ceiling = infinity;  // mm from the centre along `up`
    float floor = -infinity;
    /// Even above the ceiling, no ray leaves the body if its cosine with `up` is below this.
    float dive = -2;

    [[nodiscard]] bool is_within_ball(Vec3 point) const {
        return squared_length(point - centre) < squared_radius;
    }

    /// Whether a flight that starts within the ball surely meets no surface.
    [[nodiscard]] bool lets_pass(const Ray& flight) const {
        const Vec3 end = flight.at(flight.reach) - centre;
        const float climb = dot(flight.direction, up);
        const float end_height = dot(end, up);
        const float start_height = end_height - climb * flight.reach;
        return squared_length(end) < squared_radius && std::min(start_height, end_height) > floor &&
               (std::max(start_height, end_height) < ceiling || climb < dive);
    }
};

/// Where a walk may go: inside a body, between two depths in mm from its surface.
struct Stratum {
    std::uint32_t body = 0;
    float top = 0;
    float bottom = infinity;
    float resolution = 0;  // Detail finer than this many mm is not worth having.
};

/// What the field knows of the surface near a point.
struct Sounding {
    float depth = 0;         // No surface is nearer than this many mm.
    std::optional<Vec3> up;  // The outward normal, if the body's own surface is near and simple.
    float flat_within = 0;   // For this many mm, no face is more than 20 degrees off that.
};

/// Conservative bounds on the distance to every surface of a scene.
///
/// It is an octree whose cells are surveyed when a walk first asks for them. A cell far from any
/// surface knows the largest empty ball about its centre. A cell near one knows two parallel planes
/// that hold all the surface in a ball about it, so that a walk can come almost up to the surface
/// without a ray. A cell's content depends only on its place, whichever thread fills it.
class DistanceField {
public:
    explicit DistanceField(const Geometry& geometry);

    /// The largest clearing that lets the flight pass, or failing that the closest fit.
    [[nodiscard]] Clearing around(const Ray& flight, const Stratum& stratum) const;
    [[nodiscard]] Sounding sound(Vec3 point, const Stratum& stratum) const;

private:
    struct Cell;
    /// Owns a cell once one has been put there.
    struct Slot : std::atomic<const Cell*> {
        ~Slot();
    };

    template <class Visit>
    void descend(Vec3 point, const Stratum& stratum, float span, Visit visit) const;
    [[nodiscard]] std::unique_ptr<Cell> survey(Vec3 centre, float half_side) const;
    [[nodiscard]] const Cell& surveyed(Slot& slot, Vec3 centre, float half_side) const;

    const Geometry& geometry_;
    Vec3 corner_;  // Of a cube around all bodies.
    float side_ = 0;
    std::vector<float> finest_;  // By shape: the half-side below which cells are not split.
    /// The coarser levels as whole grids, so that a search can start at the size that it needs.
    mutable std::vector<std::vector<Slot>> grids_;
};

}  // namespace pellucid
