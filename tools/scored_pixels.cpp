#include "tools/scored_pixels.h"

#include <tbb/parallel_for.h>

namespace pellucid {
namespace {

/// Where a ray comes to a material that is `wanted`, which has a flag for each material.
std::optional<Hit> sighting(const World& world, Ray ray, const std::vector<bool>& wanted) {
    Enclosure enclosure = world.enclosure_at(ray.origin);
    constexpr int most_faces = 16;
    for (int face = 0; face < most_faces; ++face) {
        const std::optional<Hit> found = world.first_hit(ray, enclosure);
        if (!found) {
            return std::nullopt;
        }
        const Hit hit = world.foremost(*found, ray.direction);
        if (wanted[world.geometry().shape(hit.shape).material]) {
            return hit;
        }
        const std::optional<Crossing> crossing = world.material_of(hit.shape).volume() != nullptr
                                                     ? world.crossing(hit, ray.direction, enclosure)
                                                     : std::nullopt;
        if (!crossing) {
            return std::nullopt;
        }
        Sampler sampler;
        const Interaction as_if_smooth(crossing->side, -ray.direction, crossing->eta, {}, sampler);
        const bool gets_through = as_if_smooth.share(true) > 0;
        ray = crossing->point.leave(as_if_smooth.direction(gets_through));
        enclosure = gets_through ? crossing->beyond : enclosure;
        if (!enclosure.is_air() && !is_black(world.layers_in(enclosure)[0].medium.sigma_s)) {
            return wanted[world.geometry().shape(enclosure.innermost().body).material]
                       ? std::optional(hit)
                       : std::nullopt;
        }
    }
    return std::nullopt;
}

std::vector<bool> flags_for(const Scene& scene, std::span<const std::string> materials) {
    std::vector<bool> wanted;
    for (const std::string& name : scene.source["materials"].keys()) {
        wanted.push_back(std::ranges::find(materials, name) != materials.end());
    }
    return wanted;
}

}  // namespace

Region pixels_filled(const Scene& scene, std::span<const std::string> materials) {
    const std::vector<bool> wanted = flags_for(scene, materials);
    const View& view = scene.view;
    const auto is_filled = [&](int x, int y) {
        for (int i = 0; i < Guide::samples; ++i) {
            Sampler sampler(derive(x, y), i);
            const Ray ray = view.ray(x, y, sampler);
            if (!sighting(scene.world, ray, wanted)) {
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

Grid<std::optional<Hit>> central_hits(const Scene& scene, std::span<const std::string> materials,
                                      const Region& region) {
    const std::vector<bool> wanted = flags_for(scene, materials);
    Grid<std::optional<Hit>> hits(scene.view.width, scene.view.height);
    tbb::parallel_for(std::size_t{0}, region.size(), [&](std::size_t i) {
        const int x = static_cast<int>(region[i] % hits.width);
        const int y = static_cast<int>(region[i] / hits.width);
        const Vec2 centre{static_cast<float>(2 * x + 1 - hits.width) / hits.height,
                          static_cast<float>(hits.height - 2 * y - 1) / hits.height};
        Camera pinhole = scene.view.camera;
        pinhole.lens_radius = 0;
        hits.at(x, y) = sighting(scene.world, pinhole.ray(centre, {}), wanted);
    });
    return hits;
}

}  // namespace pellucid
