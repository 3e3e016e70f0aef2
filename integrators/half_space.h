#pragma once

#include "materials/material.h"

namespace pellucid {

/// The profile of a half-space under a beam along its normal, per unit of power that has entered,
/// as the path tracer finds it. The result depends on the arguments alone.
Profile measure_half_space(const Layers& layers, const Boundary& boundary);

}  // namespace pellucid
