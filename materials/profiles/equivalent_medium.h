#pragma once

#include "materials/media/medium.h"

namespace pellucid {

/// One medium that stands for several layers: its dipole has the total and the median radius of
/// their multipole, and its g is the top layer's. A single layer stands for itself.
Medium equivalent_medium(const Layers& layers, float eta);

}  // namespace pellucid
