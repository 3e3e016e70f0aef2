#include "core/geometry/geometry.h"

#include <tbb/collaborative_call_once.h>

#include "core/geometry/triangle.h"

namespace pellucid {
namespace {

SurfacePoint middle_of(const Shape& shape, std::uint32_t triangle) {
    return shape.surface({.triangle = triangle, .barycentric = {1.0F / 3, 1.0F / 3}}, false);
}

/// What a crossing adds to the winding number of the points before it on the ray.
int winding_of(const Hit& hit) { return hit.from_outside ? -1 : 1; }

const std::vector<Hit>& all_crossings(const Bvh& bvh, const Ray& ray, std::uint32_t shape) {
    thread_local std::vector<Hit> hits;
    bvh.crossings({ray.origin, ray.direction}, shape, hits);
    return hits;
}

int winding_number(const Bvh& bvh, std::uint32_t shape, Vec3 point) {
    const Vec3 along_no_axis_or_diagonal{0.3617F, 0.7919F, 0.4920F};
    int winding = 0;
    for (const Hit& hit : all_crossings(bvh, {point, along_no_axis_or_diagonal}, shape)) {
        winding += winding_of(hit);
    }
    return winding;
}

/// Where a surface has folded through itself, the body thins to a wedge, and a ray that started a
/// clearance beneath its very tip would start outside. Such a hit is moved a little way along its
/// face.
void keep_off_wedge(const Bvh& bvh, const Shape& shape, Hit& hit) {
    const auto has_room_beneath = [&](const Hit& tried) {
        const SurfacePoint point = shape.surface(tried);
        const Ray down{point.position, -point.face_normal, 3 * point.clearance};
        return !bvh.occluded({down.at(point.clearance / 2), down.direction, down.reach}) &&
               winding_number(bvh, hit.shape, down.at(point.clearance)) > 0;
    };
    if (has_room_beneath(hit)) {
        return;
    }
    for (const float share : {0x1P-10F, 0x1P-7F, 0x1P-4F, 0x1P-1F}) {
        for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
            Hit moved = hit;
            moved.barycentric = mix(hit.barycentric, corner, share);
            if (has_room_beneath(moved)) {
                hit = moved;
                return;
            }
        }
    }
}

/// The face by which a ray gets into or out of a body at a hit, unless the hit is buried. This
/// counts the winding number on each side along the very ray that found it, so that the surface has
/// no crack where two faces cross.
std::optional<Hit> exposed_face(const Bvh& bvh, const Shape& shape, const Ray& ray,
                                const Hit& hit) {
    // Faces that touch count as one crossing, so a wall between two parts is no surface.
    const float cosine = std::abs(dot(shape.face_normal(hit.triangle), ray.direction));
    const float touching =
        (shape.rounding_error() + hit.distance * Shape::rounding) / std::max(cosine, 0.01F);
    int beyond = 0;
    int here = 0;
    Hit opposite = hit;
    for (const Hit& other : all_crossings(bvh, ray, hit.shape)) {
        const float ahead = other.distance - hit.distance;
        if (ahead > touching) {
            beyond += winding_of(other);
        } else if (ahead >= -touching) {
            here += winding_of(other);
            opposite = other.from_outside != hit.from_outside ? other : opposite;
        }
    }
    const bool is_inside = beyond > 0;
    if (is_inside == (beyond + here > 0)) {
        return std::nullopt;
    }
    // Of faces that lie folded on one another, the one that was hit may look the wrong way.
    opposite.distance = std::max(opposite.distance, hit.distance);
    return is_inside == hit.from_outside ? hit : opposite;
}

}  // namespace

struct Geometry::LazyTree {
    tbb::collaborative_once_flag is_begun;  // Threads that wait for the tree help to build it.
    std::optional<PatchTree> tree;
};

Geometry::Geometry(std::vector<Shape> shapes)
    : shapes_(std::move(shapes)), bvh_(shapes_), trees_(shapes_.size()) {
    for (const Shape& shape : shapes_) {
        bounds_.include(shape.bounds().low);
        bounds_.include(shape.bounds().high);
        const auto touches = [&](const Shape& other) {
            const Vec3 gap = max(other.bounds().low - shape.bounds().high,
                                 shape.bounds().low - other.bounds().high);
            return &other != &shape && max_component(gap) <= 4 * shape.rounding_error();
        };
        has_neighbours_.push_back(shape.is_body && std::ranges::any_of(shapes_, touches));
        may_fold_ = may_fold_ || (shape.is_body && shape.is_displaced());
        facts_.emplace_back(shape.triangles().size());
    }
}

Geometry::~Geometry() = default;

const PatchTree& Geometry::patches(std::uint32_t shape) const {
    LazyTree& lazy = trees_[shape];
    tbb::collaborative_call_once(lazy.is_begun, [&] { lazy.tree.emplace(shapes_[shape]); });
    return *lazy.tree;
}

float Geometry::thickness(std::uint32_t shape, std::uint32_t triangle) const {
    std::atomic<float>& known = facts_[shape][triangle].thickness;
    float thickness = known.load(std::memory_order_relaxed);
    if (thickness == 0) {
        const SurfacePoint middle = middle_of(shapes_[shape], triangle);
        const std::optional<Hit> hit = intersect(middle.leave(-middle.face_normal));
        thickness = middle.clearance + (hit ? hit->distance : 0);
        known.store(thickness, std::memory_order_relaxed);
    }
    return thickness;
}

std::optional<Hit> Geometry::pass_buried(const Ray& ray, std::optional<Hit> hit) const {
    while (hit && !is_wholly_exposed(*hit)) {
        if (const std::optional<Hit> face = exposed_face(bvh_, shapes_[hit->shape], ray, *hit)) {
            hit = face;
            break;
        }
        hit = bvh_.intersect(ray, just_past(*hit));
    }
    if (hit && !is_wholly_exposed(*hit) && shapes_[hit->shape].is_displaced()) {
        keep_off_wedge(bvh_, shapes_[hit->shape], *hit);
    }
    return hit;
}

bool Geometry::encloses(std::uint32_t shape, Vec3 point) const {
    return shapes_[shape].is_body && shapes_[shape].bounds().contains(point) &&
           winding_number(bvh_, shape, point) > 0;
}

Geometry::Exposure Geometry::find_exposure(const Hit& hit) const {
    const Exposure exposure =
        shapes_[hit.shape].is_body ? examine(hit.shape, hit.triangle) : Exposure::whole;
    facts_[hit.shape][hit.triangle].exposure.store(exposure, std::memory_order_relaxed);
    return exposure;
}

/// A triangle is wholly exposed if a copy that floats just above it lies outside the body at one
/// point and crosses no face.
Geometry::Exposure Geometry::examine(std::uint32_t shape, std::uint32_t triangle) const {
    const SurfacePoint middle = middle_of(shapes_[shape], triangle);
    const Vec3 centre = middle.position + middle.face_normal * middle.clearance;
    if (winding_number(bvh_, shape, centre) != 0) {
        return Exposure::doubtful;
    }

    Corners copy = shapes_[shape].corners(triangle);
    float radius = 0;
    for (Vec3& corner : copy) {
        corner = centre + (corner - middle.position) * 0.998F;  // To clear its neighbours.
        radius = std::max(radius, length(corner - centre));
    }
    bool crossed = false;
    patches(shape).visit_near(centre, radius, [&](const Cluster& cluster, const Row& distances) {
        for (int slot = 0; slot < bundle_size && !crossed; ++slot) {
            crossed = distances[slot] <= radius && cluster.triangles[slot] != triangle &&
                      triangles_cross(copy, cluster.corners_in(slot));
        }
        return crossed ? 0 : radius;
    });
    return crossed ? Exposure::doubtful : Exposure::whole;
}

}  // namespace pellucid
