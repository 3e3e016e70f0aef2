#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/geometry/shape.h"

namespace pellucid {

/// Embree's queries over every triangle of some shapes, which must outlive it.
class Bvh {
public:
    static constexpr std::size_t packet_size = 16;

    explicit Bvh(std::span<const Shape> shapes);
    ~Bvh();

    /// The nearest hit beyond `start`.
    [[nodiscard]] std::optional<Hit> intersect(const Ray& ray, float start = 0) const;
    /// Whether the ray meets any triangle other than a cap.
    [[nodiscard]] bool occluded(const Ray& ray) const;
    /// Replaces `hits` with each of the ray's crossings of one shape, once, nearest first.
    void crossings(const Ray& ray, std::uint32_t shape, std::vector<Hit>& hits) const;

    /// The same for a packet of rays, which takes less time, and far less if they run
    /// `side_by_side`.
    void intersect(std::span<const Ray> rays, bool side_by_side,
                   std::span<std::optional<Hit>> hits) const;
    /// A bit for each ray of a packet.
    [[nodiscard]] std::uint32_t occluded(std::span<const Ray> rays) const;

private:
    struct Handles;
    std::unique_ptr<Handles> embree_;
};

}  // namespace pellucid
