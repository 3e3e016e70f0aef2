#include "materials/skin/skin_filling.h"

#include "materials/media/derived_texture.h"
#include "materials/skin/spectra.h"
#include "materials/slab/cell.h"

namespace pellucid {
namespace {

/// Isotropic scattering needs few directions.
constexpr StackSolver::Resolution resolution{16, StackSolver::fine.samples};

class SkinFilling final : public Filling {
public:
    /// `tint_at` reads the `maps`; `typical` is the tint of their means.
    SkinFilling(RgbSkin skin, std::vector<Texture> maps, std::function<Tint(Vec2)> tint_at,
                const Tint& typical)
        : skin_(std::move(skin)),
          maps_(std::move(maps)),
          tint_at_(std::move(tint_at)),
          typical_(typical) {}

    [[nodiscard]] Layers at(Vec2 uv) const override { return skin_.layers(tint_at_(uv)); }
    [[nodiscard]] Layers typical() const override { return skin_.layers(typical_); }
    [[nodiscard]] std::optional<Texture> color() const override {
        return derived_texture(
            maps_, [skin = skin_, tint_at = tint_at_](Vec2 uv) { return skin.color(tint_at(uv)); });
    }

private:
    RgbSkin skin_;
    std::vector<Texture> maps_;
    std::function<Tint(Vec2)> tint_at_;
    Tint typical_;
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
            const Cell cell(std::sqrt(color[i] / brightest_), node_count);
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
    const auto tint_at = [table, maps](Vec2 uv) {
        return table.tint({maps.melanin.scalar_at(uv), maps.blend.scalar_at(uv),
                           maps.blood.scalar_at(uv), maps.oxygenation.scalar_at(uv)});
    };
    const Tint typical = table.tint({mean(maps.melanin.average()), mean(maps.blend.average()),
                                     mean(maps.blood.average()), mean(maps.oxygenation.average())});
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
        skin, std::vector{color}, [table, color](Vec2 uv) { return table.tint(color.at(uv)); },
        table.tint(color.average()));
}

}  // namespace pellucid
