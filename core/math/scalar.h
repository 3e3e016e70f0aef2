#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace pellucid {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float largest_below_one = 0x1.fffffeP-1F;

template <class T>
constexpr T square(T x) {
    return x * x;
}

template <class T>
constexpr T radians(T degrees) {
    return degrees * std::numbers::pi_v<T> / 180;
}

/// For arguments that only rounding can make negative.
inline float safe_sqrt(float x) { return std::sqrt(std::max(x, 0.0F)); }

template <class T>
constexpr T mix(const T& a, const T& b, float t) {
    return a + (b - a) * t;
}

constexpr float smoothstep(float from, float to, float x) {
    const float t = std::clamp((x - from) / (to - from), 0.0F, 1.0F);
    return t * t * (3.0F - 2.0F * t);
}

}  // namespace pellucid
