#pragma once

#include "materials/media/medium_settings.h"

namespace pellucid {

/// A medium in any one of its forms: all of a `medium`, or one entry of a list.
struct MediumEntry {
    MediumSettings settings;
    std::optional<ScalarTexture> thickness{};  // mm
    int layer_count = 1;
    std::vector<Texture> textures{};  // All that it is made from.
};

/// Tells the form by the keys.
MediumEntry read_medium_entry(const Node& node);

}  // namespace pellucid
