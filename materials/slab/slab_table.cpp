#include "materials/slab/slab_table.h"

#include "core/math/scalar.h"
#include "materials/slab/bracket.h"

namespace pellucid {
namespace {

// One axis is the square root of the similarity parameter. The other is the logarithm of the
// reduced optical thickness, so that each entry is an earlier one doubled.
constexpr int absorption_count = 64;
constexpr int steps_per_octave = 4;
constexpr int thinnest_octave = -12;
constexpr int octaves = 28;
constexpr int thickness_count = octaves * steps_per_octave + 1;

}  // namespace

SlabTable::SlabTable(const Directions& directions, float g) : g_(g) {
    const PhaseMatrix phase(directions, g);
    for (int i = 0; i < absorption_count; ++i) {
        // Per unit of sigma_a + sigma_s (1 - g).
        const double sigma_a = std::pow(node_position(i, absorption_count), 4);
        const double sigma_t = sigma_a + (1 - sigma_a) / (1 - g);
        for (int j = 0; j < thickness_count; ++j) {
            if (j < steps_per_octave) {
                const double thickness = std::exp2(thinnest_octave + 1.0 * j / steps_per_octave);
                slabs_.push_back(
                    make_slab(directions, phase, sigma_a / sigma_t, sigma_t * thickness));
            } else {
                slabs_.push_back(slabs_[slabs_.size() - steps_per_octave].doubled());
            }
        }
    }
}

Slab SlabTable::at(float sigma_s, float sigma_a, float thickness) const {
    const int size = slabs_[0].reflection.rows();
    const float reduced = sigma_a + sigma_s * (1 - g_);
    if (reduced == 0) {
        return {Matrix(size, size), Matrix::identity(size)};
    }
    const Bracket row(std::sqrt(std::sqrt(sigma_a / reduced)), absorption_count);
    const Bracket column((std::log2(reduced * thickness) - thinnest_octave) / octaves,
                         thickness_count);
    Slab slab{Matrix(size, size), Matrix(size, size)};
    const auto add = [&](int i, int j, float weight) {
        slab.reflection.add(slabs_[i * thickness_count + j].reflection, weight);
        slab.transmission.add(slabs_[i * thickness_count + j].transmission, weight);
    };
    add(row.low, column.low, (1 - row.share) * (1 - column.share));
    add(row.low, column.high, (1 - row.share) * column.share);
    add(row.high, column.low, row.share * (1 - column.share));
    add(row.high, column.high, row.share * column.share);
    return slab;
}

}  // namespace pellucid
