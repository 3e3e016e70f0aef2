#pragma once

#include <span>
#include <vector>

#include "core/geometry/mesh.h"

namespace pellucid {

/// One triangle's use of an edge: 3 * face + k runs from that face's corner k to its next.
using HalfEdge = std::uint32_t;

constexpr std::uint32_t face_of(HalfEdge half) { return half / 3; }

inline std::uint32_t start_of(HalfEdge half, std::span<const Triangle> triangles) {
    return triangles[half / 3][half % 3];
}

inline std::uint32_t end_of(HalfEdge half, std::span<const Triangle> triangles) {
    return triangles[half / 3][(half + 1) % 3];
}

/// +1 if the half-edge runs towards the higher vertex index, else -1. On a closed, consistently
/// wound surface these sum to zero over every edge.
inline int direction_of(HalfEdge half, std::span<const Triangle> triangles) {
    return start_of(half, triangles) < end_of(half, triangles) ? 1 : -1;
}

constexpr bool repeats_a_vertex(Triangle triangle) {
    return triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
}

/// Which triangles meet along each edge. An edge is used once on the rim of a hole, twice on an
/// ordinary surface, and more often where surfaces touch.
class Edges {
public:
    /// Triangles that repeat a vertex are left out.
    Edges(std::span<const Triangle> triangles, std::size_t vertex_count);

    [[nodiscard]] std::uint32_t size() const { return starts_.size() - 1; }
    [[nodiscard]] std::uint32_t edge_of(HalfEdge half) const { return edge_of_[half]; }
    [[nodiscard]] std::span<const HalfEdge> uses(std::uint32_t edge) const {
        return std::span(uses_).subspan(starts_[edge], starts_[edge + 1] - starts_[edge]);
    }

    /// The half-edges that have their edge to themselves.
    [[nodiscard]] std::vector<HalfEdge> boundary() const;

private:
    std::vector<HalfEdge> uses_;         // Grouped by edge.
    std::vector<std::uint32_t> starts_;  // Of each group, and the end of the last.
    std::vector<std::uint32_t> edge_of_;
};

}  // namespace pellucid
