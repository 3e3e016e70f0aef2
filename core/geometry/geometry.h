#pragma once

#include <atomic>

#include "core/geometry/bvh.h"

namespace pellucid {

/// The surfaces of a scene.
///
/// A body is the set of points that its mesh winds around at least once. Where a mesh passes
/// through itself, some faces are buried in that volume, and rays pass them by. This depends on
/// the hit alone, so no path keeps a count that one rounding error could spoil.
class Geometry {
public:
    explicit Geometry(std::vector<Shape> shapes);

    [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
    [[nodiscard]] const Shape& shape(std::uint32_t index) const { return shapes_[index]; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] const Bvh& bvh() const { return bvh_; }

    /// The nearest hit beyond `start` that is not buried.
    [[nodiscard]] std::optional<Hit> intersect(const Ray& ray, float start = 0) const;
    [[nodiscard]] SurfacePoint surface(const Hit& hit) const {
        return shapes_[hit.shape].surface(hit);
    }
    /// Whether another shape's bounds touch this body's.
    [[nodiscard]] bool has_neighbours(std::uint32_t body) const { return has_neighbours_[body]; }
    /// Whether a displaced body may have folded inside out. That leaves faces in the air which are
    /// no surface, though the BVH has them.
    [[nodiscard]] bool may_fold() const { return may_fold_; }
    [[nodiscard]] bool encloses(std::uint32_t shape, Vec3 point) const;

private:
    enum class Exposure : std::uint8_t { unknown, whole, doubtful };

    [[nodiscard]] bool is_wholly_exposed(const Hit& hit) const;
    [[nodiscard]] Exposure examine(std::uint32_t shape, std::uint32_t triangle) const;
    [[nodiscard]] bool is_exposed_along(const Ray& ray, const Hit& hit) const;

    std::vector<Shape> shapes_;
    Bounds bounds_;
    std::vector<bool> has_neighbours_;
    bool may_fold_ = false;
    Bvh bvh_;
    /// By shape and triangle, filled in on first use. Racing threads write the same answer.
    mutable std::vector<std::vector<std::atomic<Exposure>>> exposure_;
};

/// Where to resume a ray so that it passes a hit.
inline float just_past(const Hit& hit) { return std::nextafter(hit.distance, infinity); }

}  // namespace pellucid
