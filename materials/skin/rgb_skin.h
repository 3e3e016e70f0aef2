#pragma once

#include "materials/skin/skin_band.h"

namespace pellucid {

/// The absorption of skin's layers, in red, green and blue.
struct Tint {
    Rgb epidermis;
    Rgb dermis;

    friend Tint operator+(const Tint& a, const Tint& b) {
        return {a.epidermis + b.epidermis, a.dermis + b.dermis};
    }
    friend Tint operator*(const Tint& a, float s) { return {a.epidermis * s, a.dermis * s}; }
};

/// Skin as it is rendered, in three channels. Each scatters as one wavelength does, and absorbs
/// whatever it takes to show the right colour.
class RgbSkin {
public:
    /// 610, 550 and 460 nm.
    static constexpr std::array<int, 3> bands{21, 15, 6};

    explicit RgbSkin(const StackSolver& solver);

    [[nodiscard]] Layers layers(const Tint& tint) const;
    [[nodiscard]] Rgb color(const Tint& tint) const;
    [[nodiscard]] const SkinBand& channel(int index) const { return channels_[index]; }

private:
    std::vector<SkinBand> channels_;
    Rgb epidermis_sigma_s_;
    Rgb dermis_sigma_s_;
};

}  // namespace pellucid
