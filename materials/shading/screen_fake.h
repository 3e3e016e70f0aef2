#pragma once

#include "materials/shading/blurring.h"
#include "materials/shading/transmitting_fake.h"

namespace pellucid {

/// A fake that shades as Lambert's law does, and then filters that light on the screen.
struct ScreenFake : TransmittingFake, Blurring {
    static std::vector<Parameter<ScreenFake>> shared_parameters() {
        return extending<ScreenFake, TransmittingFake>(
            {mask_parameter<ScreenFake>(), split_parameter<ScreenFake>()});
    }

    [[nodiscard]] Faked::ScreenPass screen_pass() const { return {albedo_split, mask}; }

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const {
        const Rgb front = lambert(point, context);
        return point.albedo * (front + transmitted(point, context));
    }
};

/// Filters each pixel that the material covers. `gather(x, y)` returns the light per unit coverage.
template <class Gather>
Image filter_covered(const Screen& screen, Gather gather) {
    Image result(screen.width, screen.height);
    for (int y = 0; y < screen.height; ++y) {
        for (int x = 0; x < screen.width; ++x) {
            if (const float coverage = screen.at(x, y).coverage; coverage > 0) {
                result.at(x, y) = gather(x, y) * coverage;
            }
        }
    }
    return result;
}

}  // namespace pellucid
