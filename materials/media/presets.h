#pragma once

#include <span>
#include <string_view>

#include "materials/media/medium.h"

namespace pellucid {

struct MediumPreset {
    std::string_view name;
    float ior;
    Medium medium;
};

/// Measured media.
std::span<const MediumPreset> medium_presets();

}  // namespace pellucid
