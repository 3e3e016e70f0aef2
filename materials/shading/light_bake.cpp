#include "materials/shading/light_bake.h"

#include <tbb/parallel_for.h>

namespace pellucid {
namespace {

using Page = UvAtlas::Page;

/// Whether a texel's light differs so much from a neighbour's that it may lie in a penumbra.
bool is_on_edge(const Image& light, int x, int y) {
    const float own = sum(light.at(x, y));
    for (int i = 0; i < 9; ++i) {
        const float other = sum(light.at(std::clamp(x + i % 3 - 1, 0, light.width - 1),
                                         std::clamp(y + i / 3 - 1, 0, light.height - 1)));
        if (std::abs(own - other) > (own + other) / 4) {
            return true;
        }
    }
    return false;
}

}  // namespace

Image bake_page(const Page& page, const Bakery& bakery, const Shading& shading) {
    std::vector<Rgb> values(page.texels.size());
    const auto shade_texel = [&](std::size_t texel, std::uint32_t first, std::uint32_t count) {
        values[texel] = {};
        for (std::uint32_t i = first; i < first + count; ++i) {
            Sampler sampler(texel, i);
            values[texel] += bakery.shade(page.texels[texel], sampler, shading) / count;
        }
    };
    tbb::parallel_for(std::size_t{0}, values.size(),
                      [&](std::size_t texel) { shade_texel(texel, 0, 1); });

    const Image rough = page.draw(values);
    std::vector<bool> on_edge(values.size());
    for (int y = 0; y < rough.height; ++y) {
        for (int x = 0; x < rough.width; ++x) {
            if (page.source.at(x, y) != Page::empty && is_on_edge(rough, x, y)) {
                on_edge[page.source.at(x, y)] = true;
            }
        }
    }
    tbb::parallel_for(std::size_t{0}, values.size(), [&](std::size_t texel) {
        if (on_edge[texel]) {
            shade_texel(texel, 8, 8);
        }
    });
    return page.draw(values);
}

Image bake_page_coarsely(const Page& page, const Bakery& bakery, const Shading& shading) {
    Image light(page.source.width, page.source.height);
    tbb::parallel_for(0, light.height, 2, [&](int top) {
        for (int left = 0; left < light.width; left += 2) {
            const int right = std::min(left + 1, light.width - 1);
            const int bottom = std::min(top + 1, light.height - 1);
            Sampler sampler(derive(left, top), 0);
            const Vec2 corner = sampler.draw2();
            const std::uint32_t texel =
                page.source.at(corner.x < 0.5F ? left : right, corner.y < 0.5F ? top : bottom);
            light.at(left, top) = light.at(right, top) = light.at(left, bottom) = light.at(right,
                                                                                           bottom) =
                texel == Page::empty ? Rgb{} : bakery.shade(page.texels[texel], sampler, shading);
        }
    });
    return light;
}

}  // namespace pellucid
