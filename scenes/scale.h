#pragma once

#include "scenes/scene.h"

namespace pellucid {

/// A line for each material whose shapes are so small or so large beside its medium that the
/// scene's units are probably wrong, with the likely fix.
std::vector<std::string> doubts_about_scale(const Scene& scene);

}  // namespace pellucid
