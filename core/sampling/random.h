#pragma once

#include <cstdint>

#include "core/math/vector.h"

namespace pellucid {

/// The finaliser of SplitMix64: every input bit affects every output bit.
constexpr std::uint64_t avalanche(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
}

/// A key for the `branch`th thing that depends on `key`.
constexpr std::uint64_t derive(std::uint64_t key, std::uint64_t branch) {
    return avalanche(key + (branch + 1) * 0x9e3779b97f4a7c15U);
}

/// The top 24 bits, as a number in [0, 1).
constexpr float to_unit_interval(std::uint32_t bits) {
    return static_cast<float>(bits >> 8U) * 0x1P-24F;
}

/// Independent uniform numbers that depend on a key alone.
class Random {
public:
    explicit Random(std::uint64_t key = 0) : key_(key) {}

    std::uint64_t bits() { return derive(key_, drawn_++); }
    float uniform() { return to_unit_interval(bits() >> 32U); }
    Vec2 uniform2() {
        const std::uint64_t both = bits();
        return {to_unit_interval(both >> 32U), to_unit_interval(static_cast<std::uint32_t>(both))};
    }

private:
    std::uint64_t key_;
    std::uint64_t drawn_ = 0;
};

}  // namespace pellucid
