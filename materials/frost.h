#pragma once

#include "materials/frost_front.h"
#include "materials/media/medium.h"

namespace pellucid {

/// The ice at one point of a surface, taken as a flat slab with no end.
struct IceLayer {
    static constexpr float ior = 1.31F;

    float thickness = 0;  // mm
    Medium medium{};      // Only its absorption has a colour.
    float alpha = 0;      // GGX's, of the face towards the air.
};

/// A thin layer of ice, full of bubbles and grain boundaries, that lies on another material.
struct Frost : FrostFront {
    ScalarTexture thickness{0.2F};
    ScalarTexture unevenness{1.0F};
    ScalarTexture sigma_s{40.0F};
    DataTexture sigma_a;
    ScalarTexture g{0.6F};
    ScalarTexture roughness{0.5F};

    static std::vector<Parameter<Frost>> shared_parameters();

    [[nodiscard]] IceLayer at(const Site& site) const;
};

/// The keys that make a subsurface model as like a "frost" material as it can be: the JSON of an
/// even layer of ice, over the medium of what lies beneath.
std::string frost_as_shared_keys(const Node& material);

}  // namespace pellucid
