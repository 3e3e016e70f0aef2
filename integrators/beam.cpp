#include "integrators/beam.h"

#include <tbb/parallel_for.h>

#include "core/geometry/primitives.h"
#include "integrators/path_tracer.h"

namespace pellucid {
namespace {

/// The box that stands in for a half-space, in transport mean free paths. Light that gets out of
/// its other faces is counted too, so the total is off by 0.3% at most, and exact if lossless.
constexpr float box_depth = 500;

/// Sends a beam down the Z axis, and notes how far from it each path comes out.
class BeamSensor final : public Sensor {
public:
    struct Beam {
        std::uint64_t sequence;
        std::uint32_t count;
        int channel;
        float height;  // mm
        bool has_far_face;
    };

    BeamSensor(const Beam& beam, BeamBatch& batch) : beam_(beam), batch_(batch) {}

    bool launch(Path& path) override {
        path.ray = {{0, 0, beam_.height}, {0, 0, -1}};
        path.sampler = Sampler(beam_.sequence, launched_);
        path.throughput = {};
        path.throughput[beam_.channel] = 1;
        return launched_++ < beam_.count;
    }

    /// A furnace is never sampled.
    void record(std::uint32_t /*target*/, Rgb /*radiance*/) override {}

    void record_seen(const Path& path, Rgb radiance) override {
        const double power = radiance[beam_.channel] / static_cast<double>(beam_.count);
        const Vec3 exit = path.ray.origin;
        const bool is_through = beam_.has_far_face && path.ray.direction.z < 0;
        if (path.source == Source::camera) {
            unscattered_ += is_through ? power : 0;
            batch_.unscattered[beam_.channel] = static_cast<float>(unscattered_);
        } else if (path.has_entered) {
            const int ring =
                Profile::ring_at(beam_.has_far_face ? std::hypot(exit.x, exit.y) : length(exit));
            (is_through ? batch_.transmitted : batch_.reflected)[beam_.channel][ring] += power;
        }
    }

private:
    Beam beam_;
    BeamBatch& batch_;
    std::uint32_t launched_ = 0;
    double unscattered_ = 0;
};

World box_in_a_furnace(const BeamTarget& target, double width, double depth) {
    const Node white = Node::parse(R"({"type": "environment", "radiance": 1})", "furnace");
    // Off centre, so that the beam does not land on the top face's diagonal.
    Shape box(make_box({width, width, depth}), {1, {0.045 * width, 0.014 * width, depth / 2}});
    box.is_body = true;
    return {std::make_shared<Stage>(std::vector{box}),
            {Material{
                target.boundary, {}, {}, Volume{std::make_shared<UniformFilling>(target.layers)}}},
            light_catalog().read(white)({})};
}

bool has_no_color(const Layers& layers) {
    return std::ranges::all_of(layers, [](const Layer& layer) {
        return is_grey(layer.medium.sigma_s) && is_grey(layer.medium.sigma_a) &&
               is_grey(layer.medium.g);
    });
}

}  // namespace

std::int64_t quick_walk_count(const BeamTarget& target, int channel) {
    const Medium& deep = target.layers[target.layers.size() - 1].medium;
    const float absorbed = deep.sigma_a[channel] / std::max(deep.sigma_t()[channel], 1e-20F);
    const float forward = 1 - deep.g[channel];
    const float collisions = 6 * std::min(1 / std::sqrt(absorbed * forward), box_depth / forward);
    return static_cast<std::int64_t>(
        std::clamp(64e5F / collisions, 0x1P13F, target.layers.size() > 1 ? 0x1P16F : 0x1P17F));
}

std::vector<BeamBatch> trace_beam(const BeamTarget& target, std::array<std::int64_t, 3> walks,
                                  int batches, std::uint64_t seed) {
    Profile::Rings blank;
    blank.fill(std::vector<double>(Profile::ring_count));
    std::vector<BeamBatch> results(batches, {blank, blank});

    const Layers& layers = target.layers;
    const Medium& deep = layers[layers.size() - 1].medium;
    const bool is_slab = target.thickness < infinity;
    const int channels = has_no_color(layers) ? 1 : 3;
    for (int channel = 0; channel < channels; ++channel) {  // Each gets a box of its own size.
        const float transport = std::max((deep.reduced_sigma_s() + deep.sigma_a)[channel], 1e-4F);
        const double far = box_depth / transport + 4 * layers.top(layers.size() - 1);
        const double depth = is_slab ? target.thickness : far;
        const World world =
            box_in_a_furnace(target, 2.2 * std::clamp(far, depth, 1e5 * depth), depth);
        const auto count = static_cast<std::uint32_t>((walks[channel] + batches - 1) / batches);
        tbb::parallel_for(0, batches, [&](int batch) {
            BeamSensor beam({derive(seed, batch), count, channel, 1 / transport, is_slab},
                            results[batch]);
            PathTracer(world, {{.split_paths = false}}, beam).run();
        });
    }
    for (BeamBatch& batch : results) {
        for (int channel = channels; channel < 3; ++channel) {
            batch.reflected[channel] = batch.reflected[0];
            batch.transmitted[channel] = batch.transmitted[0];
            batch.unscattered[channel] = batch.unscattered[0];
        }
    }
    return results;
}

Profile mean_profile(std::span<const BeamBatch> batches, Profile::Rings BeamBatch::*side) {
    Profile::Rings total;
    total.fill(std::vector<double>(Profile::ring_count));
    for (const BeamBatch& batch : batches) {
        for (int channel = 0; channel < 3; ++channel) {
            for (int ring = 0; ring < Profile::ring_count; ++ring) {
                total[channel][ring] +=
                    (batch.*side)[channel][ring] / static_cast<double>(batches.size());
            }
        }
    }
    return Profile(total);
}

Profile measure_half_space(const Layers& layers, const Boundary& boundary) {
    const BeamTarget target{layers, boundary};
    const std::array walks{quick_walk_count(target, 0), quick_walk_count(target, 1),
                           quick_walk_count(target, 2)};
    const Profile profile = mean_profile(trace_beam(target, walks, 8), &BeamBatch::reflected);
    return profile.with_total(profile.total() / boundary.normal_transmittance());
}

}  // namespace pellucid
