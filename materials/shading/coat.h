#pragma once

#include "core/image/image.h"
#include "materials/material.h"
#include "materials/shading/context.h"

namespace pellucid {

/// Kelemen and Szirmay-Kalos's highlight (2001), as in GPU Gems 3, chapter 14.
struct Kelemen {
    ScalarTexture strength{1.0F};
    std::optional<ScalarTexture> slope;  // Beckmann's m. By default, from the roughness.
};

/// The face above a fake. The path tracer reflects light off it, unless it is Kelemen's.
class FakeCoat {
public:
    /// `face` gives the index and roughness, and nothing else.
    FakeCoat(Material face, std::optional<Kelemen> kelemen);

    /// The share of a shader's light that gets out to a viewer. An engine looks this up too, where
    /// the walk draws it at random.
    [[nodiscard]] float transmittance(const Site& site, float cosine) const;
    [[nodiscard]] Rgb highlight(const ShadingPoint& point, ShadingContext& context) const;

private:
    [[nodiscard]] float slope_at(const Site& site, const Boundary& boundary) const;

    Material face_;
    std::optional<Kelemen> kelemen_;
    /// What roughness adds to a smooth face's transmittance, by the square root of the cosine. It
    /// has a row for each of several roughnesses if that varies, and is for the mean index.
    Grid<float> gained_;
};

}  // namespace pellucid
