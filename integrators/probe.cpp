#include "integrators/probe.h"

#include <numeric>

namespace pellucid {
namespace {

/// Along the two tangents and the normal. The first two only find what curves away.
constexpr std::array axis_shares{0.0625F, 0.0625F, 0.875F};

}  // namespace

std::optional<ProbeEnd> probe(const Geometry& geometry, std::uint32_t shape,
                              const SurfacePoint& from, const Profile& profile, Rgb stretch,
                              Rgb throughput, Sampler& sampler) {
    auto [u_radius, turn, u_axis, u_channel] = sampler.draw<4>();
    const Rgb channel_shares = throughput / sum(throughput);
    const int axis = pick(axis_shares, 3, u_axis);
    const int channel = pick(channel_shares, 3, u_channel);
    const float radius = profile.radius_holding(channel, u_radius) * stretch[channel];
    const auto density_at = [&](float distance) {
        if (stretch == Rgb{1.0F}) {
            return profile.density(distance);
        }
        const auto in = [&](int i) {
            return profile.density(distance / stretch[i])[i] / square(stretch[i]);
        };
        return Rgb{in(0), in(1), in(2)};
    };

    // The face's normal, not the shading one: on a flat face every probe then has the same weight.
    const Frame frame(from.face_normal);
    const std::array axes{frame.x, frame.y, frame.z};
    const Vec3 on_plane = around_z(radius, turn, 0);
    const Vec3 offset = axes[(axis + 1) % 3] * on_plane.x + axes[(axis + 2) % 3] * on_plane.y;
    const Shape& surface = geometry.shape(shape);
    const float reach =
        std::min(profile.reach() * max_channel(stretch), length(surface.bounds().size())) +
        4 * from.clearance;

    thread_local std::vector<Hit> hits;
    thread_local std::vector<Rgb> weights;
    thread_local std::vector<float> sizes;
    geometry.bvh().crossings({from.position + offset - axes[axis] * reach, axes[axis], 2 * reach},
                             shape, hits);
    weights.clear();
    sizes.clear();
    for (const Hit& hit : hits) {
        const SurfacePoint point = surface.surface(hit);
        // Positions are rounded by more than the innermost rings are wide. So the chord is built
        // from the offset, and a step along the probe that is within rounding is no step.
        const float along = dot(point.position - from.position, axes[axis]);
        std::array<float, 3> chord{};
        chord[(axis + 1) % 3] = on_plane.x;
        chord[(axis + 2) % 3] = on_plane.y;
        chord[axis] = std::abs(along) > from.clearance ? along : 0;
        const Vec3 normal = frame.to_local(point.face_normal);
        float density = 0;
        for (int other = 0; other < 3; ++other) {
            if (other == axis || std::abs(chord[other]) <= reach) {
                const float projected =
                    std::sqrt(square(chord[(other + 1) % 3]) + square(chord[(other + 2) % 3]));
                density += axis_shares[other] * std::abs(normal[other]) *
                           sum(channel_shares * density_at(projected));
            }
        }
        const bool counts = density > 0 && !surface.is_cap(hit.triangle);
        weights.push_back(counts ? profile.total() *
                                       density_at(std::sqrt(square(radius) + square(chord[axis]))) /
                                       density
                                 : Rgb{});
        // A far face may be the only lit one, so it is picked more often than its weight says. A
        // lower power than this adds more noise under frontal light than it takes from back light.
        sizes.push_back(std::pow(sum(weights.back() * channel_shares), 0.7F));
    }

    // One hit stands for them all.
    const float total = std::accumulate(sizes.begin(), sizes.end(), 0.0F);
    if (total == 0) {
        return std::nullopt;
    }
    const int chosen = pick(sizes, static_cast<int>(sizes.size()), u_axis);
    return ProbeEnd{hits[chosen], weights[chosen] * (total / sizes[chosen])};
}

}  // namespace pellucid
