#pragma once

#include "core/geometry/mesh.h"

// Each shape is centred on the origin and wound outward. Its triangles share position indices
// across UV seams, so the sphere and the box are watertight as they come.

namespace pellucid {

/// 36,480 triangles with exact normals and a vertex on each axis. The poles are on Y; v rises from
/// the bottom one, and u runs left to right as seen from outside, with 0.5 facing +Z.
Mesh make_sphere(double radius);

/// `size` holds the full edges. Each face shows the whole of UV space, upright: v rises along +Y
/// on the sides, and the top and bottom continue the +Z face.
Mesh make_box(Vec3d size);

/// Lies in the XY plane and faces +Z.
Mesh make_rectangle(double width, double height);

}  // namespace pellucid
