#include "tools/scored_pixels.h"

#include <tbb/parallel_for.h>

namespace pellucid {
namespace {

/// `wanted` has a flag for each material.
bool sees(const World& world, Ray ray, Enclosure enclosure, const std::vector<bool>& wanted) {
    constexpr int most_faces = 16;
    for (int face = 0; face < most_faces; ++face) {
        const std::optional<Hit> found = world.first_hit(ray, enclosure);
        if (!found) {
            return false;
        }
        const Hit hit = world.foremost(*found, ray.direction);
        if (wanted[world.geometry().shape(hit.shape).material]) {
            return true;
        }
        const std::optional<Crossing> crossing = world.material_of(hit.shape).volume() != nullptr
                                                     ? world.crossing(hit, ray.direction, enclosure)
                                                     : std::nullopt;
        if (!crossing) {
            return false;
        }
        Sampler sampler;
        const Interaction as_if_smooth(crossing->side, -ray.direction, crossing->eta, 0, sampler);
        const bool gets_through = as_if_smooth.share(true) > 0;
        ray = crossing->point.leave(as_if_smooth.direction(gets_through));
        enclosure = gets_through ? crossing->beyond : enclosure;
        if (!enclosure.is_air() && !is_black(world.layers_in(enclosure)[0].medium.sigma_s)) {
            return wanted[world.geometry().shape(enclosure.innermost().body).material];
        }
    }
    return false;
}

}  // namespace

Region pixels_filled(const Scene& scene, std::span<const std::string> materials) {
    std::vector<bool> wanted;
    for (const std::string& name : scene.source["materials"].keys()) {
        wanted.push_back(std::ranges::find(materials, name) != materials.end());
    }
    const View& view = scene.view;
    const auto is_filled = [&](int x, int y) {
        for (int i = 0; i < Guide::samples; ++i) {
            Sampler sampler(derive(x, y), i);
            const Ray ray = view.ray(x, y, sampler);
            if (!sees(scene.world, ray, scene.world.enclosure_at(ray.origin), wanted)) {
                return false;
            }
        }
        return true;
    };
    Grid<char> filled(view.width, view.height);
    tbb::parallel_for(0, view.height, [&](int y) {
        for (int x = 0; x < view.width; ++x) {
            filled.at(x, y) = is_filled(x, y) ? 1 : 0;
        }
    });
    Region region;
    for (std::size_t pixel = 0; pixel < filled.pixels.size(); ++pixel) {
        if (filled.pixels[pixel] != 0) {
            region.push_back(pixel);
        }
    }
    return region;
}

}  // namespace pellucid
