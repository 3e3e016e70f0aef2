#include "core/geometry/uv_atlas.h"

#include <fmt/core.h>

#include <utility>

#include "core/error.h"
#include "core/geometry/triangle.h"

namespace pellucid {
namespace {

using Page = UvAtlas::Page;

/// A page whose texels are square in UV, and about so many.
Page draw_page(const Geometry& geometry, std::uint32_t shape_index,
               const std::vector<std::uint32_t>& faces, double texel_count) {
    const Shape& shape = geometry.shape(shape_index);
    Page page;
    std::ranges::for_each(faces,
                          [&](std::uint32_t face) { page.window.include(shape.corner_uvs(face)); });
    constexpr double fewest = 8;
    const double aspect = page.window.size().x / page.window.size().y;
    const auto texels_along = [&](double ratio) {
        return static_cast<int>(std::lround(
            std::max(std::min(std::sqrt(texel_count * ratio), texel_count / fewest), fewest)));
    };
    page.source = {texels_along(aspect), texels_along(1 / aspect), Page::empty};
    for (const std::uint32_t face : faces) {
        page.window.rasterise(
            shape.corner_uvs(face), page.source.width, page.source.height,
            [&](int x, int y, Vec2 barycentric) {
                if (page.source.at(x, y) == Page::empty) {
                    page.source.at(x, y) = page.texels.size();
                    page.texels.push_back({0, shape_index, face, barycentric, true});
                }
            });
    }
    if (page.texels.empty()) {  // It is too small to hold a texel's centre.
        page.source.pixels.assign(page.source.pixels.size(), 0);
        page.texels.push_back({0, shape_index, faces.front(), {1.0F / 3, 1.0F / 3}, true});
    }
    return page;
}

/// At an edge, a texel is its own neighbour.
std::array<int, 4> neighbours_of(int texel, int width, int height) {
    const int x = texel % width;
    const int y = texel / width;
    return {x > 0 ? texel - 1 : texel, x + 1 < width ? texel + 1 : texel,
            y > 0 ? texel - width : texel, y + 1 < height ? texel + width : texel};
}

/// Each round fills the empty texels that touch a full one.
void dilate(Grid<std::uint32_t>& source, int rounds) {
    std::vector<int> front;
    for (int texel = 0; texel < source.width * source.height; ++texel) {
        if (source.pixels[texel] != Page::empty) {
            front.push_back(texel);
        }
    }
    for (int round = 0; round < rounds && !front.empty(); ++round) {
        for (const int texel : std::exchange(front, {})) {
            for (const int neighbour : neighbours_of(texel, source.width, source.height)) {
                if (source.pixels[neighbour] == Page::empty) {
                    source.pixels[neighbour] = source.pixels[texel];
                    front.push_back(neighbour);
                }
            }
        }
    }
}

}  // namespace

Page UvAtlas::unit_page(const Geometry& geometry, std::span<const std::uint32_t> shapes, int side,
                        float& overlap) {
    Page page{{{0, 0}, {1, 1}}, {}, {side, side, Page::empty}};
    Grid<std::uint8_t> is_shared(side, side);
    for (const std::uint32_t index : shapes) {
        const Shape& shape = geometry.shape(index);
        if (!shape.has_uvs()) {
            throw InputError(fmt::format("/shapes/{}: the mesh has no UVs; unwrap it", index));
        }
        for (std::uint32_t face = 0; face < shape.triangles().size() && !shape.is_cap(face);
             ++face) {
            const auto [a, b, c] = shape.corner_uvs(face);
            const Vec2 middle = (a + b + c) * (1.0F / 3);
            const Vec2 tile{std::floor(middle.x), std::floor(middle.y)};
            page.window.rasterise({a - tile, b - tile, c - tile}, side, side,
                                  [&](int x, int y, Vec2 at) {
                                      if (page.source.at(x, y) == Page::empty) {
                                          page.source.at(x, y) = page.texels.size();
                                          page.texels.push_back({0, index, face, at, true});
                                      } else if (std::min({at.x, at.y, 1 - at.x - at.y}) >
                                                 1e-4F) {  // Not on an edge.
                                          is_shared.at(x, y) = 1;
                                      }
                                  });
        }
    }
    if (page.texels.empty()) {
        throw InputError("the mesh's UVs cover no texel; unwrap it");
    }
    overlap = static_cast<float>(std::ranges::count(is_shared.pixels, 1)) /
              static_cast<float>(page.texels.size());
    dilate(page.source, 2 * side);
    return page;
}

UvAtlas::UvAtlas(const Geometry& geometry, std::span<const std::uint32_t> shapes, int side,
                 int dilation)
    : page_of_(geometry.shapes().size()) {
    double whole_area = 0;
    for (const std::uint32_t index : shapes) {
        whole_area += geometry.shape(index).area();
    }
    for (const std::uint32_t index : shapes) {
        const Shape& shape = geometry.shape(index);
        std::vector<std::vector<std::uint32_t>> groups;
        try {
            groups = uv_pages(shape);
        } catch (const InputError& error) {
            throw InputError(fmt::format("/shapes/{}: {}", index, error.what()));
        }
        page_of_[index].assign(shape.triangles().size(), pages_.size());
        for (const std::vector<std::uint32_t>& faces : groups) {
            double area = 0;
            for (const std::uint32_t face : faces) {
                area += length(area_normal(shape.corners(face))) / 2;
                page_of_[index][face] = pages_.size();
            }
            pages_.push_back(
                draw_page(geometry, index, faces, square<double>(side) * area / whole_area));
            dilate(pages_.back().source, dilation);
        }
    }
}

}  // namespace pellucid
