#include "core/geometry/weld.h"

#include <bit>
#include <numeric>
#include <optional>
#include <unordered_map>

#include "core/geometry/mesh_edit.h"

namespace pellucid {
namespace {

std::uint64_t hash_of(Vec3d point) {
    std::uint64_t hash = 0;
    for (const double coordinate : {point.x, point.y, point.z}) {
        hash ^= std::bit_cast<std::uint64_t>(coordinate + 0.0);  // The sum turns -0 into +0.
        // Round numbers differ only in their high bits, so fold those down before multiplying.
        hash = (hash ^ (hash >> 32U)) * 0x9E3779B97F4A7C15U;
    }
    return hash ^ (hash >> 32U);
}

/// Vertices filed in cubic cells as wide as the search, which therefore overlaps eight at most.
class VertexGrid {
public:
    VertexGrid(std::span<const Vec3d> positions, double radius)
        : positions_(positions), radius_(radius) {}

    void insert(std::uint32_t vertex) { cells_.emplace(key(positions_[vertex]), vertex); }

    [[nodiscard]] std::optional<std::uint32_t> find_near(Vec3d point) const {
        for (int octant = 0; octant < 8; ++octant) {
            const auto reach = [&](int bit) { return (octant & bit) != 0 ? radius_ : -radius_; };
            const auto [first, last] =
                cells_.equal_range(key(point + Vec3d{reach(1), reach(2), reach(4)}));
            for (auto entry = first; entry != last; ++entry) {
                if (length(positions_[entry->second] - point) <= radius_) {
                    return entry->second;
                }
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::uint64_t key(Vec3d point) const {
        const Vec3d cell = point / (2 * radius_);
        return hash_of({std::floor(cell.x), std::floor(cell.y), std::floor(cell.z)});
    }

    std::span<const Vec3d> positions_;
    double radius_;
    std::unordered_multimap<std::uint64_t, std::uint32_t> cells_;
};

}  // namespace

std::vector<std::uint32_t> first_equal_positions(std::span<const Vec3d> positions) {
    // Every vertex of every mesh passes through this table, so it is a flat one with linear
    // probing, kept at most half full.
    constexpr std::uint32_t vacant = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> table(std::bit_ceil(2 * positions.size()), vacant);
    const std::size_t mask = table.size() - 1;

    std::vector<std::uint32_t> first_equal(positions.size());
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        const Vec3d position = positions[vertex];
        std::size_t slot = hash_of(position) & mask;
        while (table[slot] != vacant && positions[table[slot]] != position) {
            slot = (slot + 1) & mask;
        }
        table[slot] = std::min(table[slot], vertex);
        first_equal[vertex] = table[slot];
    }
    return first_equal;
}

std::vector<Triangle> welded_triangles(const Mesh& mesh) {
    std::vector<Triangle> triangles = mesh.triangles;
    renumber(triangles, first_equal_positions(mesh.positions));
    return triangles;
}

std::size_t weld_nearby(Mesh& mesh, std::span<const std::uint32_t> candidates, double tolerance) {
    std::vector<std::uint32_t> new_index(mesh.positions.size());
    std::iota(new_index.begin(), new_index.end(), 0);
    VertexGrid kept(mesh.positions, tolerance);
    std::size_t merged = 0;
    for (const std::uint32_t vertex : candidates) {
        if (const auto neighbour = kept.find_near(mesh.positions[vertex])) {
            new_index[vertex] = *neighbour;
            ++merged;
        } else {
            kept.insert(vertex);
        }
    }
    renumber(mesh.triangles, new_index);
    return merged;
}

}  // namespace pellucid
