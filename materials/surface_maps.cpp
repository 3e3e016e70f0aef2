#include "materials/surface_maps.h"

#include "core/math/frame.h"

namespace pellucid {
namespace {

Vec3 apply_normal_map(const Texture& map, const SurfacePoint& point, const Tangents& tangents) {
    const Rgb tilt = map.at(point.uv) * 2 - Rgb{1.0F};
    const Vec3 n = point.normal;
    const Vec3 tangent = normalize_or(tangents.along_u - n * dot(n, tangents.along_u), {});
    const Vec3 bitangent = facing(cross(n, tangent), tangents.along_v);  // UVs may be mirrored.
    return normalize_or(tangent * tilt[0] + bitangent * tilt[1] + n * std::max(tilt[2], 0.0F), n);
}

/// Subtracts the gradient of the height along the surface (Mikkelsen 2010).
Vec3 apply_bump(const Texture& height, const SurfacePoint& point, const Tangents& tangents) {
    const Vec2 grain = height.pattern()->grain();
    const auto slope = [&](Vec2 step, float size) {
        return (height.scalar_at(point.uv + step * 0.5F) -
                height.scalar_at(point.uv - step * 0.5F)) /
               size;
    };
    const Vec3 n = point.normal;
    const Vec3 across_v = cross(tangents.along_v, n);
    const Vec3 across_u = cross(n, tangents.along_u);
    const float area = dot(tangents.along_u, across_v);
    const Vec3 gradient =
        across_v * slope({grain.x, 0}, grain.x) + across_u * slope({0, grain.y}, grain.y);
    return normalize_or(n * std::abs(area) - gradient * std::copysign(1.0F, area), n);
}

}  // namespace

std::vector<Parameter<SurfaceMaps>> SurfaceMaps::shared_parameters() {
    return {
        parameter("normal_map", &SurfaceMaps::normal_map,
                  "Normals in tangent space, with green towards the top of the image."),
        parameter("bump", &SurfaceMaps::bump, "Height, which tilts the normal only.").unit("mm"),
    };
}

SurfacePoint SurfaceMaps::surface(const Shape& shape, const Hit& hit) const {
    SurfacePoint point = shape.surface(hit);
    if ((normal_map || bump) && shape.has_uvs()) {
        const Tangents tangents = shape.tangents(hit.triangle);
        if (normal_map) {
            point.normal = apply_normal_map(*normal_map, point, tangents);
        }
        if (bump && bump->pattern() != nullptr) {
            point.normal = apply_bump(*bump, point, tangents);
        }
        if (dot(point.normal, point.face_normal) < 0) {
            point.normal = mirror(point.normal, point.face_normal);
        }
    }
    return point;
}

}  // namespace pellucid
