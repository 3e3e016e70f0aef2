#include "core/geometry/duplicate_faces.h"

namespace pellucid {
namespace {

struct Copies {
    std::vector<bool> has_twin;
    std::vector<bool> is_repeat;  // Has an earlier twin.
};

Copies find_copies(std::span<const Triangle> triangles, const Edges& edges) {
    Copies copies{std::vector<bool>(triangles.size()), std::vector<bool>(triangles.size())};
    const auto apex = [&](HalfEdge half) { return triangles[face_of(half)][(half + 2) % 3]; };
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
        for (const HalfEdge other : edges.uses(edges.edge_of(3 * face))) {
            if (face_of(other) < face && apex(other) == apex(3 * face)) {
                copies.has_twin[face] = true;
                copies.has_twin[face_of(other)] = true;
                copies.is_repeat[face] = true;
                break;
            }
        }
    }
    return copies;
}

/// A connected stretch of doubled faces.
struct Stretch {
    std::vector<std::uint32_t> faces;
    bool meets_single_faces = false;
    bool has_odd_edge = false;

    /// Closed surfaces use every edge an even number of times. If that holds with both copies,
    /// and they are not simply a whole surface given twice, then both are needed.
    [[nodiscard]] bool is_wall() const { return meets_single_faces && !has_odd_edge; }
};

/// Collects the stretch that `seed` is in, and clears its faces in `pending`.
Stretch take_stretch(std::uint32_t seed, const Edges& edges, const Copies& copies,
                     std::vector<bool>& pending) {
    Stretch stretch{.faces = {seed}};
    pending[seed] = false;
    for (std::size_t i = 0; i < stretch.faces.size(); ++i) {
        for (std::uint32_t side = 0; side < 3; ++side) {
            const auto uses = edges.uses(edges.edge_of(3 * stretch.faces[i] + side));
            stretch.has_odd_edge |= uses.size() % 2 == 1;
            for (const HalfEdge use : uses) {
                stretch.meets_single_faces |= !copies.has_twin[face_of(use)];
                if (pending[face_of(use)]) {
                    pending[face_of(use)] = false;
                    stretch.faces.push_back(face_of(use));
                }
            }
        }
    }
    return stretch;
}

}  // namespace

std::vector<bool> find_duplicate_faces(std::span<const Triangle> triangles, const Edges& edges) {
    const Copies copies = find_copies(triangles, edges);
    std::vector<bool> duplicates(triangles.size());
    std::vector<bool> pending = copies.has_twin;
    for (std::uint32_t seed = 0; seed < triangles.size(); ++seed) {
        if (pending[seed]) {
            const Stretch stretch = take_stretch(seed, edges, copies, pending);
            for (const std::uint32_t face : stretch.faces) {
                duplicates[face] = copies.is_repeat[face] && !stretch.is_wall();
            }
        }
    }
    return duplicates;
}

}  // namespace pellucid
