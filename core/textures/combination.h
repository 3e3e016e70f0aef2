#pragma once

#include "core/textures/catalog.h"

namespace pellucid {

/// A pattern that is `function` of the values of other textures.
template <class Function, class... Sources>
PatternPointer combined(Function function, const Sources&... sources) {
    using Textures = std::array<Texture, sizeof...(Sources)>;
    class Combination final : public Pattern {
    public:
        Combination(Function function, Textures sources)
            : function_(std::move(function)), sources_(std::move(sources)) {}

        [[nodiscard]] Rgb at(const Site& site, const Footprint& blur) const override {
            return std::apply(
                [&](const auto&... each) { return function_(each.at(site, blur)...); }, sources_);
        }
        [[nodiscard]] Footprint grain(const Host* host) const override {
            Footprint finest = no_grain;
            for (const Texture& source : sources_) {
                finest = finer(finest, source.grain(host));
            }
            return finest;
        }

    private:
        Function function_;
        Textures sources_;
    };
    return std::make_shared<Combination>(std::move(function), Textures{sources...});
}

/// The same, for a function of floats that treats each channel alike.
template <class Function, class... Sources>
PatternPointer combined_by_channel(Function function, const Sources&... sources) {
    return combined([function](auto... values) { return per_channel(function, values...); },
                    sources...);
}

/// `a` where `amount` is 0, and exactly `b` where it is 1.
inline PatternPointer mixed(const Texture& a, const Texture& b, const Texture& amount) {
    return combined([](Rgb x, Rgb y, Rgb t) { return x * (Rgb{1.0F} - t) + y * t; }, a, b, amount);
}

/// The shading language's `smoothstep`, which is a sharp step if its edges meet.
inline float smoothstep_or_step(float from, float to, float x) {
    return from == to ? static_cast<float>(x >= to) : smoothstep(from, to, x);
}

/// The nearest multiple of 1 / `levels`.
inline float quantised(float x, float levels) { return std::round(x * levels) / levels; }

}  // namespace pellucid
