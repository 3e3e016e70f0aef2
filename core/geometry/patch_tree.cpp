#include "core/geometry/patch_tree.h"

namespace pellucid {
namespace {

float furthest(const Corners& points, Vec3 from) {
    return std::sqrt(std::max({squared_length(points[0] - from), squared_length(points[1] - from),
                               squared_length(points[2] - from)}));
}

std::array<Corners, 4> quarters_of(const Corners& p) {
    const Corners middle{(p[0] + p[1]) / 2, (p[1] + p[2]) / 2, (p[2] + p[0]) / 2};
    return {{{p[0], middle[0], middle[2]},
             {middle[0], p[1], middle[1]},
             {middle[2], middle[1], p[2]},
             middle}};
}

Corners part_of(const Corners& p, Vec3 least) {
    const Vec3 shared = p[0] * least.x + p[1] * least.y + p[2] * least.z;
    const float rest = 1 - least.x - least.y - least.z;
    return {shared + p[0] * rest, shared + p[1] * rest, shared + p[2] * rest};
}

}  // namespace

Facet Facet::of(const Shape& shape, std::uint32_t triangle) {
    const auto normal_at = [&](Vec2 barycentric) {
        return shape.surface({.triangle = triangle, .barycentric = barycentric}).normal;
    };
    return {shape.corners(triangle), {normal_at({0, 0}), normal_at({1, 0}), normal_at({0, 1})}};
}

Patch Facet::bounds() const {
    const Vec3 centre = (corners[0] + corners[1] + corners[2]) / 3;
    const Vec3 normal = normalize_or(normals[0] + normals[1] + normals[2], {0, 0, 1});
    const Corners units{normalize_or(normals[0], -normal), normalize_or(normals[1], -normal),
                        normalize_or(normals[2], -normal)};
    return {centre, furthest(corners, centre), normal, furthest(units, normal)};
}

std::array<Facet, 4> Facet::quarters() const {
    const auto [a, b, c, d] = quarters_of(corners);
    const std::array<Corners, 4> n = quarters_of(normals);
    return {{{a, n[0]}, {b, n[1]}, {c, n[2]}, {d, n[3]}}};
}

Facet Facet::part(Vec3 least) const { return {part_of(corners, least), part_of(normals, least)}; }

const std::vector<PatchTrees::Node>& PatchTrees::nodes_of(std::uint32_t shape) const {
    Tree& tree = trees_[shape];
    std::call_once(tree.is_built, [&] {
        const Shape& mesh = geometry_.shape(shape);
        std::vector<Node> leaves(mesh.triangles().size());
        for (std::uint32_t triangle = 0; triangle < leaves.size(); ++triangle) {
            Patch patch = Facet::of(mesh, triangle).bounds();
            patch.spread =
                std::max(patch.spread, length(mesh.face(triangle).face_normal - patch.normal));
            leaves[triangle] = {patch, 0, triangle};
        }
        tree.nodes.reserve(2 * leaves.size());
        append_tree(leaves, tree.nodes);
    });
    return tree.nodes;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the leaves.
void PatchTrees::append_tree(std::span<Node> leaves, std::vector<Node>& nodes) {
    const auto end = static_cast<std::uint32_t>(nodes.size() + 2 * leaves.size() - 1);
    if (leaves.size() == 1) {
        nodes.push_back({leaves[0].patch, end, leaves[0].triangle});
        return;
    }

    Bounds centres;
    Vec3 normals;
    for (const Node& leaf : leaves) {
        centres.include(leaf.patch.centre);
        normals += leaf.patch.normal;
    }
    Patch all{centres.centre(), 0, normalize_or(normals, {0, 0, 1}), 0};
    for (const Node& leaf : leaves) {
        const auto& [centre, radius, normal, spread] = leaf.patch;
        all.radius = std::max(all.radius, length(centre - all.centre) + radius);
        all.spread = std::max(all.spread, length(normal - all.normal) + spread);
    }
    nodes.push_back({all, end});

    const Vec3 size = centres.size();
    int axis = 0;
    while (size[axis] < max_component(size)) {
        ++axis;
    }
    const std::span<Node> first_half = leaves.first(leaves.size() / 2);
    std::ranges::nth_element(leaves, first_half.end(), {},
                             [axis](const Node& leaf) { return leaf.patch.centre[axis]; });
    append_tree(first_half, nodes);
    append_tree(leaves.subspan(first_half.size()), nodes);
}

}  // namespace pellucid
