#include "materials/surface_maps.h"

#include "core/math/frame.h"
#include "core/textures/bump.h"
#include "core/textures/host.h"

namespace pellucid {
namespace {

Vec3 apply_normal_map(Rgb texel, Vec3 n, const Chart& chart) {
    const Rgb tilt = texel * 2 - Rgb{1.0F};
    const auto [u, v] = chart.along_uvs().axes;
    const Vec3 tangent = normalize_or(u.step - n * dot(n, u.step), {});
    const Vec3 bitangent = facing(cross(n, tangent), v.step);  // UVs may be mirrored.
    return normalize_or(tangent * tilt[0] + bitangent * tilt[1] + n * std::max(tilt[2], 0.0F), n);
}

/// A displaced mesh keeps the normals that it had. Tilting them by the whole slope of the height
/// gives those of the true surface, with no trace of the facets and all detail finer than they are.
Vec3 displaced_normal(const SurfacePoint& point, const Host& host, Chart chart,
                      const Footprint& blur) {
    const double mm_per_unit = length(chart.axes[0].step) / length(chart.axes[0].world);
    const double stretch = length(host.to_world.transposed(to_double(point.normal)));
    for (Chart::Axis& axis : chart.axes) {
        axis.world = host.to_world.vector(axis.object);
    }
    const Vec3 normal = bumped_normal(point.normal, *host.bump, host.undisplaced(point.site), chart,
                                      static_cast<float>(mm_per_unit * stretch), blur);
    // Where the height jumps it has no slope, and only the face knows of the cliff.
    const bool is_cliff =
        dot(point.face_normal, point.normal) < 0.5F && dot(point.face_normal, normal) < 0.7F;
    return is_cliff ? point.face_normal : normal;
}

}  // namespace

std::vector<Parameter<SurfaceMaps>> SurfaceMaps::shared_parameters() {
    return {
        parameter("normal_map", &SurfaceMaps::normal_map,
                  "Normals in tangent space, with green towards the top of the image."),
        parameter("bump", &SurfaceMaps::bump, "Height, which tilts the normal only.").unit("mm"),
    };
}

SurfacePoint SurfaceMaps::surface(const Shape& shape, const Hit& hit, const Footprint& blur) const {
    SurfacePoint point = shape.surface(hit);
    const Host& host = shape.host();
    if (!normal_map && !bump && !host.bump) {
        return point;
    }
    const Chart chart = shape.chart(hit.triangle);
    if (host.bump) {
        point.normal = displaced_normal(point, host, chart, blur);
    }
    if (normal_map) {
        point.normal = apply_normal_map(normal_map->at(point.site, blur), point.normal, chart);
    }
    if (bump) {
        point.normal = bumped_normal(point.normal, *bump, point.site, chart, 1, blur);
    }
    if (dot(point.normal, point.face_normal) < 0) {
        point.normal = mirror(point.normal, point.face_normal);
    }
    return point;
}

}  // namespace pellucid
