#include "integrators/screen_passes.h"

#include <tbb/parallel_for.h>

#include "integrators/fake_shading.h"
#include "integrators/guides.h"

namespace pellucid {

void ScreenPasses::Layer::trace_pixel(const World& world, const View& view, std::uint32_t material,
                                      int x, int y) {
    constexpr int rays = Guide::samples;
    const Material& worn = world.materials[material];
    float count = 0;
    float nearest = infinity;
    float furthest = 0;
    float mask = 0;
    Rgb after;
    for (int i = 0; i < rays; ++i) {
        const Ray ray = guide_ray(view, x, y, i);
        const std::optional<Hit> hit = world.first_hit(ray, {});
        if (hit && world.geometry().shape(hit->shape).material == material) {
            const SurfacePoint point = world.surface(*hit);
            const float depth = hit->distance * dot(ray.direction, view.camera.forward);
            ++count;
            nearest = std::min(nearest, depth);
            furthest = std::max(furthest, depth);
            mask += std::get<Faked>(worn.interior).screen_pass->mask.scalar_at(point.site);
            after += after_filter(worn, *hit, point, -ray.direction);
        }
    }
    if (count > 0) {
        // A pixel that straddles two surfaces is then far from both, and mixes with neither.
        const float depth = (nearest + furthest) / 2;
        const float pixel =
            std::max(2 * view.camera.half_height * (view.camera.is_orthographic ? 1 : depth),
                     1e-9F) /
            static_cast<float>(view.height);  // mm
        screen.at(x, y) = {count / static_cast<float>(rays), depth, mask / (count * pixel)};
        leeway.at(x, y) = 2 * (furthest - nearest) + 4 * pixel + 16 * Shape::rounding * depth;
        gain.at(x, y) = after / count;
    }
}

ScreenPasses::ScreenPasses(const World& world, const View& view, ScreenLight& light) {
    const int width = view.width;
    const int height = view.height;
    for (std::uint32_t index = 0; index < world.geometry().shapes().size(); ++index) {
        const Shape& shape = world.geometry().shape(index);
        const auto* fake = std::get_if<Faked>(&world.materials[shape.material].interior);
        if (fake == nullptr || !fake->screen_pass || layers_.contains(shape.material)) {
            continue;
        }
        Film& film = light.try_emplace(index, width, height).first->second;
        Layer layer{fake->shader, &film, {width, height}, {width, height}, {width, height}};
        tbb::parallel_for(0, height, [&](int y) {
            for (int x = 0; x < width; ++x) {
                layer.trace_pixel(world, view, shape.material, x, y);
            }
        });
        layers_.emplace(shape.material, std::move(layer));
    }
}

Film* ScreenPasses::buffer_of(std::uint32_t material, std::size_t pixel, float depth) {
    const auto found = layers_.find(material);
    if (found == layers_.end()) {
        return nullptr;
    }
    Layer& layer = found->second;
    return std::abs(depth - layer.screen.pixels[pixel].depth) <= layer.leeway.pixels[pixel]
               ? layer.light
               : nullptr;
}

Film ScreenPasses::resolve(const Grid<int>& samples, SamplePart part) const {
    const Film::Counts counts = Film::counts(std::ranges::max(samples.pixels), part);
    Film filtered(samples.width, samples.height);
    for (const auto& entry : layers_) {
        const Layer& layer = entry.second;
        tbb::parallel_for(0, Film::replicates, [&](int replicate) {
            if (counts[replicate] > 0) {
                Image frame = layer.shader->resolve(
                    layer.screen, layer.light->frame(replicate, samples), replicate);
                std::ranges::transform(frame.pixels, layer.gain.pixels, frame.pixels.begin(),
                                       std::multiplies{});
                filtered.add_frame(replicate, frame, samples);
            }
        });
    }
    return filtered;
}

}  // namespace pellucid
