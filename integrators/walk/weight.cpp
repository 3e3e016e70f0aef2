#include "integrators/walk/weight.h"

#include "core/math/quick.h"

namespace pellucid {
namespace {

/// Stands for log 0, and gives 0 rather than NaN when it is taken no times.
constexpr float never = -1e30F;

/// A part of a body is guided through as if it were a ball with this radius. Too strong a pull
/// costs more than too weak a one.
constexpr float radius_per_thickness = 0.35F;

/// Nearly every walk gets out of a part that is fewer diffusion lengths thick than this, so a pull
/// would only make their weights uneven.
constexpr float least_lengths_across = 1.5F;

/// How steeply diffuse light falls off into a ball of so many diffusion lengths in radius, over how
/// it does into a half-space. This follows coth x - 1 / x.
float slope_in_ball(float radius) { return radius * (2 + radius) / (6 + radius * (3 + radius)); }

/// A chance that is too small to matter is dropped, lest it be all that a later stretch leaves.
float unless_tiny(float chance) { return chance > 1e-15F ? chance : 0; }

float total(const Channels& values) { return values[0] + values[1] + values[2]; }

}  // namespace

WalkMedium::WalkMedium(const Medium& medium, float thickness) : Medium(medium) {
    for (int c = 0; c < 3; ++c) {
        const float extinction = sigma_t()[c];
        const float albedo = extinction > 0 ? sigma_s[c] / extinction : 1;
        // Close to the root of albedo * artanh(k) = k. Any value would be unbiased.
        const float in_half_space = std::min(safe_sqrt(1 - albedo * albedo * albedo), 0.9F);
        const float lengths_across = in_half_space * extinction * thickness;
        const float k = in_half_space * slope_in_ball(lengths_across * radius_per_thickness);
        const bool pulls =
            is_black(g) && sigma_s[c] > 0 && k > 1e-3F && lengths_across > least_lengths_across;
        const float log_phase_scale = is_grey(g) ? 0 : std::log(1 - square(g[c]));
        pull[c] = pulls ? k : 0;
        log_pull[c] = pulls ? -2 * std::atanh(k) : 0;
        rate[c] = pulls ? sigma_s[c] * log_pull[c] / (-2 * k) : sigma_s[c];
        lift[c] = pull[c] * rate[c];
        crossing[c] = std::exp(-lengths_across) / 2;
        brightness[c] = pulls ? (1 - in_half_space) * std::sqrt(1 - in_half_space) : 1;
        sampled.per_collision[c] = std::max(std::log(rate[c]), never);
        sampled.per_turn[c] = pulls ? std::log(-2 * k / log_pull[c]) : log_phase_scale;
        sampled.per_length[c] = rate[c];
        carried.per_collision[c] =
            pulls ? std::max(std::log(sigma_s[c]), never) : sampled.per_collision[c];
        carried.per_turn[c] = log_phase_scale;
        carried.per_length[c] = extinction;
    }
}

WalkWeight weigh(const WalkWeight& before, const WalkMedium& medium, const Tally& tally) {
    // Densities stay logarithms until they are compared, as a hundred collisions overflow a float.
    const Channels throughput{before.throughput[0], before.throughput[1], before.throughput[2], 0};
    const auto log_of = [&](const LogLaw& law, int c) {
        return law.per_collision[c] * tally.collisions + law.per_turn[c] * tally.turns -
               law.per_length[c] * tally.length - 1.5F * tally.log_phase[c];
    };
    const auto unless_zero = [](float factor) { return factor > 0 ? 0 : never; };
    Channels back;
    Channels onward;
    Channels carried;
#pragma omp simd
    for (int c = 0; c < 4; ++c) {
        const float level = log_of(medium.sampled, c);
        back[c] = level + medium.lift[c] * tally.back.rise + unless_zero(before.back[c]);
        onward[c] = level + medium.lift[c] * tally.onward.rise + unless_zero(before.onward[c]);
        carried[c] = log_of(medium.carried, c) + unless_zero(throughput[c]);
    }
    const float largest =
        std::max(std::max(std::max(back[0], onward[0]), std::max(back[1], onward[1])),
                 std::max(back[2], onward[2]));
    const auto at_ends = [&](const Tally::Course& course, int c) {
        return (1 - medium.pull[c] * course.given_cosine) /
               (1 - medium.pull[c] * course.open_cosine);
    };
#pragma omp simd
    for (int c = 0; c < 4; ++c) {
        back[c] = before.back[c] * quick_exp(back[c] - largest) * at_ends(tally.back, c);
        onward[c] = before.onward[c] * quick_exp(onward[c] - largest) * at_ends(tally.onward, c);
        carried[c] = throughput[c] * quick_exp(carried[c] - largest);
    }

    const float scale = 1 / (total(back) + total(onward));
    WalkWeight after{Rgb{carried[0], carried[1], carried[2]} * scale};
    for (int c = 0; c < 4; ++c) {
        after.back[c] = unless_tiny(back[c] * scale);
        after.onward[c] = unless_tiny(onward[c] * scale);
    }
    return after;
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
