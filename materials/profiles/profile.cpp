#include "materials/profiles/profile.h"

#include <numeric>

namespace pellucid {
namespace {

constexpr float first_octave = -16;

}  // namespace

int Profile::ring_at(float radius) {
    const float ring = (std::log2(radius) - first_octave) * rings_per_octave;
    return static_cast<int>(std::clamp(ring, 0.0F, ring_count - 1.0F));
}

float Profile::inner_radius(int ring) {
    return ring == 0 ? 0 : std::exp2(first_octave + static_cast<float>(ring) / rings_per_octave);
}

Profile::Profile(const Rings& power) : density_(ring_count) {
    for (int channel = 0; channel < 3; ++channel) {
        std::vector<double> weights = power[channel];
        total_[channel] = static_cast<float>(std::accumulate(weights.begin(), weights.end(), 0.0));
        if (total_[channel] == 0) {  // A black channel gets no width.
            weights[0] = 1;
        }
        rings_[channel] = Distribution(weights);
        reach_ = std::max(reach_, radius_holding(channel, 0.9999F));
        for (int ring = 0; ring < ring_count; ++ring) {
            // Not from `share`, whose steps of 2^-24 are more than the innermost rings hold.
            const float area = pi * (square(inner_radius(ring + 1)) - square(inner_radius(ring)));
            density_[ring][channel] =
                static_cast<float>(weights[ring] / rings_[channel].total() / area);
        }
    }
}

Profile Profile::from_power_beyond(const std::function<double(int, double)>& power_beyond) {
    Rings power;
    for (int channel = 0; channel < 3; ++channel) {
        double beyond_inner = power_beyond(channel, 0);
        for (int ring = 1; ring <= ring_count; ++ring) {
            const double beyond_outer = power_beyond(channel, inner_radius(ring));
            power[channel].push_back(std::max(beyond_inner - beyond_outer, 0.0));
            beyond_inner = beyond_outer;
        }
    }
    return Profile(power);
}

Profile Profile::with_total(Rgb total) const {
    Profile scaled = *this;
    scaled.total_ = total;
    return scaled;
}

float Profile::radius_holding(int channel, float u) const {
    const auto [ring, within] = rings_[channel].sample(u);
    return std::sqrt(mix(square(inner_radius(ring)), square(inner_radius(ring + 1)), within));
}

}  // namespace pellucid
