#pragma once

#include <map>

#include "core/image/film.h"
#include "integrators/view.h"
#include "integrators/world.h"

namespace pellucid {

/// The diffuse buffers of a picture's screen-space fakes, one for each material.
class ScreenPasses {
public:
    ScreenPasses() = default;
    ScreenPasses(const World& world, const View& view);

    [[nodiscard]] bool empty() const { return buffers_.empty(); }
    /// Null if the material has none.
    [[nodiscard]] Film* buffer_of(std::uint32_t material);

    /// Filters each replicate of each buffer by itself, so that their spread is still the noise,
    /// and adds it to the picture.
    void resolve(const World& world, const View& view, const Grid<int>& samples, Film& film) const;

private:
    std::map<std::uint32_t, Film> buffers_;
};

}  // namespace pellucid
