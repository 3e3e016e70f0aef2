#include "materials/skin/skin_filling.h"

#include "materials/media/derived_texture.h"
#include "materials/skin/spectra.h"
#include "materials/slab/bracket.h"

namespace pellucid {
namespace {

/// Isotropic scattering needs few directions.
constexpr StackSolver::Resolution resolution{16, StackSolver::fine.samples};

class SkinFilling final : public Filling {
public:
    /// `tint_at` reads the `maps`; `typical` gives the tint of their means.
    SkinFilling(RgbSkin skin, std::vector<Texture> maps, std::function<Tint(const Site&)> tint_at,
                std::function<Tint(Survey)> typical)
        : skin_(std::move(skin)),
          maps_(std::move(maps)),
          tint_at_(std::move(tint_at)),
          typical_(std::move(typical)) {}

    [[nodiscard]] Layers at(const Site& site) const override {
        return skin_.layers(tint_at_(site));
    }
    [[nodiscard]] Layers typical(Survey survey) const override {
        return skin_.layers(typical_(survey));
    }
    [[nodiscard]] std::optional<Texture> color() const override {
        return derived_texture(maps_, [skin = skin_, tint_at = tint_at_](const Site& site) {
            return skin.color(tint_at(site));
        });
    }

private:
    RgbSkin skin_;
    std::vector<Texture> maps_;
    std::function<Tint(const Site&)> tint_at_;
    std::function<Tint(Survey)> typical_;
};

/// The tint for any colour. Channels are independent, so it holds the tints of greys.
class ColorTable {
public:
    ColorTable(const RgbSkin& skin, const Pigments<float>& usual, float brightest)
        : brightest_(brightest), tints_(node_count) {
        for (int i = 0; i < 3; ++i) {
            const int band = RgbSkin::bands[i];
            const float dermis = Absorption::of(
                dermis_sigma_s(band), dermis_sigma_a(band, usual.blood, usual.oxygenation));
            // The last node stays lossless.
            for (int node = 0; node + 1 < node_count; ++node) {
                const float color = brightest * square(node_position(node, node_count));
                tints_[node].epidermis[i] = skin.channel(i).epidermis_for(color, dermis);
                tints_[node].dermis[i] = std::min(dermis, skin.channel(i).dermis_for(color, 0));
            }
        }
    }

    [[nodiscard]] Tint tint(Rgb color) const {
        Tint tint;
        for (int i = 0; i < 3; ++i) {
            const Bracket cell(std::sqrt(color[i] / brightest_), node_count);
            const Tint& low = tints_[cell.low];
            const Tint& high = tints_[cell.high];
            tint.epidermis[i] = mix(low.epidermis[i], high.epidermis[i], cell.share);
            tint.dermis[i] = mix(low.dermis[i], high.dermis[i], cell.share);
        }
        return tint;
    }

private:
    static constexpr int node_count = 512;  // Even in the square root of the colour.
    float brightest_;
    std::vector<Tint> tints_;
};

}  // namespace

std::shared_ptr<const Filling> pigmented_skin(const Pigments<Texture>& maps,
                                              const Boundary& boundary) {
    const StackSolver solver(boundary, resolution);
    const RgbSkin skin(solver);
    const PigmentTable table(solver, skin, maps);
    const auto tint_at = [table, maps](const Site& site) {
        return table.tint({maps.melanin.scalar_at(site), maps.blend.scalar_at(site),
                           maps.blood.scalar_at(site), maps.oxygenation.scalar_at(site)});
    };
    const auto typical = [table, maps](Survey survey) {
        return table.tint({maps.melanin.scalar_average(survey), maps.blend.scalar_average(survey),
                           maps.blood.scalar_average(survey),
                           maps.oxygenation.scalar_average(survey)});
    };
    return std::make_shared<SkinFilling>(
        skin, std::vector{maps.melanin, maps.blend, maps.blood, maps.oxygenation}, tint_at,
        typical);
}

std::shared_ptr<const Filling> colored_skin(const Texture& color, const Pigments<float>& usual,
                                            const Boundary& boundary) {
    const StackSolver solver(boundary, resolution);
    const RgbSkin skin(solver);
    const ColorTable table(skin, usual, solver.entered());
    return std::make_shared<SkinFilling>(
        skin, std::vector{color},
        [table, color](const Site& site) { return table.tint(color.at(site)); },
        [table, color](Survey survey) { return table.tint(color.average(survey)); });
}

}  // namespace pellucid
