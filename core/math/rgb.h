#pragma once

#include <array>

#include "core/math/quick.h"

namespace pellucid {

/// Three channels of anything: a linear Rec. 709 colour, a weight, a coefficient.
struct Rgb {
    std::array<float, 3> channels{};

    constexpr Rgb() = default;
    constexpr explicit Rgb(float grey) : channels{grey, grey, grey} {}
    constexpr Rgb(float red, float green, float blue) : channels{red, green, blue} {}

    constexpr float operator[](int channel) const { return channels[channel]; }
    constexpr float& operator[](int channel) { return channels[channel]; }
    friend constexpr bool operator==(const Rgb&, const Rgb&) = default;
};

/// Applies a function of floats channel by channel.
template <class Function, class... More>
constexpr Rgb per_channel(Function function, Rgb first, More... more) {
    return {function(first[0], more[0]...), function(first[1], more[1]...),
            function(first[2], more[2]...)};
}

constexpr Rgb operator+(Rgb a, Rgb b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
constexpr Rgb operator-(Rgb a, Rgb b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
constexpr Rgb operator*(Rgb a, Rgb b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2]}; }
constexpr Rgb operator/(Rgb a, Rgb b) { return {a[0] / b[0], a[1] / b[1], a[2] / b[2]}; }
constexpr Rgb operator*(Rgb a, float s) { return a * Rgb{s}; }
constexpr Rgb operator*(float s, Rgb a) { return a * s; }
constexpr Rgb operator/(Rgb a, float s) { return a * (1.0F / s); }
constexpr Rgb operator-(Rgb a) { return a * -1.0F; }
constexpr Rgb& operator+=(Rgb& a, Rgb b) { return a = a + b; }
constexpr Rgb& operator*=(Rgb& a, Rgb b) { return a = a * b; }
constexpr Rgb& operator*=(Rgb& a, float s) { return a = a * s; }

constexpr float sum(Rgb a) { return a[0] + a[1] + a[2]; }
constexpr float mean(Rgb a) { return sum(a) / 3.0F; }
constexpr float max_channel(Rgb a) { return std::max(a[0], std::max(a[1], a[2])); }
constexpr float min_channel(Rgb a) { return std::min(a[0], std::min(a[1], a[2])); }
constexpr bool is_black(Rgb a) { return a == Rgb{}; }
constexpr bool is_grey(Rgb a) { return a[0] == a[1] && a[1] == a[2]; }
inline bool is_finite(Rgb a) {
    return std::isfinite(a[0]) && std::isfinite(a[1]) && std::isfinite(a[2]);
}

constexpr Rgb max(Rgb a, float floor) {
    return per_channel([floor](float x) { return std::max(x, floor); }, a);
}
constexpr Rgb min(Rgb a, float ceiling) {
    return per_channel([ceiling](float x) { return std::min(x, ceiling); }, a);
}
inline Rgb exp(Rgb a) {
    std::array values{a[0], a[1], a[2], 0.0F};
#pragma omp simd
    for (int i = 0; i < 4; ++i) {  // NOLINT(modernize-loop-convert): the pragma needs an index.
        values[i] = quick_exp(values[i]);
    }
    return {values[0], values[1], values[2]};
}
inline Rgb log(Rgb a) {
    return per_channel([](float x) { return std::log(x); }, a);
}
inline Rgb sqrt(Rgb a) {
    return per_channel([](float x) { return std::sqrt(x); }, a);
}

/// a / b, and 0 wherever b is 0.
constexpr Rgb ratio_or_zero(Rgb a, Rgb b) {
    return per_channel([](float x, float y) { return y == 0 ? 0.0F : x / y; }, a, b);
}

}  // namespace pellucid
