#include "tools/list.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/parameters/keyframes.h"
#include "materials/media/medium_settings.h"
#include "materials/media/presets.h"
#include "materials/shading/channel_normals.h"
#include "scenes/comparison.h"
#include "scenes/gltf/import.h"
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

template <class Base>
TypeInfo group_of(const char* name, const char* summary) {
    TypeInfo group{.name = name, .summary = summary};
    for (const Parameter<Base>& entry : Base::shared_parameters()) {
        group.parameters.push_back(entry.info);
        group.parameters.back().default_json = entry.show(Base{});
    }
    return group;
}

/// Keys that several materials share, from the most general down.
std::vector<TypeInfo> key_groups() {
    return {info_of<SharedKeys>(),
            group_of<Fake>("fake keys", "Every fake of a medium takes these."),
            group_of<ScatteringFake>("profile keys", "For the fakes that spread light."),
            group_of<TransmittingFake>("transmittance keys", "For light through thin parts."),
            group_of<ChannelNormals>("normal keys", "For a normal in each channel.")};
}

/// Leaves out the parameters of those groups that the type has whole.
std::string section_of(TypeInfo type, std::span<const TypeInfo> groups = {}) {
    const auto is_in = [](const TypeInfo& owner) {
        return [&owner](const ParameterInfo& info) {
            return std::ranges::find(owner.parameters, info.name, &ParameterInfo::name) !=
                   owner.parameters.end();
        };
    };
    const TypeInfo whole = type;
    std::vector<std::string> taken;
    for (const TypeInfo& group : groups) {
        if (std::ranges::all_of(group.parameters, is_in(whole))) {
            std::erase_if(type.parameters, is_in(group));
            taken.push_back(group.name);
        }
    }
    return fmt::format(
        "\n### {}\n\n{}{}{}\n{}", type.name, type.summary,
        type.blind_spot.empty() ? "" : " Blind spot: " + type.blind_spot,
        taken.empty() ? "" : fmt::format(" It takes the {}.", fmt::join(taken, ", ")),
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
            section_of(info_of<Displacement>()) + section_of(info_of<GltfImport>());

    const std::vector<TypeInfo> groups = key_groups();
    for (const auto& [name, types] : families()) {
        page += fmt::format("\n## {}\n", name);
        for (std::size_t i = 0; i < groups.size() && name == "materials"; ++i) {
            page += section_of(groups[i], std::span(groups).first(i));
        }
        for (const TypeInfo& type : types) {
            page += section_of(type, groups);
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
