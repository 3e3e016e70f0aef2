#pragma once

#include <bit>

#include "core/geometry/patches.h"

namespace pellucid {

/// A tree of patches, sixteen to a node, whose leaves are a shape's triangles. It answers where the
/// surface faces a given way, which a BVH cannot, and lets a search keep the clusters that it
/// found.
class PatchTree {
public:
    explicit PatchTree(const Shape& shape);

    /// A search has these functions:
    ///
    ///     std::uint32_t sift(const Patches&);  // A bit for each that may be of interest.
    ///     bool enter(const Patch&);            // Whether to look at the parts of such a one.
    ///     void arrive(const Patch&, std::uint32_t triangle);  // In its place, at a leaf.
    template <class Search>
    void search(Search& search) const {
        search_node(search, levels_.size() - 1, 0);
    }

    /// Visits each cluster that may have a triangle within `radius` of a point, with the distances
    /// to its triangles, nearest first for the most part. `visit` returns the radius that is left.
    template <class Visit>
    void visit_near(Vec3 point, float radius, Visit visit) const {
        visit_node(point, radius, visit, levels_.size() - 1, 0);
    }

private:
    /// A bit for each slot of a node that is in use.
    [[nodiscard]] std::uint32_t slots_of(std::size_t level, std::size_t node) const {
        const std::size_t below = level == 0 ? triangle_count_ : levels_[level - 1].size();
        return (1U << std::min<std::size_t>(below - node * bundle_size, bundle_size)) - 1;
    }

    template <class Search>
    // NOLINTNEXTLINE(misc-no-recursion): each call goes down a level.
    void search_node(Search& search, std::size_t level, std::size_t node) const {
        const Patches& patches = levels_[level][node];
        for (std::uint32_t rest = search.sift(patches) & slots_of(level, node); rest != 0;
             rest &= rest - 1) {
            const int slot = std::countr_zero(rest);
            if (level == 0) {
                search.arrive(patches[slot], clusters_[node].triangles[slot]);
            } else if (search.enter(patches[slot])) {
                search_node(search, level - 1, node * bundle_size + slot);
            }
        }
    }

    template <class Visit>
    // NOLINTNEXTLINE(misc-no-recursion): each call goes down a level.
    void visit_node(Vec3 point, float& radius, Visit& visit, std::size_t level,
                    std::size_t node) const {
        Row gaps;
        if (level == 0) {
            measure_gaps(clusters_[node], point, gaps);
            radius = visit(clusters_[node], gaps);
            return;
        }
        measure_gaps(levels_[level][node], point, gaps);
        const std::span used(gaps.data(), std::popcount(slots_of(level, node)));
        for (auto nearest = std::ranges::min_element(used); *nearest < radius && radius > 0;
             nearest = std::ranges::min_element(used)) {
            *nearest = infinity;
            visit_node(point, radius, visit, level - 1,
                       node * bundle_size + (nearest - used.begin()));
        }
    }

    std::size_t triangle_count_;
    std::vector<Cluster> clusters_;
    /// From the triangles up. Slot s of node n bounds node 16 n + s of the level below.
    std::vector<std::vector<Patches>> levels_;
};

}  // namespace pellucid
