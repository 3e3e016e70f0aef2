#include "materials/skin/pigments.h"

#include <numeric>

#include "materials/skin/spectra.h"
#include "materials/slab/bracket.h"

namespace pellucid {
namespace {

using Spectrum = std::array<float, band_count>;

/// A little melanin or blood goes a long way, so their nodes are even in the fourth root.
float amount_at(float position, float most) { return most * square(square(position)); }
float position_of(float amount, float most) { return std::sqrt(std::sqrt(amount / most)); }

/// One layer's pigment: how much there is, and the share of it that is of its first kind.
struct Pigment {
    float amount;
    float share;
};

std::vector<Pigment> nodes_of(const Texture& amount, int amount_count, float most,
                              const Texture& share, int share_count) {
    std::vector<Pigment> nodes;
    for (int i = 0; i < amount_count; ++i) {
        for (int j = 0; j < share_count; ++j) {
            nodes.push_back(
                {amount_count > 1 ? amount_at(node_position(i, amount_count), most)
                                  : mean(amount.average()),
                 share_count > 1 ? node_position(j, share_count) : mean(share.average())});
        }
    }
    return nodes;
}

Spectrum epidermis_absorption(Pigment melanin) {
    Spectrum spectrum;
    for (int band = 0; band < band_count; ++band) {
        spectrum[band] = Absorption::of(epidermis_sigma_s(band),
                                        epidermis_sigma_a(band, melanin.amount, melanin.share));
    }
    return spectrum;
}

Spectrum dermis_absorption(Pigment blood) {
    Spectrum spectrum;
    for (int band = 0; band < band_count; ++band) {
        spectrum[band] =
            Absorption::of(dermis_sigma_s(band), dermis_sigma_a(band, blood.amount, blood.share));
    }
    return spectrum;
}

class SpectralSkin {
public:
    explicit SpectralSkin(const StackSolver& solver) {
        std::array<int, band_count> all{};
        std::iota(all.begin(), all.end(), 0);
        bands_ = SkinBand::tabulate(solver, all, 24);
        std::ranges::transform(all, weights_.begin(), band_color);
    }

    [[nodiscard]] Rgb color(const Spectrum& epidermis, const Spectrum& dermis) const {
        Rgb total;
        for (int band = 0; band < band_count; ++band) {
            total += weights_[band] * bands_[band].color({epidermis[band], dermis[band]});
        }
        return total;
    }

private:
    std::vector<SkinBand> bands_;
    std::array<Rgb, band_count> weights_;
};

/// A dermis, as a spectrum and in three channels.
struct Dermis {
    Spectrum spectrum;
    Rgb tint;
};

/// The tint is the one that shows the blood's colour from under an epidermis with no melanin.
Dermis match_dermis(const SpectralSkin& spectral, const RgbSkin& skin, Pigment blood) {
    const Spectrum bare = epidermis_absorption({0, 0});
    Dermis dermis{dermis_absorption(blood), {}};
    const Rgb color = spectral.color(bare, dermis.spectrum);
    for (int i = 0; i < 3; ++i) {
        dermis.tint[i] = skin.channel(i).dermis_for(color[i], bare[RgbSkin::bands[i]]);
    }
    return dermis;
}

int nodes_for(const Texture& map, int count) { return map.varies() ? count : 1; }

}  // namespace

PigmentTable::PigmentTable(const StackSolver& solver, const RgbSkin& skin,
                           const Pigments<Texture>& maps)
    : node_counts_{nodes_for(maps.melanin, 32), nodes_for(maps.blend, 7), nodes_for(maps.blood, 16),
                   nodes_for(maps.oxygenation, 9)} {
    const SpectralSkin spectral(solver);
    std::vector<Dermis> dermises;
    for (const Pigment blood : nodes_of(maps.blood, node_counts_.blood, most_pigments.blood,
                                        maps.oxygenation, node_counts_.oxygenation)) {
        dermises.push_back(match_dermis(spectral, skin, blood));
    }
    // The epidermis then makes up the whole difference to the colour with melanin.
    for (const Pigment melanin : nodes_of(maps.melanin, node_counts_.melanin, most_pigments.melanin,
                                          maps.blend, node_counts_.blend)) {
        const Spectrum epidermis = epidermis_absorption(melanin);
        for (const Dermis& dermis : dermises) {
            const Rgb color = spectral.color(epidermis, dermis.spectrum);
            Tint& tint = tints_.emplace_back(Tint{{}, dermis.tint});
            for (int i = 0; i < 3; ++i) {
                tint.epidermis[i] = skin.channel(i).epidermis_for(color[i], dermis.tint[i]);
            }
        }
    }
}

Tint PigmentTable::tint(const Pigments<float>& pigments) const {
    // Each level interpolates along one axis, between two blocks of the table.
    const auto along = [](float position, int count, auto inner) {
        return [cell = Bracket(position, count), count, inner](int block) {
            const Tint low = inner(block * count + cell.low);
            return cell.share == 0
                       ? low
                       : low * (1 - cell.share) + inner(block * count + cell.high) * cell.share;
        };
    };
    const auto entry = [this](int index) { return tints_[index]; };
    const auto by_oxygenation = along(pigments.oxygenation, node_counts_.oxygenation, entry);
    const auto by_blood =
        along(position_of(pigments.blood, most_pigments.blood), node_counts_.blood, by_oxygenation);
    const auto by_blend = along(pigments.blend, node_counts_.blend, by_blood);
    return along(position_of(pigments.melanin, most_pigments.melanin), node_counts_.melanin,
                 by_blend)(0);
}

}  // namespace pellucid
