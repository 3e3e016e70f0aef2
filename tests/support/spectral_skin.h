#pragma once

#include <array>

#include "tests/support/statistics.h"

namespace pellucid::testing {

/// The Rec. 709 colour of Donner and Jensen's skin under a smooth coat of index 1.4, lit along the
/// normal, mirror term excluded. It is a walk in 31 bands that shares no code with the renderer,
/// and runs until its relative standard error is small enough.
std::array<Measured, 3> walk_spectral_skin(double melanin, double blend, double blood,
                                           double oxygenation, double relative_error);

}  // namespace pellucid::testing
