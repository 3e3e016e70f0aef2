#include "integrators/guides.h"

#include <tbb/parallel_for.h>

namespace pellucid {
namespace {

Guide trace_pixel(const World& world, const View& view, int x, int y, int samples) {
    Guide guide;
    float depth = 0;
    int hits = 0;
    for (int i = 0; i < samples; ++i) {
        const Ray ray = guide_ray(view, x, y, i);
        const std::optional<Hit> hit = world.first_hit(ray, {});
        const int material =
            hit ? static_cast<int>(world.geometry().shape(hit->shape).material) : Guide::mixed;
        guide.material = i == 0 || material == guide.material ? material : Guide::mixed;
        if (hit) {
            const SurfacePoint point = world.surface(*hit);
            guide.albedo +=
                world.materials[material].albedo.at(point.site) / static_cast<float>(samples);
            guide.normal += hit->from_outside ? point.normal : -point.normal;
            depth += hit->distance * dot(ray.direction, view.camera.forward);
            ++hits;
        }
    }
    guide.normal = normalize_or(guide.normal, {});
    guide.depth = hits > 0 ? depth / static_cast<float>(hits) : infinity;
    return guide;
}

}  // namespace

Ray guide_ray(const View& view, int x, int y, int index) {
    Sampler sampler(derive(x, y), index);
    return view.ray(x, y, sampler);
}

Grid<Guide> trace_guides(const World& world, const View& view, int samples) {
    Grid<Guide> guides(view.width, view.height);
    tbb::parallel_for(0, view.height, [&](int y) {
        for (int x = 0; x < view.width; ++x) {
            guides.at(x, y) = trace_pixel(world, view, x, y, samples);
        }
    });
    return guides;
}

}  // namespace pellucid
