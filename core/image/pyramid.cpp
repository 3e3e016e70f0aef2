#include "core/image/pyramid.h"

namespace pellucid {
namespace {

/// The mean of a row of `size` texels over the `index`th of `count` equal parts.
template <class Texel>
Rgb mean_over_part(int index, int count, int size, Texel texel) {
    const double width = static_cast<double>(size) / count;
    const double from = index * width;
    Rgb total;
    for (auto i = static_cast<int>(from); i < size && i < from + width; ++i) {
        const double overlap = std::min<double>(i + 1, from + width) - std::max<double>(i, from);
        total += texel(i) * static_cast<float>(overlap / width);
    }
    return total;
}

Image halved(const Image& image) {
    Image half((image.width + 1) / 2, (image.height + 1) / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            half.at(x, y) = mean_over_part(y, half.height, image.height, [&](int row) {
                return mean_over_part(x, half.width, image.width,
                                      [&](int column) { return image.at(column, row); });
            });
        }
    }
    return half;
}

}  // namespace

Rgb Pyramid::at(Vec2 position, Vec2 blur) const {
    const float texels = std::max(blur.x * static_cast<float>(finest_.width),
                                  blur.y * static_cast<float>(finest_.height));
    if (!(texels > 1)) {
        return interpolate(finest_, position, edge_, edge_);
    }
    std::call_once(is_built_, [&] {
        coarser_.push_back(halved(finest_));
        while (coarser_.back().pixels.size() > 1) {
            coarser_.push_back(halved(coarser_.back()));
        }
    });
    const float level = std::min(std::log2(texels), static_cast<float>(coarser_.size()));
    const int below = std::min(static_cast<int>(level), static_cast<int>(coarser_.size()) - 1);
    return mix(interpolate(below == 0 ? finest_ : coarser_[below - 1], position, edge_, edge_),
               interpolate(coarser_[below], position, edge_, edge_),
               level - static_cast<float>(below));
}

}  // namespace pellucid
