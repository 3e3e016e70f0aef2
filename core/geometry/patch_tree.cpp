#include "core/geometry/patch_tree.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include "core/geometry/facet.h"
#include "core/geometry/triangle.h"

namespace pellucid {
namespace {

struct Item {
    Vec3 centre;
    std::uint32_t triangle;
};

/// Orders triangles so that each run of 16, of 256 and so on lies close together.
// NOLINTNEXTLINE(misc-no-recursion): each call about halves the items.
void arrange(std::span<Item> items) {
    if (items.size() <= bundle_size) {
        return;
    }
    Bounds centres;
    for (const Item& item : items) {
        centres.include(item.centre);
    }
    const Vec3 size = centres.size();
    int axis = 0;
    while (size[axis] < max_component(size)) {
        ++axis;
    }
    std::size_t run = bundle_size;
    while (run * bundle_size < items.size()) {
        run *= bundle_size;
    }
    const std::span<Item> front = items.first((items.size() + run - 1) / run / 2 * run);
    const std::span<Item> back = items.subspan(front.size());
    std::ranges::nth_element(items, front.end(), {},
                             [axis](const Item& item) { return item.centre[axis]; });
    if (items.size() > 8192) {
        // NOLINTNEXTLINE(misc-no-recursion)
        tbb::parallel_invoke([front] { arrange(front); }, [back] { arrange(back); });
    } else {
        arrange(front);
        arrange(back);
    }
}

/// Whether a triangle is too small for rounding to tell which rays pass through it.
bool is_speck(const Corners& p, float rounding) {
    return area_normal(p) == Vec3{} ||
           max_component(max(abs(p[1] - p[0]), abs(p[2] - p[0]))) < rounding / 4;
}

void put(VectorRow& rows, int slot, Vec3 value) {
    for (int axis = 0; axis < 3; ++axis) {
        rows[axis][slot] = value[axis];
    }
}

void put(Patches& patches, int slot, const Patch& patch) {
    put(patches.centre, slot, patch.centre);
    patches.radius[slot] = patch.radius;
    put(patches.normal, slot, patch.normal);
    patches.spread[slot] = patch.spread;
}

Patch bounds_of(const Patches& patches) {
    Bounds box;
    Vec3 normals;
    for (int slot = 0; slot < bundle_size; ++slot) {
        box.include(patches[slot].centre);
        normals += patches[slot].normal;
    }
    Patch all{box.centre(), 0, normalize_or(normals, {0, 0, 1}), 0};
    for (int slot = 0; slot < bundle_size; ++slot) {
        const auto [centre, radius, normal, spread] = patches[slot];
        all.radius = std::max(all.radius, length(centre - all.centre) + radius);
        all.spread = std::max(all.spread, length(normal - all.normal) + spread);
    }
    all.radius *= 1 + Shape::rounding;
    return all;
}

/// Calls `fill(bundle, slot, item)` for every slot. Spare slots get the last item.
template <class Fill>
void fill_bundles(std::size_t items, Fill fill) {
    tbb::parallel_for(std::size_t{0}, (items + bundle_size - 1) / bundle_size,
                      [&](std::size_t bundle) {
                          for (int slot = 0; slot < bundle_size; ++slot) {
                              fill(bundle, slot, std::min(bundle * bundle_size + slot, items - 1));
                          }
                      });
}

}  // namespace

PatchTree::PatchTree(const Shape& shape)
    : triangle_count_(shape.triangles().size()),
      clusters_((triangle_count_ + bundle_size - 1) / bundle_size) {
    std::vector<Item> items(triangle_count_);
    for (std::uint32_t triangle = 0; triangle < items.size(); ++triangle) {
        const auto [a, b, c] = shape.corners(triangle);
        items[triangle] = {a + b + c, triangle};
    }
    arrange(items);

    levels_.emplace_back(clusters_.size());
    fill_bundles(items.size(), [&](std::size_t bundle, int slot, std::size_t item) {
        const std::uint32_t triangle = items[item].triangle;
        const Facet facet = Facet::of(shape, triangle);
        Cluster& cluster = clusters_[bundle];
        for (int corner = 0; corner < 3; ++corner) {
            put(cluster.corners[corner], slot, facet.corners[corner]);
        }
        put(cluster.face_normal, slot,
            is_speck(facet.corners, shape.rounding_error()) ? Vec3{} : shape.face_normal(triangle));
        cluster.clearance[slot] = shape.clearance(triangle);
        cluster.triangles[slot] = triangle;

        Patch patch = facet.bounds();
        patch.spread = std::max(patch.spread, length(shape.face_normal(triangle) - patch.normal));
        put(levels_[0][bundle], slot, patch);
    });
    while (levels_.back().size() > 1) {
        const std::vector<Patches>& below = levels_.back();
        std::vector<Patches> level((below.size() + bundle_size - 1) / bundle_size);
        fill_bundles(below.size(), [&](std::size_t bundle, int slot, std::size_t item) {
            put(level[bundle], slot, bounds_of(below[item]));
        });
        levels_.push_back(std::move(level));
    }
}

}  // namespace pellucid
