#include "integrators/half_space.h"

#include <tbb/parallel_for.h>

#include "core/geometry/primitives.h"
#include "integrators/path_tracer.h"

namespace pellucid {
namespace {

/// The box that stands in for a half-space, in transport mean free paths. Light that gets out of
/// its other faces is counted too, so the total is off by 0.3% at most, and exact if lossless.
constexpr float box_depth = 500;
constexpr int task_count = 16;

/// Sends a beam down the Z axis, and notes how far from it each path comes out.
class BeamSensor final : public Sensor {
public:
    BeamSensor(std::uint64_t sequence, std::uint32_t count, Rgb channels, float height,
               Profile::Rings& rings)
        : sequence_(sequence), count_(count), channels_(channels), height_(height), rings_(rings) {}

    bool launch(Path& path) override {
        path.ray = {{0, 0, height_}, {0, 0, -1}};
        path.sampler = Sampler(sequence_, launched_);
        path.throughput = channels_;
        return launched_++ < count_;
    }

    void record(const Path& path, Rgb radiance) override {
        const int ring = Profile::ring_at(length(path.ray.origin));
        for (int channel = 0; channel < 3 && path.has_entered; ++channel) {
            rings_[channel][ring] += radiance[channel] / static_cast<double>(count_);
        }
    }

private:
    std::uint64_t sequence_;
    std::uint32_t count_;
    std::uint32_t launched_ = 0;
    Rgb channels_;
    float height_;
    Profile::Rings& rings_;
};

World box_in_a_furnace(const Layers& layers, const Boundary& boundary, float depth) {
    const Node white = Node::parse(R"({"type": "environment", "radiance": 1})", "furnace");
    // Off centre, so that the beam does not land on the top face's diagonal.
    Shape box(make_box({2.2 * depth, 2.2 * depth, depth}),
              {1, {0.1 * depth, 0.03 * depth, depth / 2.0}});
    box.is_body = true;
    return {std::make_shared<Stage>(std::vector{box}),
            {Material{boundary, {}, {}, Volume{std::make_shared<UniformFilling>(layers)}}},
            light_catalog().read(white)({})};
}

/// Enough for the total to about 0.3%, in a fraction of a second.
std::uint32_t walks_per_task(const Layers& layers, int channel) {
    const Medium& deep = layers[layers.size() - 1].medium;
    const float absorbed = deep.sigma_a[channel] / std::max(deep.sigma_t()[channel], 1e-20F);
    const float forward = 1 - deep.g[channel];
    const float collisions = 6 * std::min(1 / std::sqrt(absorbed * forward), box_depth / forward);
    return static_cast<std::uint32_t>(
        std::clamp(4e5F / collisions, 512.0F, layers.size() > 1 ? 4096.0F : 16384.0F));
}

}  // namespace

Profile measure_half_space(const Layers& layers, const Boundary& boundary) {
    Profile::Rings blank;
    blank.fill(std::vector<double>(Profile::ring_count));
    std::vector<Profile::Rings> tasks(task_count, blank);

    // Each channel gets a box of its own size.
    const Medium& deep = layers[layers.size() - 1].medium;
    for (int channel = 0; channel < 3; ++channel) {
        const float transport = std::max((deep.reduced_sigma_s() + deep.sigma_a)[channel], 1e-4F);
        const float depth = box_depth / transport + 4 * layers.top(layers.size() - 1);
        const World world = box_in_a_furnace(layers, boundary, depth);
        Rgb only;
        only[channel] = 1;
        tbb::parallel_for(0, task_count, [&](int task) {
            BeamSensor beam(task, walks_per_task(layers, channel), only, 1 / transport,
                            tasks[task]);
            PathTracer(world, {}, beam).run();
        });
    }

    Profile::Rings total = blank;
    const double entered = boundary.normal_transmittance();
    for (const Profile::Rings& task : tasks) {
        for (int channel = 0; channel < 3; ++channel) {
            for (int ring = 0; ring < Profile::ring_count; ++ring) {
                total[channel][ring] += task[channel][ring] / (task_count * entered);
            }
        }
    }
    return Profile(total);
}

}  // namespace pellucid
