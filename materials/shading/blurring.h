#pragma once

#include "core/parameters/table.h"
#include "core/texture.h"

namespace pellucid {

/// What the fakes that blur their light share, in texture space or on the screen.
struct Blurring {
    ScalarTexture mask{1.0F};
    float albedo_split = 0.5F;

    template <class Heir>
    static Parameter<Heir> mask_parameter() {
        return parameter("mask", &Blurring::mask, "Scales the blur's width from place to place.")
            .range(0, 16);
    }
    template <class Heir>
    static Parameter<Heir> split_parameter() {
        return parameter("albedo_split", &Blurring::albedo_split,
                         "The power of the albedo that is applied before the blur; the rest comes "
                         "after. At 1 the colour map is blurred with the light.")
            .range(0, 1)
            .fitted();
    }
};

}  // namespace pellucid
