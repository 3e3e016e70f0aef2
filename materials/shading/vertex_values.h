#pragma once

#include "core/geometry/geometry.h"
#include "materials/shading/context.h"

namespace pellucid {

/// A number at each vertex of some shapes, as an engine keeps in a mesh.
struct VertexValues {
    std::vector<std::vector<float>> by_shape;

    [[nodiscard]] float at(const Shape& shape, const Hit& hit) const {
        const std::vector<float>& values = by_shape[hit.shape];
        const auto [a, b, c] = shape.triangles()[hit.triangle];
        const auto [u, v] = hit.barycentric;
        return std::max(values[a] * (1 - u - v) + values[b] * u + values[c] * v, 0.0F);
    }
    [[nodiscard]] float at(const ShadingPoint& point) const { return at(point.shape, point.hit); }
};

}  // namespace pellucid
