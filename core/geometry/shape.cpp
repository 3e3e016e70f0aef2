#include "core/geometry/shape.h"

#include <utility>

#include "core/geometry/triangle.h"
#include "core/math/frame.h"
#include "core/textures/host.h"

namespace pellucid {
namespace {

/// The most that rounding can do to each coordinate of a point on a triangle.
Vec3 error_on(const Corners& p) {
    return max(max(abs(p[0]), abs(p[1])), abs(p[2])) * Shape::rounding;
}

/// The barycentric weights that keep a point a little in from every edge. A ray that started closer
/// to a sharp edge could start on the wrong side of the neighbouring face.
Vec3 least_weights(const Corners& p) {
    const float margin = 8 * max_component(error_on(p));
    const float twice_area = length(area_normal(p));
    const auto opposite = [&](Vec3 edge) {
        return std::min(0.25F, margin * length(edge) / twice_area);
    };
    return {opposite(p[2] - p[1]), opposite(p[0] - p[2]), opposite(p[1] - p[0])};
}

}  // namespace

Shape::Shape(Mesh mesh, const Placement& placement) : Shape(std::move(mesh), placement, {}) {}

Shape::Shape(Mesh mesh, const Placement& placement, Host host, std::vector<Vec3> undisplaced)
    : mesh_(std::move(mesh)),
      undisplaced_(std::move(undisplaced)),
      to_object_(host.to_world.inverse()),
      origin_(placement.origin),
      units_per_mm_(1 / placement.mm_per_unit) {
    for (std::size_t i = 0; i < mesh_.positions.size(); ++i) {
        host.bounds.include(undisplaced_.empty() ? to_object_.point(mesh_.positions[i])
                                                 : to_double(undisplaced_[i]));
    }
    host_ = std::make_shared<const Host>(std::move(host));

    positions_.reserve(mesh_.positions.size() + 1);
    for (const Vec3d position : std::exchange(mesh_.positions, {})) {
        positions_.push_back(placement.point(position));
    }
    positions_.emplace_back();

    faces_.reserve(mesh_.triangles.size());
    double twice_area = 0;
    double six_volumes = 0;
    for (std::uint32_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
        const Corners p = corners(triangle);
        for (const Vec3 corner : p) {
            bounds_.include(corner);
        }
        const Vec3d normal = cross(to_double(p[1] - p[0]), to_double(p[2] - p[0]));
        twice_area += length(normal);
        six_volumes += dot(normal, to_double(p[0] - positions_[0]));

        // Only rounding along the normal matters, so a face through the origin needs almost no
        // room.
        const Vec3 unit = unit_normal(p, {0, 0, 1});
        const Vec3 error = error_on(p);
        faces_.push_back({unit, dot(abs(unit), error) + max_component(error) * 0x1P-12F,
                          max_component(least_weights(p))});
    }
    area_ = static_cast<float>(twice_area / 2);
    volume_ = static_cast<float>(six_volumes / 6);
}

Corners Shape::corner_normals(std::uint32_t triangle) const {
    if (mesh_.normal_triangles.empty()) {
        return {};
    }
    const auto [a, b, c] = mesh_.normal_triangles[triangle];
    return {mesh_.normals[a], mesh_.normals[b], mesh_.normals[c]};
}

std::array<Vec2, 3> Shape::corner_uvs(std::uint32_t triangle) const {
    const auto [a, b, c] = mesh_.uv_triangles[triangle];
    return {mesh_.uvs[a], mesh_.uvs[b], mesh_.uvs[c]};
}

float Shape::radius_of_curvature() const {
    double total = 0;
    for (std::uint32_t triangle = 0; triangle < mesh_.normal_triangles.size(); ++triangle) {
        const Corners p = corners(triangle);
        const Triangle& n = mesh_.normal_triangles[triangle];
        float turn = 0;
        float perimeter = 0;
        for (int i = 0; i < 3; ++i) {
            turn += length(mesh_.normals[n[i]] - mesh_.normals[n[(i + 1) % 3]]);
            perimeter += length(p[i] - p[(i + 1) % 3]);
        }
        if (perimeter > 0 && !is_cap(triangle)) {
            total += turn / perimeter * length(area_normal(p)) / 2;
        }
    }
    return total > 0 ? static_cast<float>(area_ / total) : infinity;
}

SurfacePoint Shape::surface(const Hit& hit, bool has_site) const {
    const Corners p = corners(hit.triangle);
    Vec3 w{1 - hit.barycentric.x - hit.barycentric.y, hit.barycentric.x, hit.barycentric.y};
    if (!(-max_component(-w) > faces_[hit.triangle].rim)) [[unlikely]] {
        w = max(least_weights(p), w);
        w = w / (w.x + w.y + w.z);
    }
    SurfacePoint point = face(hit.triangle);
    point.position += (p[1] - p[0]) * w.y + (p[2] - p[0]) * w.z;

    const auto interpolate = [&](const auto& values, const Triangle& at) {
        return values[at[0]] * w.x + values[at[1]] * w.y + values[at[2]] * w.z;
    };
    if (!mesh_.normal_triangles.empty()) {
        const Vec3 smooth = interpolate(mesh_.normals, mesh_.normal_triangles[hit.triangle]);
        point.normal = facing(normalize_or(smooth, point.face_normal), point.face_normal);
    }
    if (!has_site) {
        return point;
    }
    if (has_uvs()) {
        point.site.uv = interpolate(mesh_.uvs, mesh_.uv_triangles[hit.triangle]);
    }
    point.site.world = to_world(point.position);
    point.site.object = undisplaced_.empty()
                            ? to_object_.point(point.site.world)
                            : to_double(interpolate(undisplaced_, mesh_.triangles[hit.triangle]));
    point.site.host = host_.get();
    return point;
}

Chart Shape::chart(std::uint32_t triangle) const {
    const Corners p = corners(triangle);
    const Vec3d first = to_double(p[1] - p[0]);
    const Vec3d second = to_double(p[2] - p[0]);
    // The step that is `s` times the first edge plus `t` times the second.
    const auto axis = [&](double s, double t) {
        const auto change = [&](const auto& values, const Triangle& at) {
            return (values[at[1]] - values[at[0]]) * static_cast<float>(s) +
                   (values[at[2]] - values[at[0]]) * static_cast<float>(t);
        };
        const Vec3d step = first * s + second * t;
        const Vec3d world = step * units_per_mm_;
        return Chart::Axis{
            to_float(step), has_uvs() ? change(mesh_.uvs, mesh_.uv_triangles[triangle]) : Vec2{},
            undisplaced_.empty() ? to_object_.vector(world)
                                 : to_double(change(undisplaced_, mesh_.triangles[triangle])),
            world};
    };
    const double twice_area = length(cross(first, second));
    if (twice_area == 0) {
        return {};
    }
    return {
        {axis(1, 0), axis(-dot(first, second) / twice_area, squared_length(first) / twice_area)}};
}

}  // namespace pellucid
