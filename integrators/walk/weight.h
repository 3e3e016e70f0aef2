#pragma once

#include "materials/media/medium.h"

namespace pellucid {

/// A stretch of a walk through one medium, as far as its weight depends on it.
struct Tally {
    float collisions = 0;
    float length = 0;  // mm
    float turns = 0;   // How many collisions have had their new direction drawn.
    Rgb log_phase{};   // Sums of log(1 + g^2 - 2 g cos) over those.
};

/// The throughput after a stretch that was sampled for the `hero` channel.
///
/// Flights are drawn with sigma_s, so a channel's density for the whole stretch is
/// sigma_s^n exp(-sigma_s L) times its phase functions, and absorption is a plain exp(-sigma_a L).
/// The hero was picked in proportion to `throughput`, so the density to divide by is the mixture of
/// all three in that proportion, and the throughput's sum can never grow. Densities stay
/// logarithms until they are divided, since a hundred collisions overflow a float.
inline Rgb weigh(Rgb throughput, int hero, const Medium& medium, const Tally& tally) {
    Rgb relative = throughput;
    for (int channel = 0; channel < 3; ++channel) {
        if (channel == hero || throughput[channel] == 0) {
            continue;
        }
        float log_ratio = (medium.sigma_s[hero] - medium.sigma_s[channel]) * tally.length;
        if (tally.collisions > 0) {
            log_ratio +=
                tally.collisions * std::log(medium.sigma_s[channel] / medium.sigma_s[hero]);
        }
        if (medium.g[channel] != medium.g[hero]) {
            log_ratio += tally.turns * std::log((1 - square(medium.g[channel])) /
                                                (1 - square(medium.g[hero]))) -
                         1.5F * (tally.log_phase[channel] - tally.log_phase[hero]);
        }
        relative[channel] *= std::exp(std::min(log_ratio, 60.0F));
    }
    const float share = sum(throughput) / sum(relative);
    return per_channel(
        [&](float weight, float sigma_a) {
            return weight > 0 ? weight * share * std::exp(-sigma_a * tally.length) : 0.0F;
        },
        relative, medium.sigma_a);
}

/// Whether the channels are better off with a walk each. Over a long walk their densities drift so
/// far apart that one channel takes the whole weight, which is only noise.
inline bool channels_drift_apart(const Layers& layers) {
    const Medium& medium = layers[layers.size() - 1].medium;
    const float densest = max_channel(medium.sigma_s);
    const float drift = square(std::log(densest / min_channel(medium.sigma_s))) +
                        square(std::log((1 - min_channel(medium.g)) / (1 - max_channel(medium.g))));
    const float lifetime = densest / max_channel(medium.sigma_a);  // In collisions.
    return densest > 0 && lifetime > 4 && drift * lifetime > 4;
}

}  // namespace pellucid
