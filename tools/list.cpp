#include "tools/list.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/parameters/keyframes.h"
#include "materials/media/medium_settings.h"
#include "materials/media/presets.h"
#include "materials/subsurface.h"
#include "scenes/comparison.h"
#include "scenes/settings.h"
#include "scenes/shapes.h"

namespace pellucid {
namespace {

using Json = nlohmann::ordered_json;

struct Family {
    std::string name;
    std::vector<TypeInfo> types;
};

std::vector<Family> families() {
    // The truth first, and the fakes last.
    std::vector<TypeInfo> materials = material_catalog().types();
    std::ranges::sort(materials, {}, [](const TypeInfo& type) {
        return std::tuple(type.kind != "physical", type.kind, type.name);
    });
    return {{"materials", materials},
            {"shapes", shape_catalog().types()},
            {"lights", light_catalog().types()},
            {"cameras", camera_catalog().types()},
            {"textures", texture_types()}};
}

Json to_json(const TypeInfo& type) {
    Json json{{"type", type.name}, {"summary", type.summary}};
    if (!type.kind.empty()) {
        json["kind"] = type.kind;
    }
    json["parameters"] = Json::array();
    for (const ParameterInfo& info : type.parameters) {
        json["parameters"].push_back(
            {{"name", info.name},
             {"text", info.text},
             {"form", info.form},
             {"unit", info.unit},
             {"range", info.range.words()},
             {"default", info.default_json.empty() ? Json() : Json::parse(info.default_json)},
             {"required", info.required},
             {"fitted", info.fitted}});
    }
    return json;
}

std::string table_of(const std::vector<ParameterInfo>& parameters) {
    std::string table =
        parameters.empty() ? "" : "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
    for (const ParameterInfo& info : parameters) {
        std::string value = info.form;
        for (const std::string& detail : {info.range.words(), info.unit}) {
            value += detail.empty() ? "" : ", " + detail;
        }
        table += fmt::format("| `{}` | {} | {} | {} |\n", info.name, value,
                             info.required ? "required" : info.default_json, info.text);
    }
    return table;
}

/// Leaves out the parameters that are in `shared`.
std::string section_of(TypeInfo type, const std::vector<ParameterInfo>& shared = {}) {
    std::erase_if(type.parameters, [&](const ParameterInfo& info) {
        return std::ranges::find(shared, info.name, &ParameterInfo::name) != shared.end();
    });
    return fmt::format("\n### {}\n\n{}{}{}\n{}", type.name, type.summary,
                       type.blind_spot.empty() ? "" : " Blind spot: " + type.blind_spot,
                       shared.empty() ? "" : " It takes the shared keys.",
                       table_of(type.parameters));
}

}  // namespace

Report list() {
    Json json;
    std::string text;
    for (const auto& [name, types] : families()) {
        text += name + "\n";
        for (const TypeInfo& type : types) {
            json[name].push_back(to_json(type));
            text += fmt::format("  {:16}{:{}}{}\n", type.name, type.kind,
                                type.kind.empty() ? 0 : 11, type.summary);
        }
    }
    text += "media";
    for (const MediumPreset& preset : medium_presets()) {
        text += fmt::format("{}{}", json["media"].size() % 5 == 0 ? "\n  " : " ", preset.name);
        json["media"].push_back(preset.name);
    }
    return {text + "\n\n`pellucid list --parameters` gives every parameter.\n", json.dump()};
}

std::string reference_page() {
    std::string page =
        "# Scene reference\n\nWritten by `pellucid list --parameters`. A length with no unit is in "
        "scene units.\n\n## scene\n";
    page += table_of(scene_keys().parameters) + section_of(info_of<FilmSettings>()) +
            section_of(info_of<SamplingSettings>()) + section_of(info_of<DeclaredComparison>()) +
            section_of(candidate_keys()) + section_of(keyframe_keys()) +
            section_of(info_of<Displacement>());

    std::vector<ParameterInfo> shared = info_of<SharedKeys>().parameters;
    for (const auto& [name, types] : families()) {
        page += fmt::format("\n## {}\n", name);
        page += name == "materials" ? section_of(info_of<SharedKeys>()) : "";
        for (const TypeInfo& type : types) {
            page += is_subsurface(type) ? section_of(type, shared) : section_of(type);
        }
    }

    page += "\n## media\n";
    for (const TypeInfo& form : medium_forms()) {
        page += section_of(form);
    }
    page +=
        "\n### presets\n\n| Name | `ior` | `sigma_s` | `sigma_a` | `g` |\n|---|---|---|---|---|\n";
    for (const auto& [name, ior, medium] : medium_presets()) {
        page += fmt::format("| `{}` | {} | {} | {} | {} |\n", name, ior,
                            Format<Rgb>::show(medium.sigma_s), Format<Rgb>::show(medium.sigma_a),
                            Format<Rgb>::show(medium.g));
    }
    return page;
}

}  // namespace pellucid
