#pragma once

#include <map>

#include "core/image/film.h"
#include "integrators/view.h"
#include "integrators/world.h"
#include "materials/shading/shader.h"

namespace pellucid {

/// The light that each screen-space fake is yet to filter, by the first shape that wears it.
using ScreenLight = std::map<std::uint32_t, Film>;

/// The buffers of a picture's screen-space fakes, a set for each material.
class ScreenPasses {
public:
    ScreenPasses() = default;
    /// Finds depth and coverage, which are the same for every seed and count of samples. It adds to
    /// `light`, and puts a blank film there for any fake that has none.
    ScreenPasses(const World& world, const View& view, ScreenLight& light);

    [[nodiscard]] bool empty() const { return layers_.empty(); }
    /// The diffuse buffer for light at some depth in a pixel. There is none for a sliver that those
    /// rays have missed: it would be filtered as if it lay on what they did find.
    [[nodiscard]] Film* buffer_of(std::uint32_t material, std::size_t pixel, float depth);

    /// Filters each replicate of each buffer by itself, so that their spread is still the noise.
    /// Filters are linear, so what this gives for the parts of a picture adds up to the whole.
    [[nodiscard]] Film resolve(const Grid<int>& samples, SamplePart part) const;

private:
    struct Layer {
        std::shared_ptr<const FakeShader> shader;
        Film* light;
        Screen screen;
        Grid<float> leeway;  // How far from its depth a pixel's light may lie, in mm.
        Image
            gain;  // Applied after the filter: the mean over the part of the pixel that is covered.

        void trace_pixel(const World& world, const View& view, std::uint32_t material, int x,
                         int y);
    };

    std::map<std::uint32_t, Layer> layers_;
};

}  // namespace pellucid
