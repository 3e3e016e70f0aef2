#pragma once

#include "core/parameters/table.h"
#include "core/texture.h"

namespace pellucid {

/// How far frost has crept up a shape. The real frost and the fake share it.
struct FrostFront {
    ScalarTexture growth{1.0F};
    Direction growth_direction{{0, 1, 0}};
    float raggedness = 0.2F;
    float crystals = 14;

    static std::vector<Parameter<FrostFront>> shared_parameters();

    /// The share of its full thickness that the frost has at a site. It is exactly 0 everywhere
    /// when `growth` is 0, exactly 1 when that is 1, and never falls as that rises.
    [[nodiscard]] float cover(const Site& site) const;
    /// The same as a texture, which is constant when `growth` is 0 or 1.
    [[nodiscard]] Texture cover() const;
};

}  // namespace pellucid
