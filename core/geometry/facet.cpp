#include "core/geometry/facet.h"

#include "core/math/frame.h"

namespace pellucid {
namespace {

float furthest(const Corners& points, Vec3 from) {
    return std::sqrt(std::max({squared_length(points[0] - from), squared_length(points[1] - from),
                               squared_length(points[2] - from)}));
}

std::array<Corners, 4> quarters_of(const Corners& p) {
    const Corners middle{(p[0] + p[1]) / 2, (p[1] + p[2]) / 2, (p[2] + p[0]) / 2};
    return {{{p[0], middle[0], middle[2]},
             {middle[0], p[1], middle[1]},
             {middle[2], middle[1], p[2]},
             middle}};
}

Corners part_of(const Corners& p, Vec3 least) {
    const Vec3 shared = p[0] * least.x + p[1] * least.y + p[2] * least.z;
    const float rest = 1 - least.x - least.y - least.z;
    return {shared + p[0] * rest, shared + p[1] * rest, shared + p[2] * rest};
}

}  // namespace

Facet Facet::of(const Shape& shape, std::uint32_t triangle) {
    const Vec3 face_normal = shape.face_normal(triangle);
    Corners normals = shape.corner_normals(triangle);
    for (Vec3& normal : normals) {
        normal = facing(normalize_or(normal, face_normal), face_normal);
    }
    return {shape.corners(triangle), normals};
}

Patch Facet::bounds() const {
    const Vec3 centre = (corners[0] + corners[1] + corners[2]) / 3;
    const Vec3 normal = normalize_or(normals[0] + normals[1] + normals[2], {0, 0, 1});
    const Corners units{normalize_or(normals[0], -normal), normalize_or(normals[1], -normal),
                        normalize_or(normals[2], -normal)};
    return {centre, furthest(corners, centre), normal, furthest(units, normal)};
}

std::array<Facet, 4> Facet::quarters() const {
    const auto [a, b, c, d] = quarters_of(corners);
    const std::array<Corners, 4> n = quarters_of(normals);
    return {{{a, n[0]}, {b, n[1]}, {c, n[2]}, {d, n[3]}}};
}

Facet Facet::part(Vec3 least) const { return {part_of(corners, least), part_of(normals, least)}; }

}  // namespace pellucid
