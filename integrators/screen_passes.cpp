#include "integrators/screen_passes.h"

#include <tbb/parallel_for.h>

#include "integrators/fake_shading.h"
#include "integrators/guides.h"
#include "materials/shading/shader.h"

namespace pellucid {
namespace {

/// What a filter needs to know of one material. It is the same for every seed and replicate.
struct GeometryBuffers {
    Screen screen;
    Image gain;  // Applied after the filter: the mean over the part of the pixel that is covered.
};

GeometryBuffers trace_buffers(const World& world, const View& view, std::uint32_t index, int rays) {
    const Material& material = world.materials[index];
    const Texture& mask = std::get<Faked>(material.interior).screen_pass->mask;
    GeometryBuffers buffers{{view.width, view.height}, {view.width, view.height}};
    tbb::parallel_for(0, view.height, [&](int y) {
        for (int x = 0; x < view.width; ++x) {
            float count = 0;
            float nearest = infinity;
            float furthest = 0;
            float scale = 0;
            Rgb gain;
            for (int i = 0; i < rays; ++i) {
                const Ray ray = guide_ray(view, x, y, i);
                const std::optional<Hit> hit = world.first_hit(ray, {});
                if (hit && world.geometry().shape(hit->shape).material == index) {
                    const SurfacePoint point = world.surface(*hit);
                    ++count;
                    const float depth = hit->distance * dot(ray.direction, view.camera.forward);
                    nearest = std::min(nearest, depth);
                    furthest = std::max(furthest, depth);
                    scale += mask.scalar_at(point.site);
                    gain += after_filter(material, *hit, point, -ray.direction);
                }
            }
            if (count > 0) {
                // A pixel that straddles two surfaces is then far from both, and mixes with
                // neither.
                const float depth = (nearest + furthest) / 2;
                const float half_height =
                    view.camera.half_height * (view.camera.is_orthographic ? 1 : depth);  // mm
                buffers.screen.at(x, y) = {count / static_cast<float>(rays), depth,
                                           scale / count * static_cast<float>(view.height) /
                                               std::max(2 * half_height, 1e-9F)};
                buffers.gain.at(x, y) = gain / count;
            }
        }
    });
    return buffers;
}

}  // namespace

ScreenPasses::ScreenPasses(const World& world, const View& view) {
    for (const Shape& shape : world.geometry().shapes()) {
        const auto* fake = std::get_if<Faked>(&world.materials[shape.material].interior);
        if (fake != nullptr && fake->screen_pass) {
            buffers_.try_emplace(shape.material, view.width, view.height);
        }
    }
}

Film* ScreenPasses::buffer_of(std::uint32_t material) {
    const auto found = buffers_.find(material);
    return found == buffers_.end() ? nullptr : &found->second;
}

void ScreenPasses::resolve(const World& world, const View& view, const Grid<int>& samples,
                           Film& film) const {
    for (const auto& entry : buffers_) {
        const FakeShader& shader = *std::get<Faked>(world.materials[entry.first].interior).shader;
        const GeometryBuffers fixed = trace_buffers(
            world, view, entry.first, std::clamp(samples.pixels.front(), 4, Guide::samples));
        std::vector<Image> frames(std::min(samples.pixels.front(), Film::replicates));
        tbb::parallel_for(0, static_cast<int>(frames.size()), [&](int replicate) {
            Image light = entry.second.frame(replicate, samples);
            for (std::size_t pixel = 0; pixel < light.pixels.size(); ++pixel) {
                // A sliver that the buffers miss has no depth to be filtered at.
                light.pixels[pixel] *= fixed.screen.pixels[pixel].coverage > 0 ? 1 : 0;
            }
            frames[replicate] = shader.resolve(fixed.screen, light, replicate);
            std::ranges::transform(frames[replicate].pixels, fixed.gain.pixels,
                                   frames[replicate].pixels.begin(), std::multiplies{});
        });
        for (int replicate = 0; replicate < std::ssize(frames); ++replicate) {
            film.add_frame(replicate, frames[replicate], samples);
        }
    }
}

}  // namespace pellucid
