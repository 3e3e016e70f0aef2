#pragma once

#include "core/geometry/mesh.h"

namespace pellucid {

/// A carved goldfish, in mm, with what it takes to tell models of translucency apart: a thick body,
/// fins that thin to 0.5 mm, bumps of 1 to 8 mm radius, and a crease at the gill.
///
/// It is centred on the origin, looks along +X and stands on its flat belly with +Y up. The surface
/// is closed and smooth-shaded, and each flank is one disc in UV space.
Mesh make_test_piece();

}  // namespace pellucid
