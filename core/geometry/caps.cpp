#include "core/geometry/caps.h"

#include <map>
#include <set>
#include <utility>

#include "core/geometry/polygon.h"

namespace pellucid {
namespace {

using Loop = std::vector<std::uint32_t>;

/// `span_least_area` takes cubic time, a few milliseconds at this size. Longer loops are cut up as
/// if they were flat.
constexpr std::size_t longest_optimised_loop = 200;

/// Follows the rim backwards. A loop is cut off as soon as the walk meets itself, so holes that
/// touch at a vertex come out separately.
std::vector<Loop> find_loops(std::span<const DirectedEdge> rim) {
    std::multimap<std::uint32_t, std::uint32_t> unwalked;
    for (const DirectedEdge& edge : rim) {
        unwalked.emplace(edge.to, edge.from);
    }
    std::vector<Loop> loops;
    while (!unwalked.empty()) {
        Loop path{unwalked.begin()->first};
        std::set<std::uint32_t> on_path{path.front()};
        while (const auto step = unwalked.extract(path.back())) {
            const std::uint32_t vertex = step.mapped();
            if (on_path.insert(vertex).second) {
                path.push_back(vertex);
                continue;
            }
            Loop& loop = loops.emplace_back(std::ranges::find(path, vertex), path.end());
            for (std::size_t i = 1; i < loop.size(); ++i) {
                on_path.erase(loop[i]);
                path.pop_back();
            }
        }
    }
    return loops;
}

/// The triangulation of least area, which spans a warped loop as a soap film would and never
/// strays outside a flat concave one (Barequet and Sharir 1995).
std::vector<Triangle> span_least_area(std::span<const Vec3d> corners) {
    // The best way to fill in the corners from `first` to `last`, closed by the chord between them.
    struct Filling {
        double cost = 0;
        std::uint32_t apex = 0;  // Of the triangle on the chord.
    };
    const std::uint32_t size = corners.size();
    std::vector<std::vector<Filling>> best(size, std::vector<Filling>(size));
    for (std::uint32_t gap = 2; gap < size; ++gap) {
        for (std::uint32_t first = 0, last = gap; last < size; ++first, ++last) {
            const Vec3d chord = corners[last] - corners[first];
            // All fillings of a flat loop have the same area; short chords settle the tie.
            const double chord_cost = 1e-4 * squared_length(chord);
            for (std::uint32_t apex = first + 1; apex < last; ++apex) {
                const double area = length(cross(corners[apex] - corners[first], chord)) / 2;
                const double cost =
                    best[first][apex].cost + best[apex][last].cost + area + chord_cost;
                if (apex == first + 1 || cost < best[first][last].cost) {
                    best[first][last] = {cost, apex};
                }
            }
        }
    }

    std::vector<Triangle> triangles;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> chords{{0, size - 1}};
    while (!chords.empty()) {
        const auto [first, last] = chords.back();
        chords.pop_back();
        if (last - first >= 2) {
            const std::uint32_t apex = best[first][last].apex;
            triangles.push_back({first, apex, last});
            chords.insert(chords.end(), {{first, apex}, {apex, last}});
        }
    }
    return triangles;
}

}  // namespace

Caps cap_holes(std::span<const Vec3d> positions, std::span<const DirectedEdge> rim) {
    Caps caps;
    for (const Loop& loop : find_loops(rim)) {
        std::vector<Vec3d> corners(loop.size());
        std::ranges::transform(loop, corners.begin(),
                               [&](auto vertex) { return positions[vertex]; });
        std::vector<Triangle> pieces;
        if (loop.size() <= longest_optimised_loop) {
            pieces = span_least_area(corners);
        } else {
            triangulate_polygon(corners, pieces);
        }
        for (const auto& [a, b, c] : pieces) {
            caps.triangles.push_back({loop[a], loop[b], loop[c]});
        }
        ++caps.holes;
    }
    return caps;
}

}  // namespace pellucid
