#include "core/geometry/patches.h"

#include <bit>

#include "core/math/frame.h"

// Highway compiles this file once for each instruction set, and picks the best at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/geometry/patches.cpp"
#include <hwy/foreach_target.h>  // Must come first.

#include "core/math/simd.h"

HWY_BEFORE_NAMESPACE();
namespace pellucid::HWY_NAMESPACE {
namespace {

/// From the origin.
HWY_INLINE Float squared_distance_to_edge(const Vector& from, const Vector& to) {
    const Vector edge = to - from;
    const Float along = hn::Neg(dot(from, edge)) / hn::Max(dot(edge, edge), all(1e-30F));
    const Vector nearest = add_scaled(from, edge, hn::Clamp(along, all(0), all(1)));
    return dot(nearest, nearest);
}

/// A corner, as seen along a ray.
struct Projected {
    Float x;
    Float y;
};

/// The two products are compared rather than subtracted, so that no fused multiplication can make
/// the triangles on either side of an edge disagree.
HWY_INLINE Mask is_left_of(const Projected& from, const Projected& to) {
    return from.x * to.y >= from.y * to.x;
}

HWY_INLINE Vec2 barycentric_of(const Corners& p, Vec3 origin, const Frame& frame) {
    const auto [a, b, c] = std::array{frame.to_local(p[0] - origin), frame.to_local(p[1] - origin),
                                      frame.to_local(p[2] - origin)};
    const float second = c.x * a.y - c.y * a.x;
    const float third = a.x * b.y - a.y * b.x;
    const float total = std::max(b.x * c.y - b.y * c.x + second + third, 1e-30F);
    return {std::clamp(second / total, 0.0F, 1.0F), std::clamp(third / total, 0.0F, 1.0F)};
}

}  // namespace

void gaps_to_patches(const Patches& patches, Vec3 point, Row& gaps) {
    for (int first = 0; first < bundle_size; first += register_width()) {
        const Vector offset = load_vector(patches.centre, first) - all(point);
        hn::StoreU(hn::Sqrt(dot(offset, offset)) * all(1 - 0x1P-20F) - load(patches.radius, first),
                   floats, &gaps[first]);
    }
}

void gaps_to_triangles(const Cluster& cluster, Vec3 point, Row& gaps) {
    for (int first = 0; first < bundle_size; first += register_width()) {
        const Vector a = load_vector(cluster.corners[0], first) - all(point);
        const Vector b = load_vector(cluster.corners[1], first) - all(point);
        const Vector c = load_vector(cluster.corners[2], first) - all(point);
        const Vector normal = load_vector(cluster.face_normal, first);
        const Float least_inside =
            hn::Min(hn::Min(dot(cross(a, b - a), normal), dot(cross(b, c - b), normal)),
                    dot(cross(c, a - c), normal));
        const Float to_edges =
            hn::Min(hn::Min(squared_distance_to_edge(a, b), squared_distance_to_edge(b, c)),
                    squared_distance_to_edge(c, a));
        hn::StoreU(
            hn::IfThenElse(least_inside > all(0), hn::Abs(dot(a, normal)), hn::Sqrt(to_edges)),
            floats, &gaps[first]);
    }
}

std::optional<Hit> exit_among(std::span<const Cluster* const> clusters, std::uint32_t shape,
                              const Ray& ray) {
    const Frame frame(ray.direction);
    const Vector origin = all(ray.origin);
    const Vector along = all(ray.direction);
    const Vector across = all(frame.x);
    const Vector upward = all(frame.y);
    float nearest = ray.reach;
    const Cluster* found = nullptr;
    int found_slot = 0;
    for (const Cluster* cluster : clusters) {
        for (int first = 0; first < bundle_size; first += register_width()) {
            const Vector a = load_vector(cluster->corners[0], first) - origin;
            const Vector b = load_vector(cluster->corners[1], first) - origin;
            const Vector c = load_vector(cluster->corners[2], first) - origin;
            const Projected pa{dot(a, across), dot(a, upward)};
            const Projected pb{dot(b, across), dot(b, upward)};
            const Projected pc{dot(c, across), dot(c, upward)};
            const Mask is_pierced =
                hn::And(hn::And(is_left_of(pa, pb), is_left_of(pb, pc)), is_left_of(pc, pa));
            if (hn::AllFalse(floats, is_pierced)) {
                continue;
            }
            const Vector normal = load_vector(cluster->face_normal, first);
            const Float depth = dot(a, normal);
            const Float climb = dot(along, normal);
            const Float clearance = load(cluster->clearance, first);
            const Mask is_ahead = hn::And(depth >= hn::Neg(clearance), climb > all(0));
            alignas(64) Row distances;
            hn::Store(hn::Max(depth - clearance, all(0)) / climb, floats, distances.data());
            for (std::uint32_t rest = bits_of(hn::And(is_pierced, is_ahead)); rest != 0;
                 rest &= rest - 1) {
                if (const int lane = std::countr_zero(rest); distances[lane] <= nearest) {
                    nearest = distances[lane];
                    found = cluster;
                    found_slot = first + lane;
                }
            }
        }
    }
    if (found == nullptr) {
        return std::nullopt;
    }
    return Hit{nearest, shape, found->triangles[found_slot],
               barycentric_of(found->corners_in(found_slot), ray.origin, frame)};
}

}  // namespace pellucid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pellucid {

HWY_EXPORT(gaps_to_patches);
HWY_EXPORT(gaps_to_triangles);
HWY_EXPORT(exit_among);

void measure_gaps(const Patches& patches, Vec3 point, Row& gaps) {
    HWY_DYNAMIC_DISPATCH(gaps_to_patches)(patches, point, gaps);
}

void measure_gaps(const Cluster& cluster, Vec3 point, Row& gaps) {
    HWY_DYNAMIC_DISPATCH(gaps_to_triangles)(cluster, point, gaps);
}

std::optional<Hit> first_exit(std::span<const Cluster* const> clusters, std::uint32_t shape,
                              const Ray& ray) {
    return HWY_DYNAMIC_DISPATCH(exit_among)(clusters, shape, ray);
}

}  // namespace pellucid
#endif
