#pragma once

#include "core/image/tone.h"
#include "core/parameters/table.h"
#include "integrators/render.h"

// The tables of a scene's own keys.

namespace pellucid {

struct FilmSettings {
    static constexpr int most_pixels = 1 << 25;  // A pixel's sums take 384 bytes.

    int width = 512;
    int height = 512;
    View::Filter filter = View::Filter::box;
    float exposure = 0;
    ToneCurve tone = ToneCurve::filmic;

    static Description<FilmSettings> describe();
};

struct SamplingSettings : RenderSettings {
    static Description<SamplingSettings> describe();
};

/// The top level of a scene. Its parts are read by their own catalogues.
const TypeInfo& scene_keys();

}  // namespace pellucid
