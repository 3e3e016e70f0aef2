#pragma once

#include <span>

#include "core/geometry/mesh.h"

namespace pellucid {

/// Revolves a profile about Y. Each point is (radius, y, 0), and one that is repeated is a corner.
///
/// If `is_smooth`, the profile is a curve through its points that overshoots none of them. It makes
/// a watertight body if both ends are on the axis, or are the same point. The faces look outward
/// whichever way the profile runs; u is as on the sphere, and v is the share of its length.
///
/// Throws InputError if the profile sweeps no area.
Mesh make_lathe(std::span<const Vec3d> profile, bool is_smooth, std::uint32_t segments);

}  // namespace pellucid
