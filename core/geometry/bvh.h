#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "core/geometry/shape.h"

namespace pellucid {

/// Embree's queries over every triangle of some shapes, which must outlive it.
class Bvh {
public:
    /// Is given a shape and one of its triangles, and returns the radius still to be searched.
    using Visitor = std::function<float(std::uint32_t shape, std::uint32_t triangle)>;

    explicit Bvh(std::span<const Shape> shapes);
    ~Bvh();

    /// The nearest hit beyond `start`.
    [[nodiscard]] std::optional<Hit> intersect(const Ray& ray, float start = 0) const;
    /// Whether the ray meets any triangle other than a cap.
    [[nodiscard]] bool occluded(const Ray& ray) const;
    /// Replaces `hits` with each of the ray's crossings of one shape, once, nearest first.
    void crossings(const Ray& ray, std::uint32_t shape, std::vector<Hit>& hits) const;
    /// Visits at least every triangle within the radius. A negative radius ends the search.
    void visit_near(Vec3 centre, float radius, const Visitor& visit) const;

private:
    struct Handles;
    std::unique_ptr<Handles> embree_;
};

}  // namespace pellucid
