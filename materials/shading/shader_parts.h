#pragma once

#include <memory>
#include <optional>

#include "core/math/vector.h"
#include "materials/profiles/gaussians.h"
#include "materials/shading/preintegration.h"

namespace pellucid {

/// Of a separable kernel.
struct Tap {
    float offset;  // mm
    Rgb weight{};
};

/// Of a disc on the screen.
struct DiscSample {
    Vec2 offset;   // mm
    float radius;  // mm
    float area;    // The reciprocal of its density, up to a factor.
};

/// The tables and constants that a fake shades with, for an engine to use. Each fake fills in the
/// ones that it has. A texture is given by its mean.
struct ShaderParts {
    struct Transmittance {
        std::vector<Gaussian> gaussians;  // Jimenez's. If there are none, it is Burley's.
        Rgb d;                            // mm
        float past_terminator;
        float thickness_scale;
        Rgb tint;
    };
    struct Normals {
        float blur;  // mm
        Rgb blend;
    };
    struct Wrap {
        float wrap;
        float band;
        Rgb tint;
        Rgb gain;
    };
    struct Tables {
        std::shared_ptr<const CurvatureTable> falloff;
        std::shared_ptr<const PenumbraTable> penumbra;
        float curvature_scale;
    };
    struct Kernel {
        std::vector<Tap> taps;
        std::optional<float> depth_limit;  // mm, if it follows the surface.
        bool ignores_profile;
    };
    struct Disc {
        std::vector<DiscSample> samples;
        Rgb d;  // mm
    };

    std::shared_ptr<const Profile> profile{};
    std::optional<Transmittance> transmittance{};
    std::optional<Normals> normals{};
    std::optional<Wrap> wrap{};
    std::optional<Tables> tables{};
    std::optional<Kernel> kernel{};
    std::optional<Disc> disc{};
};

}  // namespace pellucid
