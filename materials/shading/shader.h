#pragma once

#include "core/image/image.h"
#include "materials/shading/context.h"

namespace pellucid {

/// What the camera sees of one material, pixel by pixel: an engine's depth and stencil buffers.
struct ScreenPixel {
    float coverage = 0;       // The share of the pixel.
    float depth = infinity;   // mm along the camera's axis.
    float pixels_per_mm = 0;  // At that depth, times the material's `mask`.
};
using Screen = Grid<ScreenPixel>;

struct ShaderParts;

/// A fake, as the renderer calls it.
class FakeShader {
public:
    virtual ~FakeShader() = default;

    /// The radiance that it sends up through the coat.
    [[nodiscard]] virtual Rgb shade(const ShadingPoint& point, ShadingContext& context) const = 0;
    /// The JSON of the value that a parameter has come to, or nothing.
    [[nodiscard]] virtual std::string value_of(const std::string& /*name*/) const { return {}; }
    /// The shader to use for one picture, if that is not this one.
    [[nodiscard]] virtual std::shared_ptr<const FakeShader> baked(const Bakery& /*bakery*/) const {
        return nullptr;
    }
    /// Filters one of a picture's independent frames of `shade`. Light is multiplied by coverage,
    /// both before and after.
    [[nodiscard]] virtual Image resolve(const Screen& /*screen*/, const Image& light,
                                        int /*frame*/) const {
        return light;
    }
    virtual void hand_out(ShaderParts& /*parts*/) const {}
};

}  // namespace pellucid
