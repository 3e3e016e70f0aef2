#pragma once

#include <atomic>

#include "core/geometry/bvh.h"
#include "core/geometry/patch_tree.h"

namespace pellucid {

/// The surfaces of a scene.
///
/// A body is the set of points that its mesh winds around at least once. Where a mesh passes
/// through itself, some faces are buried in that volume, and rays pass them by. This depends on
/// the hit alone, so no path keeps a count that one rounding error could spoil.
class Geometry {
public:
    explicit Geometry(std::vector<Shape> shapes);
    ~Geometry();

    [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
    [[nodiscard]] const Shape& shape(std::uint32_t index) const { return shapes_[index]; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] const Bvh& bvh() const { return bvh_; }
    /// It is built when it is first asked for.
    [[nodiscard]] const PatchTree& patches(std::uint32_t shape) const;

    /// The nearest hit beyond `start` that is not buried.
    [[nodiscard]] std::optional<Hit> intersect(const Ray& ray, float start = 0) const {
        return unburied(ray, bvh_.intersect(ray, start));
    }
    /// The same, given the BVH's nearest hit.
    [[nodiscard]] std::optional<Hit> unburied(const Ray& ray, const std::optional<Hit>& hit) const {
        return !hit || is_wholly_exposed(*hit) ? hit : pass_buried(ray, hit);
    }
    /// Whether no part of the triangle that was hit is buried.
    [[nodiscard]] bool is_wholly_exposed(const Hit& hit) const {
        const Exposure known =
            facts_[hit.shape][hit.triangle].exposure.load(std::memory_order_relaxed);
        return (known != Exposure::unknown ? known : find_exposure(hit)) == Exposure::whole;
    }
    /// How far it is, in mm, from the middle of a body's triangle straight in to the next surface.
    [[nodiscard]] float thickness(std::uint32_t shape, std::uint32_t triangle) const;
    [[nodiscard]] SurfacePoint surface(const Hit& hit, bool has_site = true) const {
        return shapes_[hit.shape].surface(hit, has_site);
    }
    /// Whether another shape's bounds touch this body's.
    [[nodiscard]] bool has_neighbours(std::uint32_t body) const { return has_neighbours_[body]; }
    /// Whether a displaced body may have folded inside out. That leaves faces in the air which are
    /// no surface, though the BVH has them.
    [[nodiscard]] bool may_fold() const { return may_fold_; }
    [[nodiscard]] bool encloses(std::uint32_t shape, Vec3 point) const;

private:
    enum class Exposure : std::uint8_t { unknown, whole, doubtful };

    /// Of a triangle. They are filled in on first use, and racing threads write the same.
    struct Facts {
        std::atomic<Exposure> exposure;
        std::atomic<float> thickness;
    };
    struct LazyTree;

    [[nodiscard]] std::optional<Hit> pass_buried(const Ray& ray, std::optional<Hit> hit) const;
    [[nodiscard]] Exposure find_exposure(const Hit& hit) const;
    [[nodiscard]] Exposure examine(std::uint32_t shape, std::uint32_t triangle) const;

    std::vector<Shape> shapes_;
    Bounds bounds_;
    std::vector<bool> has_neighbours_;
    bool may_fold_ = false;
    Bvh bvh_;
    mutable std::vector<std::vector<Facts>> facts_;  // By shape and triangle.
    mutable std::vector<LazyTree> trees_;
};

/// Where to resume a ray so that it passes a hit. The next float after 0 would be flushed to 0.
inline float just_past(const Hit& hit) {
    return std::max(std::nextafter(hit.distance, infinity), 1e-18F);
}

}  // namespace pellucid
