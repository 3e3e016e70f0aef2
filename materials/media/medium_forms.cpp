#include "materials/media/medium_forms.h"

#include <fmt/format.h>

#include "core/parameters/spelling.h"
#include "materials/media/coefficient_filling.h"
#include "materials/media/color_filling.h"
#include "materials/media/presets.h"
#include "materials/skin/skin_settings.h"

namespace pellucid {
namespace {

constexpr double densest = 1e6;  // 1/mm

struct Layered {
    std::optional<ScalarTexture> thickness;
};

Parameter<Layered> thickness_parameter() {
    return parameter("thickness", &Layered::thickness, "In a list, of every medium but the last.")
        .range(1 / densest, 1e9)
        .unit("mm");
}

template <class Owner>
Parameter<Owner> g_parameter(DataTexture Owner::*member) {
    return parameter("g", member, "Mean cosine of scattering; positive is forward.")
        .range(-0.999, 0.999);
}

MediumSettings preset_named(const Node& name) {
    std::vector<std::string> names;
    for (const MediumPreset& preset : medium_presets()) {
        names.emplace_back(preset.name);
    }
    const MediumPreset& preset = medium_presets()[name.choice(names, "medium")];
    return {preset.ior, [medium = preset.medium](const Boundary& /*boundary*/) {
                return std::make_shared<UniformFilling>(Layers(medium));
            }};
}

struct CoefficientsForm : Layered, Coefficients {
    static Description<CoefficientsForm> describe() {
        using S = CoefficientsForm;
        return {.name = "coefficients",
                .summary = "A medium by its coefficients, not reduced.",
                .parameters = {
                    parameter("sigma_s", &S::sigma_s, "Scattering.").range(0, densest).unit("1/mm"),
                    parameter("sigma_a", &S::sigma_a, "Absorption.").range(0, densest).unit("1/mm"),
                    g_parameter(&S::g),
                    thickness_parameter(),
                }};
    }

    [[nodiscard]] MediumEntry entry(const Node& /*node*/) const {
        return {
            {std::nullopt, std::bind_front(coefficient_filling, *this)}, thickness, 1, textures()};
    }
};

struct PresetForm : Layered {
    std::string preset;

    static Description<PresetForm> describe() {
        return {.name = "preset",
                .summary = "A measured medium. Where it needs no thickness, its name will do.",
                .parameters = {parameter("preset", &PresetForm::preset, "Its name.").required(),
                               thickness_parameter()}};
    }

    [[nodiscard]] MediumEntry entry(const Node& node) const {
        return {preset_named(node["preset"]), thickness};
    }
};

struct ColorForm : Layered, ColorAndRadius {
    static Description<ColorForm> describe() {
        using S = ColorForm;
        return {.name = "color and radius",
                .summary = "A medium by how it looks.",
                .parameters = {
                    parameter("color", &S::color,
                              "As seen along the normal in a white furnace, mirror term excluded. "
                              "More than the boundary lets in means lossless.")
                        .range(0, 1)
                        .required(),
                    parameter("radius", &S::radius, "The mean free path, 1 / sigma_t.")
                        .range(1 / densest, 1e9)
                        .unit("mm")
                        .required(),
                    g_parameter(&S::g),
                    choice("inversion", &S::inversion, {"exact", "van_de_hulst"},
                           "`van_de_hulst` is OpenPBR's and glTF's. It ignores the boundary, and "
                           "so looks darker than `color`."),
                    thickness_parameter(),
                }};
    }

    [[nodiscard]] MediumEntry entry(const Node& /*node*/) const {
        return {{std::nullopt, std::bind_front(color_filling, *this)},
                thickness,
                1,
                {color, radius, g}};
    }
};

struct SkinForm : Layered, SkinSettings {
    enum class Type { skin };
    Type type = Type::skin;

    static Description<SkinForm> describe() {
        return {.name = "skin",
                .summary = "The two layers of the `skin` material, for any subsurface model.",
                .parameters = {
                    choice("type", &SkinForm::type, {"skin"},
                           "Needed where the other keys would fit another form."),
                    thickness_parameter(),
                }};
    }

    [[nodiscard]] MediumEntry entry(const Node& node) const {
        check(node);
        return {
            {std::nullopt, std::bind_front(&SkinSettings::fill, *this)}, thickness, 2, textures()};
    }
};

struct Form {
    TypeInfo info;
    MediumEntry (*read)(const Node&);

    template <class T>
    static Form of() {
        return {info_of<T>(), [](const Node& node) { return read_object<T>(node).entry(node); }};
    }

    [[nodiscard]] bool takes(const std::string& key) const {
        return std::ranges::find(info.parameters, key, &ParameterInfo::name) !=
               info.parameters.end();
    }
};

const std::vector<Form>& forms() {
    static const std::vector all{Form::of<CoefficientsForm>(), Form::of<PresetForm>(),
                                 Form::of<ColorForm>(), Form::of<SkinForm>()};
    return all;
}

/// For an object that fits no form.
[[noreturn]] void fail_on_keys(const Node& node) {
    std::vector<std::string> known;
    std::vector<std::string> choices;
    for (const Form& form : forms()) {
        std::vector<std::string> own;
        for (const ParameterInfo& info : form.info.parameters) {
            own.push_back(info.name);
            if (std::ranges::find(known, info.name) == known.end()) {
                known.push_back(info.name);
            }
        }
        choices.push_back(fmt::format("({})", fmt::join(own, ", ")));
    }
    for (const std::string& key : node.keys()) {
        if (std::ranges::find(known, key) == known.end()) {
            node[key].fail(fmt::format("a medium has no parameter {}; {}", in_quotes(key),
                                       suggest(key, known)));
        }
    }
    node.fail(fmt::format("these keys belong to different forms of medium; keep to one of {}",
                          fmt::join(choices, " or ")));
}

}  // namespace

MediumEntry read_medium_entry(const Node& node) {
    if (node.is_text()) {
        return {preset_named(node)};
    }
    if (!node.is_object()) {
        node.fail_expecting(R"(a medium, such as "marble" or {"color": 0.8, "radius": 1})");
    }
    for (const Form& form : forms()) {
        if (std::ranges::all_of(node.keys(), [&](const auto& key) { return form.takes(key); })) {
            return form.read(node);
        }
    }
    fail_on_keys(node);
}

std::vector<TypeInfo> medium_forms() {
    std::vector<TypeInfo> infos;
    std::ranges::transform(forms(), std::back_inserter(infos), &Form::info);
    return infos;
}

}  // namespace pellucid
