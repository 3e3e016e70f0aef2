#pragma once

#include <functional>
#include <vector>

#include "core/math/rgb.h"
#include "core/sampling/distribution.h"

namespace pellucid {

/// Where the light that enters a flat surface at one point comes out again, by distance.
///
/// Every model is held as the power in each of many thin rings, so all are evaluated and sampled
/// by the same code, and the samples follow the values exactly.
class Profile {
public:
    /// Rings widen by 2.2% each, from 2^-16 mm to 2^20 mm. The first is a disc.
    static constexpr int rings_per_octave = 32;
    static constexpr int ring_count = 36 * rings_per_octave;
    using Rings = std::array<std::vector<double>, 3>;  // Power by channel and ring.

    static int ring_at(float radius);
    static float inner_radius(int ring);

    explicit Profile(const Rings& power);
    /// From the power that comes out beyond a radius in mm, in a channel.
    static Profile from_power_beyond(const std::function<double(int, double)>& power_beyond);

    /// R(r), in 1/mm^2.
    [[nodiscard]] Rgb evaluate(float radius) const { return total_ * density(radius); }
    /// The integral of R over the plane.
    [[nodiscard]] Rgb total() const { return total_; }
    /// The same shape with another total.
    [[nodiscard]] Profile with_total(Rgb total) const;

    /// The radius within which a share `u` of a channel's power lies, and so a way to sample it.
    [[nodiscard]] float radius_holding(int channel, float u) const;
    /// The radius that holds all but a ten-thousandth of every channel's power.
    [[nodiscard]] float reach() const { return reach_; }
    /// Of the points so sampled, per mm^2 of the plane.
    [[nodiscard]] Rgb density(float radius) const { return density_[ring_at(radius)]; }
    /// The share of a channel's power in one ring.
    [[nodiscard]] float share(int channel, int ring) const {
        return rings_[channel].probability(ring);
    }

private:
    std::array<Distribution, 3> rings_;
    std::vector<Rgb> density_;
    Rgb total_;
    float reach_ = 0;
};

}  // namespace pellucid
