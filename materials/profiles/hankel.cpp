#include "materials/profiles/hankel.h"

#include <numeric>

// The power within a radius r is the integral of transform(u / r) J1(u) over u. With u and r in
// the same geometric steps, all rings share one list of weights and one of values.

namespace pellucid {
namespace {

constexpr double step = std::numbers::ln2 / Profile::rings_per_octave;
constexpr double least_u = 0x1P-14;
constexpr int weight_count = 21 * Profile::rings_per_octave;  // Up to u = 128.

std::vector<double> bessel_weights() {
    std::vector<double> weights;
    for (int i = 0; i < weight_count; ++i) {
        const double u = least_u * std::exp(i * step);
        // J1 rings on for ever, but its swings cancel. Fading them out over several periods, before
        // the steps grow too long to follow them, changes the sum by about 1e-11.
        const double fade = std::erfc((u - 64) / 10) / 2;
        weights.push_back(std::cyl_bessel_j(1, u) * fade * u * step);
    }
    return weights;
}

}  // namespace

Profile profile_from_transform(const std::function<double(int, double)>& transform) {
    static const std::vector<double> weights = bessel_weights();
    const double least_k = least_u / Profile::inner_radius(Profile::ring_count);
    Profile::Rings power;
    for (int channel = 0; channel < 3; ++channel) {
        std::vector<double> values(Profile::ring_count + weight_count);
        for (int i = 0; i < std::ssize(values); ++i) {
            values[i] = transform(channel, least_k * std::exp(i * step));
        }
        double within_inner = 0;
        for (int ring = 1; ring <= Profile::ring_count; ++ring) {
            const double within_outer = std::inner_product(
                weights.begin(), weights.end(), values.begin() + (Profile::ring_count - ring), 0.0);
            power[channel].push_back(std::max(within_outer - within_inner, 0.0));
            within_inner = within_outer;
        }
    }
    return Profile(power);
}

}  // namespace pellucid
