#pragma once

#include <span>
#include <vector>

#include "core/geometry/mesh.h"

namespace pellucid {

/// Replaces `triangles` by n - 2 triples of indices into the n >= 3 `corners`, wound as they are.
/// The polygon may be concave, a little warped, or have holes joined to its outline by slits.
void triangulate_polygon(std::span<const Vec3d> corners, std::vector<Triangle>& triangles);

}  // namespace pellucid
