#include "materials/media/medium_settings.h"

#include "materials/media/presets.h"

namespace pellucid {
namespace {

constexpr double densest = 1e6;  // 1/mm

struct Coefficients {
    Rgb sigma_s;
    Rgb sigma_a;
    Rgb g;

    static Description<Coefficients> describe() {
        using S = Coefficients;
        return {.name = "medium",
                .summary = "A medium by its coefficients, not reduced.",
                .parameters = {
                    parameter("sigma_s", &S::sigma_s, "Scattering.").range(0, densest).unit("1/mm"),
                    parameter("sigma_a", &S::sigma_a, "Absorption.").range(0, densest).unit("1/mm"),
                    parameter("g", &S::g, "Mean cosine of scattering; positive is forward.")
                        .range(-0.999, 0.999),
                }};
    }
};

MediumSettings uniform(const Medium& medium, std::optional<float> ior) {
    return {ior, [medium](const Boundary& /*boundary*/) {
                return std::make_shared<UniformFilling>(Layers(medium));
            }};
}

}  // namespace

MediumSettings Format<MediumSettings>::read(const Node& node, const Range& /*range*/) {
    if (node.is_text()) {
        std::vector<std::string> names;
        for (const MediumPreset& preset : medium_presets()) {
            names.emplace_back(preset.name);
        }
        const MediumPreset& preset = medium_presets()[node.choice(names, "medium")];
        return uniform(preset.medium, preset.ior);
    }
    const auto [sigma_s, sigma_a, g] = read_object<Coefficients>(node);
    return uniform({sigma_s, sigma_a, g}, std::nullopt);
}

std::string Format<MediumSettings>::show(const MediumSettings& /*value*/) { return ""; }

std::vector<TypeInfo> medium_forms() { return {info_of<Coefficients>()}; }

}  // namespace pellucid
