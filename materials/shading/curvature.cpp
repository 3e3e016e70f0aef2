#include "materials/shading/curvature.h"

#include "core/geometry/triangle.h"

namespace pellucid {

VertexValues mesh_curvature(const Geometry& geometry, std::span<const std::uint32_t> shapes) {
    VertexValues curvature{std::vector<std::vector<float>>(geometry.shapes().size())};
    for (const std::uint32_t index : shapes) {
        const Shape& shape = geometry.shape(index);
        std::vector<float> turns(shape.positions().size());
        std::vector<float> lengths(turns.size());
        for (std::uint32_t face = 0; face < shape.triangles().size() && !shape.is_cap(face);
             ++face) {
            const Corners p = shape.corners(face);
            const Corners n = shape.corner_normals(face);
            for (int i = 0; i < 3; ++i) {
                for (const int other : {(i + 1) % 3, (i + 2) % 3}) {
                    turns[shape.triangles()[face][i]] += length(n[other] - n[i]);
                    lengths[shape.triangles()[face][i]] += length(p[other] - p[i]);
                }
            }
        }
        std::ranges::transform(turns, lengths, std::back_inserter(curvature.by_shape[index]),
                               [](float turn, float span) { return span > 0 ? turn / span : 0; });
    }
    return curvature;
}

float screen_curvature(const ShadingPoint& point, const Camera& camera) {
    const Corners p = point.shape.corners(point.hit.triangle);
    const Corners n = point.shape.corner_normals(point.hit.triangle);
    const Vec3 blended = blended_normal(point.shape, point.hit);
    const Vec3 face = area_normal(p);

    Vec3 width_of_position;
    Vec3 width_of_normal;
    for (const Vec3 axis : {camera.right, camera.up}) {
        // Where the next pixel's ray meets the face's plane, up to a factor that cancels.
        const Vec3 step = axis * dot(point.to_viewer, face) - point.to_viewer * dot(axis, face);
        const Vec3 turn = ((n[1] - n[0]) * dot(cross(step, p[2] - p[0]), face) +
                           (n[2] - n[0]) * dot(cross(p[1] - p[0], step), face)) /
                          squared_length(face);
        width_of_position += abs(step);
        width_of_normal += abs(turn - point.smooth_normal * dot(turn, point.smooth_normal));
    }
    const float curvature = length(width_of_normal) / (length(width_of_position) * length(blended));
    return std::isfinite(curvature) ? curvature : 0;
}

}  // namespace pellucid
