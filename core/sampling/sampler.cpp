#include "core/sampling/sampler.h"

namespace pellucid {
namespace {

constexpr int index_bits = 16;

/// Sobol's direction numbers m_k for a primitive polynomial, given as its coefficients' bits.
std::array<std::uint32_t, index_bits> direction_numbers(std::uint32_t polynomial, int degree,
                                                        std::array<std::uint32_t, index_bits> m) {
    for (int k = degree; k < index_bits; ++k) {
        m[k] = m[k - degree];
        for (int j = 1; j <= degree; ++j) {
            m[k] ^= ((polynomial >> (degree - j)) & 1U) * (m[k - j] << j);
        }
    }
    return m;
}

}  // namespace

Sampler::Tables Sampler::tabulate_sobol() {
    std::array<std::uint32_t, index_bits> van_der_corput{};
    van_der_corput.fill(1);
    const std::array numbers{van_der_corput, direction_numbers(0b11, 1, {1}),
                             direction_numbers(0b111, 2, {1, 3}),
                             direction_numbers(0b1011, 3, {1, 3, 1})};
    Tables tables{};
    for (int bit = 0; bit < index_bits; ++bit) {
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            const std::uint32_t is_set = (byte >> (7 - bit % 8)) & 1U;
            for (int i = 0; i < dimensions; ++i) {
                tables[bit / 8][byte][i] ^= is_set * reverse_bits(numbers[i][bit] << (31 - bit));
            }
        }
    }
    return tables;
}

const Sampler::Tables Sampler::sobol = tabulate_sobol();

}  // namespace pellucid
