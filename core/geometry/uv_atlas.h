#pragma once

#include "core/geometry/geometry.h"
#include "core/geometry/uv_islands.h"
#include "core/image/lookup.h"

namespace pellucid {

/// Shapes drawn into their UV space, so that anything can be baked to a texture. Islands that share
/// UVs, as mirrored halves or a box's faces do, go on separate pages.
class UvAtlas {
public:
    /// Rows run from low v to high.
    struct Page {
        static constexpr std::uint32_t empty = ~0U;

        UvWindow window{};
        std::vector<Hit> texels{};  // Where the centres are of those that lie on the shape.
        /// The one of those that each texel shows: itself, or the nearest within the dilation.
        Grid<std::uint32_t> source{};

        /// Lays out a value for each of `texels`.
        template <class T>
        [[nodiscard]] Grid<T> draw(const std::vector<T>& values) const {
            Grid<T> grid(source.width, source.height);
            std::ranges::transform(source.pixels, grid.pixels.begin(), [&](std::uint32_t index) {
                return index == empty ? T{} : values[index];
            });
            return grid;
        }
    };

    /// The pages share about `side` squared texels by their area, and each island is spread
    /// `dilation` texels outward. An `InputError` names any shape that has no usable UVs.
    UvAtlas(const Geometry& geometry, std::span<const std::uint32_t> shapes, int side,
            int dilation);

    /// One page over the unit square, as an engine wants it. UVs repeat beyond the square. Where
    /// faces share a texel the first has it, and `overlap` is given the share of such texels.
    static Page unit_page(const Geometry& geometry, std::span<const std::uint32_t> shapes, int side,
                          float& overlap);

    [[nodiscard]] const std::vector<Page>& pages() const { return pages_; }
    [[nodiscard]] std::uint32_t page_of(const Hit& hit) const {
        return page_of_[hit.shape][hit.triangle];
    }

    /// Looks up a texture that has been drawn for each page.
    template <class T>
    [[nodiscard]] T look_up(const std::vector<Grid<T>>& textures, const Hit& hit, Vec2 uv) const {
        const std::uint32_t page = page_of(hit);
        return interpolate(textures[page], pages_[page].window.place_of(uv), Edge::clamp,
                           Edge::clamp);
    }

private:
    std::vector<Page> pages_;
    std::vector<std::vector<std::uint32_t>> page_of_;  // By shape and triangle.
};

}  // namespace pellucid
