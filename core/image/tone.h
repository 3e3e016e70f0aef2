#pragma once

#include "core/image/image.h"

namespace pellucid {

enum class ToneCurve {
    filmic,  ///< Leaves shadows and mid-tones alone, and rolls highlights off towards white.
    linear,  ///< Only clips.
};

struct Tone {
    float exposure = 0;  ///< Stops: each one doubles the radiance.
    ToneCurve curve = ToneCurve::filmic;
};

/// Turns radiance into display values: 0 to 1, still in linear light. NaN becomes 0.
Image tone_map(const Image& radiance, Tone tone);

/// The sRGB transfer function and its inverse, from 0..1 to 0..1.
float linear_to_srgb(float linear);
float srgb_to_linear(float encoded);
Rgb srgb_to_linear(Rgb encoded);

}  // namespace pellucid
