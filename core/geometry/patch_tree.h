#pragma once

#include <mutex>

#include "core/geometry/geometry.h"

namespace pellucid {

/// Bounds on a piece of surface: a ball that holds it, and one that holds its unit normals.
struct Patch {
    Vec3 centre;
    float radius = 0;  // mm
    Vec3 normal;
    float spread = 0;
};

/// A triangle, or a part of one, with the shading normals that are interpolated across it.
struct Facet {
    Corners corners;
    Corners normals;  // Not of unit length.

    static Facet of(const Shape& shape, std::uint32_t triangle);

    [[nodiscard]] Patch bounds() const;
    [[nodiscard]] std::array<Facet, 4> quarters() const;
    /// The part in which each corner has at least the given barycentric weight.
    [[nodiscard]] Facet part(Vec3 least) const;
};

/// For each shape, a binary tree of patches whose leaves are its triangles. It answers where the
/// surface faces a given way, which a BVH cannot. A tree is built when it is first asked for.
class PatchTrees {
public:
    explicit PatchTrees(const Geometry& geometry)
        : geometry_(geometry), trees_(geometry.shapes().size()) {}

    /// Goes into each patch that `enter` agrees to, and gives `arrive` the leaves and their
    /// triangles.
    template <class Enter, class Arrive>
    void descend(std::uint32_t shape, Enter enter, Arrive arrive) const {
        const std::vector<Node>& nodes = nodes_of(shape);
        for (std::uint32_t i = 0; i < nodes.size();) {
            const Node& node = nodes[i++];
            if (node.end == i) {
                arrive(node.patch, node.triangle);
            } else if (!enter(node.patch)) {
                i = node.end;
            }
        }
    }

private:
    /// Its descendants follow it, up to `end`.
    struct Node {
        Patch patch;
        std::uint32_t end = 0;
        std::uint32_t triangle = 0;
    };
    struct Tree {
        std::once_flag is_built;
        std::vector<Node> nodes;
    };

    [[nodiscard]] const std::vector<Node>& nodes_of(std::uint32_t shape) const;
    static void append_tree(std::span<Node> leaves, std::vector<Node>& nodes);

    const Geometry& geometry_;
    mutable std::vector<Tree> trees_;
};

}  // namespace pellucid
