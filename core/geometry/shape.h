#pragma once

#include "core/geometry/transform.h"
#include "core/math/placement.h"
#include "core/math/ray.h"
#include "core/site.h"

namespace pellucid {

/// Where a ray meets a triangle.
struct Hit {
    float distance = 0;  // mm
    std::uint32_t shape = 0;
    std::uint32_t triangle = 0;
    Vec2 barycentric;  // The weights of the second and third corners.
    bool from_outside = false;
};

/// A point on a surface. Normals are of unit length and point outward.
struct SurfacePoint {
    Vec3 position;
    Vec3 face_normal;  // The triangle's own: it alone decides what is inside.
    Vec3 normal;       // For shading.
    Site site;
    float clearance = 0;  // mm: more than rounding can misplace a point across the face.

    /// How far a ray that hits here after `distance` has come through a medium. A medium stops a
    /// clearance short of the face, where rays start, so that none is skipped or counted twice.
    [[nodiscard]] float distance_in_medium(Vec3 direction, float distance) const {
        return std::max(distance - clearance / std::abs(dot(direction, face_normal)), 0.0F);
    }

    /// A ray that starts clear of the surface, on the side that it heads for.
    [[nodiscard]] Ray leave(Vec3 direction, float reach = infinity) const {
        return {position + face_normal * std::copysign(clearance, dot(direction, face_normal)),
                direction, reach};
    }
};

using Corners = std::array<Vec3, 3>;

/// A mesh in its place in the scene.
class Shape {
public:
    /// Relative to a coordinate, a generous bound on what rounding does to it: 16 half-ulps.
    static constexpr float rounding = 0x1P-20F;

    std::uint32_t material = 0;
    int priority = 0;
    /// Closed and wound outward. Faces that lie within a body's own volume are not its surface.
    bool is_body = false;

    /// The mesh is in scene units. `undisplaced` is where each of its vertices lay in object space;
    /// without it, they are taken back there through the host's transform.
    Shape(Mesh mesh, const Placement& placement, Host host, std::vector<Vec3> undisplaced = {});
    /// A shape whose object space is the world's.
    Shape(Mesh mesh, const Placement& placement);

    [[nodiscard]] const std::vector<Vec3>& positions() const { return positions_; }
    [[nodiscard]] const std::vector<Triangle>& triangles() const { return mesh_.triangles; }
    [[nodiscard]] Corners corners(std::uint32_t triangle) const {
        const auto [a, b, c] = mesh_.triangles[triangle];
        return {positions_[a], positions_[b], positions_[c]};
    }
    /// For shading. All three are zero where shading is flat.
    [[nodiscard]] Corners corner_normals(std::uint32_t triangle) const;
    /// For a shape that `has_uvs`.
    [[nodiscard]] std::array<Vec2, 3> corner_uvs(std::uint32_t triangle) const;
    [[nodiscard]] bool has_caps() const { return mesh_.cap_count > 0; }
    [[nodiscard]] bool is_cap(std::uint32_t triangle) const {
        return triangle + mesh_.cap_count >= mesh_.triangles.size();
    }
    [[nodiscard]] const Host& host() const { return *host_; }
    [[nodiscard]] bool is_displaced() const { return !undisplaced_.empty(); }
    [[nodiscard]] bool has_uvs() const { return !mesh_.uv_triangles.empty(); }

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// The most that rounding can do to a coordinate anywhere on it, in mm.
    [[nodiscard]] float rounding_error() const {
        return max_component(max(-bounds_.low, bounds_.high)) * rounding;
    }
    [[nodiscard]] float area() const { return area_; }      // mm^2
    [[nodiscard]] float volume() const { return volume_; }  // mm^3, if it is a body
    /// The reciprocal of the mean unsigned curvature of the shading normals, in mm. Infinite when
    /// shading is flat.
    [[nodiscard]] float radius_of_curvature() const;

    [[nodiscard]] Vec3 face_normal(std::uint32_t triangle) const { return faces_[triangle].normal; }
    [[nodiscard]] float clearance(std::uint32_t triangle) const {
        return faces_[triangle].clearance;
    }
    /// What all points of a triangle share: `face_normal` and `clearance`.
    [[nodiscard]] SurfacePoint face(std::uint32_t triangle) const {
        const Face& face = faces_[triangle];
        return {
            positions_[mesh_.triangles[triangle][0]], face.normal, face.normal, {}, face.clearance};
    }
    /// Without `has_site`, the site is left blank.
    [[nodiscard]] SurfacePoint surface(const Hit& hit, bool has_site = true) const;
    /// Its axes are at right angles, and of equal length.
    [[nodiscard]] Chart chart(std::uint32_t triangle) const;

private:
    struct Face {
        Vec3 normal;
        float clearance;
        float rim;  // Points whose barycentric weights are all above this are clear of the edges.
    };

    [[nodiscard]] Vec3d to_world(Vec3 position) const {
        return origin_ + to_double(position) * units_per_mm_;
    }

    Mesh mesh_;                    // Without its positions.
    std::vector<Vec3> positions_;  // With a spare at the end, as Embree reads 16 bytes at a time.
    std::vector<Vec3> undisplaced_;
    std::vector<Face> faces_;
    std::shared_ptr<const Host> host_;
    Transform to_object_;
    Vec3d origin_;  // In scene units.
    double units_per_mm_;
    Bounds bounds_;
    float area_ = 0;
    float volume_ = 0;
};

}  // namespace pellucid
