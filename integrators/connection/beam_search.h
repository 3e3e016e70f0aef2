#pragma once

#include "integrators/connection/aim.h"

namespace pellucid {

/// Adds an aim for every place at which the innermost body's own surface refracts a light to a
/// point in it, taking that surface to have air beyond it and no normal map. `possible` holds the
/// directions that are worth looking in.
///
/// Each patch of the surface bends the light into a beam, which is as wide as its normals vary. A
/// patch whose beam misses the point is dropped, and any other is split until its beam is sharp
/// (after Walter, Zhao, Holzschuch and Bala 2009).
void search_beams(const Stage& stage, const InnerPoint& from, const Boundary& boundary,
                  const Goal& goal, const Cone& possible, std::vector<Aim>& aims);

}  // namespace pellucid
