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
        Chart undisplaced = chart;
        for (Chart::Axis& axis : undisplaced.axes) {
            axis.world = host.to_world.vector(axis.object);
        }
        point.normal = bumped_normal(point.normal, *host.bump, host.undisplaced(point.site),
                                     undisplaced, 1, blur);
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
