#pragma once

#include "materials/shading/vertex_values.h"

// Both are unsigned and in 1/mm. They come from the mesh's own normals, so they are 0 where shading
// is flat.

namespace pellucid {

/// At each vertex, how far the normal turns along its edges over how long they are.
VertexValues mesh_curvature(const Geometry& geometry, std::span<const std::uint32_t> shapes);

/// Penner's length(fwidth(N)) / length(fwidth(P)). It depends on the view, and jumps from one
/// triangle to the next.
float screen_curvature(const ShadingPoint& point, const Camera& camera);

}  // namespace pellucid
