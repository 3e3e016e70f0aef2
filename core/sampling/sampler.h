#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/sampling/random.h"

namespace pellucid {

/// The random numbers of one sample. Each event along a path draws up to four numbers from a
/// Sobol sequence that is shuffled and Owen-scrambled afresh for that event (Burley 2020). They
/// depend on the sequence's key, the sample's index and the event, never on a thread or a lane.
class Sampler {
public:
    Sampler() = default;
    Sampler(std::uint64_t sequence, std::uint32_t index)
        : key_(derive(sequence, index >> 16U)), reversed_index_(reverse_bits(index & 0xffffU)) {}

    /// The next event's numbers, in [0, 1). The first two are the best stratified pair.
    template <int Count>
    std::array<float, Count> draw() {
        static_assert(Count <= dimensions);
        const std::uint64_t event = derive(key_, events_++);
        const std::uint32_t index = scramble(reversed_index_, event);
        const Point& low = sobol[0][index >> 24U];
        const Point& high = sobol[1][(index >> 16U) & 0xffU];
        std::array<float, Count> numbers;
        for (int i = 0; i < Count; ++i) {
            numbers[i] = to_unit_interval(
                reverse_bits(scramble(low[i] ^ high[i], std::rotl(event * spreaders[i], 29))));
        }
        return numbers;
    }

    float draw1() { return draw<1>()[0]; }
    Vec2 draw2() {
        const auto [x, y] = draw<2>();
        return {x, y};
    }

    /// An endless stream of unstratified numbers, as the next event.
    Random stream() { return Random(derive(derive(key_, events_++), reversed_index_)); }

    /// A sampler for a path that splits off this one.
    [[nodiscard]] Sampler branch(std::uint32_t which) const {
        Sampler other = *this;
        other.key_ = derive(~key_, (std::uint64_t{events_} << 32U) | which);
        other.events_ = 0;
        return other;
    }

    /// The sampler for one of 2^`bits` paths that this one splits into. They are stratified with
    /// one another, and with those of the other samples.
    [[nodiscard]] Sampler part(std::uint32_t which, std::uint32_t bits) const {
        const std::uint32_t index = reverse_bits(reversed_index_) << bits | which;
        return {derive(~key_, std::uint64_t{events_} << 32U | 0xffffffffU), index};
    }

private:
    static constexpr int dimensions = 4;
    /// Odd numbers with no pattern, which turn one hash into a key for each dimension.
    static constexpr std::array<std::uint64_t, dimensions> spreaders{
        0xd6e8feb86659fd93U, 0xa0761d6478bd642fU, 0xe7037ed1a0b428dbU, 0x8ebc6af09c88c6e3U};
    using Point = std::array<std::uint32_t, dimensions>;
    using Tables = std::array<std::array<Point, 256>, 2>;

    /// What each of an index's two bytes adds to its point. Bits are reversed in index and point.
    static const Tables sobol;
    static Tables tabulate_sobol();

    static constexpr std::uint32_t reverse_bits(std::uint32_t x) {
        x = ((x & 0x55555555U) << 1U) | ((x >> 1U) & 0x55555555U);
        x = ((x & 0x33333333U) << 2U) | ((x >> 2U) & 0x33333333U);
        x = ((x & 0x0f0f0f0fU) << 4U) | ((x >> 4U) & 0x0f0f0f0fU);
        return __builtin_bswap32(x);
    }

    /// Each bit is flipped by a hash of those below it: on reversed bits, an Owen scramble. The
    /// construction is Laine and Karras's, with Vegdahl's constants.
    static constexpr std::uint32_t scramble(std::uint32_t x, std::uint64_t key) {
        x ^= x * 0x3d20adeaU;
        x += static_cast<std::uint32_t>(key);
        x *= static_cast<std::uint32_t>(key >> 32U) | 1U;
        x ^= x * 0x05526c56U;
        return x ^ (x * 0x53a22864U);
    }

    std::uint64_t key_ = 0;
    std::uint32_t reversed_index_ = 0;
    std::uint32_t events_ = 0;
};

}  // namespace pellucid
