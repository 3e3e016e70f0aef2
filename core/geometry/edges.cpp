#include "core/geometry/edges.h"

#include <numeric>

namespace pellucid {
namespace {

/// Calls `visit(half_edge, lower_vertex, higher_vertex)`.
template <class Visit>
void for_each_half_edge(std::span<const Triangle> triangles, Visit visit) {
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
        if (!repeats_a_vertex(triangles[face])) {
            const auto [a, b, c] = triangles[face];
            visit(3 * face, std::min(a, b), std::max(a, b));
            visit(3 * face + 1, std::min(b, c), std::max(b, c));
            visit(3 * face + 2, std::min(c, a), std::max(c, a));
        }
    }
}

}  // namespace

// A counting sort by the lower vertex leaves a handful of half-edges in each bucket, to be sorted
// by the higher. That takes linear time, and touches memory in much the mesh's own order.
Edges::Edges(std::span<const Triangle> triangles, std::size_t vertex_count)
    : edge_of_(3 * triangles.size()) {
    std::vector<std::uint32_t> cursors(vertex_count + 1);
    for_each_half_edge(triangles, [&](auto, auto lower, auto) { ++cursors[lower + 1]; });
    std::partial_sum(cursors.begin(), cursors.end(), cursors.begin());

    std::vector<std::uint64_t> keys(cursors.back());  // The higher vertex, then the half-edge.
    for_each_half_edge(triangles, [&](HalfEdge half, std::uint32_t lower, std::uint64_t higher) {
        keys[cursors[lower]++] = higher << 32U | half;
    });

    uses_.resize(keys.size());
    starts_.reserve(keys.size() / 2 + 1);
    std::uint32_t begin = 0;
    for (const std::uint32_t end : cursors) {  // Each has moved to the end of its bucket.
        std::sort(keys.begin() + begin, keys.begin() + end);
        for (std::uint32_t i = begin; i < end; ++i) {
            if (i == begin || keys[i] >> 32U != keys[i - 1] >> 32U) {
                starts_.push_back(i);
            }
            uses_[i] = static_cast<HalfEdge>(keys[i]);
            edge_of_[uses_[i]] = starts_.size() - 1;
        }
        begin = end;
    }
    starts_.push_back(begin);
}

std::vector<HalfEdge> Edges::boundary() const {
    std::vector<HalfEdge> halves;
    for (std::uint32_t edge = 0; edge < size(); ++edge) {
        if (uses(edge).size() == 1) {
            halves.push_back(uses(edge).front());
        }
    }
    return halves;
}

}  // namespace pellucid
