#pragma once

#include "core/math/vector.h"

namespace pellucid {

/// Matching points on the flanks that face +Z and -Z, in mm.
struct FlankPoints {
    Vec3d front;
    Vec3d back;
};

/// The shape of the test piece, as a function of polar coordinates on a disc.
///
/// `degrees` runs from the nose (0) over the back to the tail (180) and home along the belly.
/// `radius` runs from the middle of the flank (0) to the root of the fins (1), across them (2), and
/// round their rim to where the two flanks meet (3).
FlankPoints goldfish_surface(double radius, double degrees);

}  // namespace pellucid
