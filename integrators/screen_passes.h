#pragma once

#include <map>

#include "core/image/film.h"
#include "integrators/view.h"
#include "integrators/world.h"
#include "materials/shading/shader.h"

namespace pellucid {

/// The buffers of a picture's screen-space fakes, a set for each material.
class ScreenPasses {
public:
    ScreenPasses() = default;
    /// Finds depth and coverage with so many rays a pixel. They are the same for every seed.
    ScreenPasses(const World& world, const View& view, int rays);

    [[nodiscard]] bool empty() const { return layers_.empty(); }
    /// The diffuse buffer for light at some depth in a pixel. There is none for a sliver that those
    /// rays have missed: it would be filtered as if it lay on what they did find.
    [[nodiscard]] Film* buffer_of(std::uint32_t material, std::size_t pixel, float depth);

    /// Filters each replicate of each buffer by itself, so that their spread is still the noise,
    /// and adds it to the picture.
    void resolve(const Grid<int>& samples, Film& film) const;

private:
    struct Layer {
        std::shared_ptr<const FakeShader> shader;
        Film light;
        Screen screen;
        Grid<float> leeway;  // How far from its depth a pixel's light may lie, in mm.
        Image
            gain;  // Applied after the filter: the mean over the part of the pixel that is covered.

        void trace_pixel(const World& world, const View& view, std::uint32_t material, int x, int y,
                         int rays);
    };

    std::map<std::uint32_t, Layer> layers_;
};

}  // namespace pellucid
