#include "materials/skin/skin_band.h"

#include "materials/skin/spectra.h"
#include "materials/slab/bracket.h"

namespace pellucid {
namespace {

/// Black enough, and it keeps sigma_a finite.
constexpr float most_absorption = 0.99999F;

/// Where a falling function of absorption takes a value, or comes nearest to it.
template <class Function>
float bisect(Function function, float value) {
    float low = 0;
    float high = most_absorption;
    for (int step = 0; step < 20; ++step) {
        const float middle = (low + high) / 2;
        (function(middle) > value ? low : high) = middle;
    }
    return low;
}

}  // namespace

std::vector<SkinBand> SkinBand::tabulate(const StackSolver& solver, std::span<const int> bands,
                                         int node_count) {
    const Directions& directions = solver.directions();
    const PhaseMatrix isotropic(directions, 0);
    // The dermis has no thickness, and so is the same in every band. Its nodes crowd where it is
    // nearly lossless.
    std::vector<Matrix> dermis(node_count);
    for (int j = 0; j < node_count; ++j) {
        const float absorption = square(node_position(j, node_count));
        dermis[j] = make_slab(directions, isotropic, square(absorption), infinity).reflection;
    }

    std::vector<SkinBand> tables;
    for (const int band : bands) {
        SkinBand& table = tables.emplace_back();
        table.node_count_ = node_count;
        for (int i = 0; i < node_count; ++i) {
            const double absorbed = square(std::min(node_position(i, node_count), most_absorption));
            const double thickness = epidermis_thickness * epidermis_sigma_s(band) / (1 - absorbed);
            const Cover cover =
                solver.boundary().over(make_slab(directions, isotropic, absorbed, thickness));
            for (const Matrix& floor : dermis) {
                table.logarithms_.push_back(
                    static_cast<float>(std::log(cover.color_over(floor) / (1 - absorbed))));
            }
        }
    }
    return tables;
}

float SkinBand::color(Absorption absorption) const {
    const Bracket row(absorption.epidermis, node_count_);
    const Bracket column(std::sqrt(absorption.dermis), node_count_);
    const auto along = [&](int i) {
        return mix(logarithms_[i * node_count_ + column.low],
                   logarithms_[i * node_count_ + column.high], column.share);
    };
    return (1 - square(absorption.epidermis)) *
           std::exp(mix(along(row.low), along(row.high), row.share));
}

float SkinBand::epidermis_for(float color, float dermis) const {
    return bisect([&](float epidermis) { return this->color({epidermis, dermis}); }, color);
}

float SkinBand::dermis_for(float color, float epidermis) const {
    return bisect([&](float dermis) { return this->color({epidermis, dermis}); }, color);
}

}  // namespace pellucid
