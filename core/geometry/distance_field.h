#pragma once

#include "core/geometry/cell.h"

namespace pellucid {

/// Conservative bounds on the distance to every surface of a scene.
///
/// It is an octree whose cells are surveyed when a walk first asks for them, on that walk's thread.
/// A cell's content depends only on its place, whichever thread fills it.
class DistanceField {
public:
    explicit DistanceField(const Geometry& geometry);
    ~DistanceField();

    /// A cell about the flight that is empty, or else is as fine as the stratum needs while it can
    /// still hold the flight.
    [[nodiscard]] const Cell& around(const Ray& flight, const Stratum& stratum) const;

private:
    struct Node;
    struct Store;
    using Slot = std::atomic<const Node*>;
    /// A cube of the octree, counted along each axis.
    struct Place {
        Vector3<int> at;
        int level;

        [[nodiscard]] Place above(int levels) const {
            return {{at.x >> levels, at.y >> levels, at.z >> levels}, level - levels};
        }
    };

    [[nodiscard]] Slot& grid_slot(const Place& place) const;
    [[nodiscard]] const Node& node_in(Slot& slot, const Place& place) const;
    const Node& fill(Slot& slot, const Place& place) const;

    const Geometry& geometry_;
    Vec3 corner_;  // Of a cube around all bodies.
    float side_ = 0;
    std::vector<float> finest_;  // By shape: the half-side below which cells are not split.
    /// The coarser levels as whole grids, so that a search can start at the size that it needs.
    mutable std::vector<std::vector<Slot>> grids_;
    std::unique_ptr<Store> store_;
};

}  // namespace pellucid
