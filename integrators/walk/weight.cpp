#include "integrators/walk/weight.h"

namespace pellucid {

WalkMedium::WalkMedium(const Medium& medium) : Medium(medium) {
    for (int c = 0; c < 3; ++c) {
        // Close to the root of albedo * artanh(k) = k. Any value would be unbiased.
        const float albedo = sigma_s[c] / sigma_t()[c];
        const float k = std::min(safe_sqrt(1 - albedo * albedo * albedo), 0.9F);
        const bool is_guided = is_black(g) && sigma_s[c] > 0 && k > 0.02F;
        pull[c] = is_guided ? k : 0;
        guided_rate[c] = is_guided ? sigma_t()[c] : sigma_s[c];
        log_guided_turn[c] = is_guided ? std::log(k / std::atanh(k)) : 0;
    }
    // The floor stands for log 0, and gives 0 rather than NaN when there are no collisions.
    log_sigma_s = max(log(sigma_s), -1e30F);
    log_guided_rate = max(log(guided_rate), -1e30F);
    log_phase_scale = is_grey(g) ? Rgb{} : log(Rgb{1.0F} - g * g);
}

WalkWeight weigh(const WalkWeight& before, const WalkMedium& medium, const Tally& tally) {
    // Densities stay logarithms until they are compared, as a hundred collisions overflow a float.
    const Rgb log_plain = medium.log_sigma_s * tally.collisions - medium.sigma_s * tally.length +
                          medium.log_phase_scale * tally.turns - tally.log_phase * 1.5F;
    const Rgb log_guided = medium.log_guided_rate * tally.collisions +
                           medium.log_guided_turn * tally.turns -
                           medium.guided_rate * (Rgb{tally.length} - medium.pull * tally.rise);
    const bool may_be_guided = before.guided_share > 0;
    float largest = -infinity;
    for (int c = 0; c < 3; ++c) {
        if (before.throughput[c] > 0) {
            largest = std::max({largest, log_plain[c], may_be_guided ? log_guided[c] : -infinity});
        }
    }

    float plain = 0;
    float guided = 0;
    Rgb carried;
    for (int c = 0; c < 3; ++c) {
        const float throughput = before.throughput[c];
        if (throughput > 0) {
            plain += throughput * std::exp(log_plain[c] - largest);
            carried[c] =
                throughput * std::exp(log_plain[c] - largest - medium.sigma_a[c] * tally.length);
        }
        if (throughput > 0 && may_be_guided) {
            guided += throughput * std::exp(log_guided[c] - largest) *
                      (1 - medium.pull[c] * tally.given_cosine) /
                      (1 - medium.pull[c] * tally.open_cosine);
        }
    }
    const float mixture = mix(plain, guided, before.guided_share);
    return {carried * (sum(before.throughput) / mixture),
            std::min(guided * before.guided_share / mixture, 0.999F)};
}

bool channels_drift_apart(const Layers& layers) {
    const Medium& medium = layers[layers.size() - 1].medium;
    const float densest = max_channel(medium.sigma_s);
    const float lifetime = densest / max_channel(medium.sigma_a);  // In collisions.
    if (!(lifetime > 4)) {
        return false;
    }
    const float drift = square(std::log(densest / min_channel(medium.sigma_s))) +
                        square(std::log((1 - min_channel(medium.g)) / (1 - max_channel(medium.g))));
    return drift * lifetime > 4;
}

}  // namespace pellucid
