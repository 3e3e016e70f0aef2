#pragma once

#include <mutex>

#include "core/image/lookup.h"

namespace pellucid {

/// An image and its mip levels (Williams 1983), which are built when they are first needed.
class Pyramid {
public:
    Pyramid(Image image, Edge edge) : finest_(std::move(image)), edge_(edge) {}

    /// The size of a texel, where the image is 1 by 1.
    [[nodiscard]] Vec2 texel() const {
        return {1 / static_cast<float>(finest_.width), 1 / static_cast<float>(finest_.height)};
    }
    /// As `interpolate`, of the image averaged over squares as wide as the wider side of `blur`.
    [[nodiscard]] Rgb at(Vec2 position, Vec2 blur) const;

private:
    Image finest_;
    Edge edge_;
    mutable std::once_flag is_built_;
    mutable std::vector<Image> coarser_;  // Each half as wide as the last, down to one texel.
};

}  // namespace pellucid
