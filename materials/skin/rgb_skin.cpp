#include "materials/skin/rgb_skin.h"

#include "materials/skin/spectra.h"

namespace pellucid {

RgbSkin::RgbSkin(const StackSolver& solver) : channels_(SkinBand::tabulate(solver, bands, 64)) {
    for (int i = 0; i < 3; ++i) {
        epidermis_sigma_s_[i] = epidermis_sigma_s(bands[i]);
        dermis_sigma_s_[i] = dermis_sigma_s(bands[i]);
    }
}

Layers RgbSkin::layers(const Tint& tint) const {
    Layers layers;
    layers.add(
        {epidermis_sigma_s_, per_channel(Absorption::sigma_a, epidermis_sigma_s_, tint.epidermis)},
        epidermis_thickness);
    layers.add({dermis_sigma_s_, per_channel(Absorption::sigma_a, dermis_sigma_s_, tint.dermis)});
    return layers;
}

Rgb RgbSkin::color(const Tint& tint) const {
    Rgb color;
    for (int i = 0; i < 3; ++i) {
        color[i] = channels_[i].color({tint.epidermis[i], tint.dermis[i]});
    }
    return color;
}

}  // namespace pellucid
