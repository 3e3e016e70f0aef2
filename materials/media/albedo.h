#pragma once

#include "materials/slab/stack_solver.h"

namespace pellucid {

/// The share of the light that has entered along the normal which a thick, flat body gives back.
Texture albedo_of(const Filling& filling, const Boundary& boundary,
                  StackSolver::Resolution resolution);

}  // namespace pellucid
