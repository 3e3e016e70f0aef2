#include "materials/skin/skin_settings.h"

#include "materials/skin/skin_filling.h"

namespace pellucid {
namespace {

/// In the order of `Preset`. Chosen for how they look, not measured: this model's epidermis
/// scatters so strongly that a true share of eumelanin comes out grey.
constexpr std::array<Pigments<float>, 6> presets{{
    {0.009F, 0, 0.02F, 0.9F},
    {0.017F, 0, 0.03F, 0.9F},
    {0.027F, 0, 0.02F, 0.9F},
    {0.042F, 0, 0.05F, 0.9F},
    {0.075F, 0, 0.05F, 0.9F},
    {0.14F, 0.1F, 0.05F, 0.9F},
}};

Texture given_or(const std::optional<DataTexture>& given, float otherwise) {
    return given.value_or(DataTexture(Rgb{otherwise}));
}

}  // namespace

std::vector<Parameter<SkinSettings>> SkinSettings::shared_parameters() {
    using S = SkinSettings;
    return {
        choice("preset", &S::preset, {"pale", "fair", "olive", "tan", "brown", "dark"},
               "Supplies the pigments that are not given."),
        parameter("melanin", &S::melanin, "Its share of the epidermis.").range(0, 0.5),
        parameter("blend", &S::blend, "From red pheomelanin at 0 to brown eumelanin at 1.")
            .range(0, 1),
        parameter("blood", &S::blood, "Its share of the dermis.").range(0, 0.1),
        parameter("oxygenation", &S::oxygenation, "Of the blood.").range(0, 1),
        parameter("color", &S::color,
                  "Instead of pigments: the colour seen along the normal in a white furnace, "
                  "mirror term excluded.")
            .range(0, 1),
    };
}

void SkinSettings::check(const Node& node) const {
    if (color && (melanin || blend || blood || oxygenation)) {
        node["color"].fail(R"(skin takes its colour from "color" or from pigments, not both; )"
                           R"(remove it, or "melanin", "blend", "blood" and "oxygenation")");
    }
}

std::shared_ptr<const Filling> SkinSettings::fill(const Boundary& boundary) const {
    const Pigments<float>& usual = presets[static_cast<std::size_t>(preset)];
    if (color) {
        return colored_skin(*color, usual, boundary);
    }
    return pigmented_skin({given_or(melanin, usual.melanin), given_or(blend, usual.blend),
                           given_or(blood, usual.blood), given_or(oxygenation, usual.oxygenation)},
                          boundary);
}

std::vector<Texture> SkinSettings::textures() const {
    return {given_or(melanin, 0), given_or(blend, 0), given_or(blood, 0), given_or(oxygenation, 0),
            color.value_or(Texture())};
}

}  // namespace pellucid
