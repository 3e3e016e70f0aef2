#pragma once

#include <bit>
#include <cstdint>

#include "core/math/vector.h"

// Elementary functions for inner loops. They are good to a few units in a float's last place, and
// have no branches, so that the compiler can inline them and do several at once.

namespace pellucid {

/// Gives 0 below -87, and stops growing at 88.
inline float quick_exp(float x) {
    constexpr float rounder = 0x1.8P23F;  // Adding it leaves a whole number in the low bits.
    const float above = x > -87 ? x : -87;
    const float held = above < 88 ? above : 88;
    const float shifted = held * std::numbers::log2e_v<float> + rounder;
    const float twos = shifted - rounder;
    const float r = held - twos * 0.693359375F + twos * 2.12194440e-4F;  // ln 2, in two parts.
    const float r2 = r * r;
    const float series = (1 + r) + r2 * ((1.0F / 2 + r / 6) +
                                         r2 * ((1.0F / 24 + r * (1.0F / 120)) + r2 * (1.0F / 720)));
    const std::uint32_t exponent = (std::bit_cast<std::uint32_t>(shifted) + 127U) << 23U;
    return series * std::bit_cast<float>(exponent & -static_cast<std::uint32_t>(x >= -87));
}

/// The cosine and sine of a share of a full turn.
inline Vec2 on_unit_circle(float turn) {
    constexpr float rounder = 0x1.8P23F;
    const float shifted = 2 * turn + rounder;
    const float x = (2 * turn - (shifted - rounder)) * (pi / 2);  // Half of what half turns leave.
    const float x2 = x * x;
    const float sine =
        x * (1 + x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880)))));
    const float cosine =
        1 + x2 * (-1.0F / 2 + x2 * (1.0F / 24 + x2 * (-1.0F / 720 + x2 * (1.0F / 40320))));
    const auto sign =
        std::bit_cast<float>(std::bit_cast<std::uint32_t>(shifted) << 31U | 0x3f800000U);
    return {sign * (1 - 2 * sine * sine), sign * 2 * sine * cosine};
}

/// Like `std::atan2`, by Abramowitz and Stegun's formula 4.4.49.
inline float quick_atan2(float y, float x) {
    const float run = std::abs(x);
    const float rise = std::abs(y);
    const float t = std::min(run, rise) / std::max(std::max(run, rise), 1e-37F);
    const float t2 = t * t;
    const float t4 = t2 * t2;
    const float low = (1 - 0.3333314528F * t2) + t4 * (0.1999355085F - 0.1420889944F * t2);
    const float high = (0.1065626393F - 0.0752896400F * t2) +
                       t4 * ((0.0429096138F - 0.0161657367F * t2) + t4 * 0.0028662257F);
    const float in_octant = t * (low + t4 * t4 * high);
    const float in_quadrant = pi / 4 + std::copysign(pi / 4 - in_octant, rise - run);
    return std::copysign(pi / 2 - std::copysign(pi / 2 - in_quadrant, x), y);
}

}  // namespace pellucid
