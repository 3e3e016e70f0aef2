#include "tools/schema.h"

#include <map>
#include <nlohmann/json.hpp>

#include "core/parameters/keyframes.h"
#include "materials/media/medium_settings.h"
#include "materials/media/presets.h"
#include "scenes/comparison.h"
#include "scenes/gltf/import.h"
#include "scenes/settings.h"
#include "scenes/shapes.h"

namespace pellucid {
namespace {

using Json = nlohmann::ordered_json;

Json defined(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }
Json typed(const char* type) { return {{"type", type}}; }
Json any_of(const std::vector<Json>& choices) { return {{"anyOf", choices}}; }
Json list_of(const Json& item) { return {{"type", "array"}, {"items", item}}; }
Json by_name(const Json& item) { return {{"type", "object"}, {"additionalProperties", item}}; }
Json or_keyframes(const Json& value) { return any_of({value, defined("keyframes")}); }

Json number_in(const Range& range, const char* type = "number") {
    Json number = typed(type);
    if (range.low > -Range::huge) {
        number[range.excludes_low ? "exclusiveMinimum" : "minimum"] = range.low;
    }
    if (range.high < Range::huge) {
        number["maximum"] = range.high;
    }
    return or_keyframes(number);
}

Json numbers_in(const Range& range, int fewest, int most) {
    Json list = list_of(number_in(range));
    list["minItems"] = fewest;
    list["maxItems"] = most;
    return or_keyframes(list);
}

/// The names of a form such as "`a` or `b`".
Json choices_in(const std::string& form) {
    Json names = Json::array();
    for (std::size_t start = 0; (start = form.find('`', start)) != std::string::npos;) {
        const std::size_t end = std::min(form.find('`', start + 1), form.size());
        names.push_back(form.substr(start + 1, end - start - 1));
        start = end + 1;
    }
    return {{"enum", names}};
}

/// A form that is not known here, such as one of a plugin's own, lets any value pass.
Json schema_of_form(const ParameterInfo& info) {
    const Json number = number_in(info.range);
    const Json three = numbers_in(info.range, 3, 3);
    const Json texture = defined("texture");
    const std::map<std::string, Json> forms{
        {"true or false", typed("boolean")},
        {"whole number", number_in(info.range, "integer")},
        {"number", number},
        {"1 or 2 numbers", any_of({number, numbers_in(info.range, 2, 2)})},
        {"1 or 3 numbers", any_of({number, three})},
        {"1, 2 or 3 numbers", any_of({number, numbers_in(info.range, 2, 3)})},
        {"3 numbers", three},
        {"direction", three},
        {"number or texture", any_of({number, texture})},
        {"numbers or texture", any_of({number, three, texture})},
        {"colour or texture", any_of({number, three, texture})},
        {"textures by name", by_name(any_of({number, three, texture}))},
        {"text", typed("string")},
        {"file", typed("string")},
        {"file or `scene`", typed("string")},
        {"list", or_keyframes(typed("array"))},
        {"list of [radius, y]", list_of(numbers_in({}, 2, 2))},
        {"list of steps", list_of(defined("step"))},
        {"list of lights", list_of(defined("light"))},
        {"list of shapes", list_of(defined("shape"))},
        {"camera", defined("camera")},
        {"medium", defined("medium")},
        {"material", defined("material")},
        {"name or diffusion model", any_of({typed("string"), defined("material")})},
        {"candidates by name", by_name(defined("candidate"))},
        {"object", info.name == "displacement" ? defined(info.name) : typed("object")},
    };
    if (info.form.starts_with('`')) {
        return choices_in(info.form);
    }
    const auto found = forms.find(info.form);
    return found != forms.end() ? found->second : Json::object();
}

Json schema_of(const TypeInfo& type) {
    Json schema{{"type", "object"}, {"description", type.summary}, {"additionalProperties", false}};
    for (const ParameterInfo& info : type.parameters) {
        Json value = schema_of_form(info);
        if (value.contains("$ref")) {  // Draft 7 ignores whatever stands beside one.
            value = {{"allOf", Json::array({value})}};
        }
        value["description"] = info.text + (info.unit.empty() ? "" : " In " + info.unit + ".");
        if (!info.default_json.empty()) {
            value["default"] = Json::parse(info.default_json);
        }
        schema["properties"][info.name] = value;
        if (info.required) {
            schema["required"].push_back(info.name);
        }
    }
    return schema;
}

/// An object whose "type" says which table it follows.
Json schema_of_family(const std::vector<TypeInfo>& types) {
    Json family{{"type", "object"}, {"required", {"type"}}};
    for (const TypeInfo& type : types) {
        Json own = schema_of(type);
        own["properties"]["type"] = {{"description", type.summary}};
        const Json is_it{{"properties", {{"type", {{"const", type.name}}}}},
                         {"required", {"type"}}};
        family["properties"]["type"]["enum"].push_back(type.name);
        family["allOf"].push_back({{"if", is_it}, {"then", own}});
    }
    return family;
}

Json schema_of_medium() {
    Json presets;
    for (const MediumPreset& preset : medium_presets()) {
        presets["enum"].push_back(preset.name);
    }
    std::vector<Json> forms{presets};
    for (const TypeInfo& form : medium_forms()) {
        forms.push_back(schema_of(form));
    }
    return any_of({any_of(forms), list_of(any_of(forms))});
}

Json schema_of_step() {
    return schema_of({.name = "step",
                      .summary = "One of: a scale, a rotation about an axis, or a translation.",
                      .parameters = {{"scale", "For all axes, or each.", "1 or 3 numbers"},
                                     {"rotate", "About `axis`.", "number", "degrees"},
                                     {"axis", "Through the origin.", "direction"},
                                     {"translate", "The offset.", "3 numbers"}}});
}

}  // namespace

std::string scene_schema() {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "pellucid scene"}};
    schema.update(schema_of(scene_keys()));
    for (const auto& [key, type] : {std::pair{"film", info_of<FilmSettings>()},
                                    {"render", info_of<SamplingSettings>()},
                                    {"compare", info_of<DeclaredComparison>()},
                                    {"gltf", info_of<GltfImport>()}}) {
        schema["properties"][key] = schema_of(type);
    }
    // A glTF file supplies what is required, and its materials may be changed in part.
    schema["if"] = {{"required", {"gltf"}}};
    schema["else"] = {{"required", schema["required"]},
                      {"properties", {{"materials", by_name(defined("material"))}}}};
    schema.erase("required");

    Json& definitions = schema["definitions"];
    definitions["material"] = schema_of_family(material_catalog().types());
    definitions["shape"] = schema_of_family(shape_catalog().types());
    definitions["light"] = schema_of_family(light_catalog().types());
    definitions["camera"] = schema_of_family(camera_catalog().types());
    definitions["texture"] = schema_of_family(texture_types());
    definitions["medium"] = schema_of_medium();
    definitions["step"] = schema_of_step();
    definitions["displacement"] = schema_of(info_of<Displacement>());
    definitions["candidate"] = schema_of(candidate_keys());
    definitions["keyframes"] = schema_of(keyframe_keys());
    return schema.dump();
}

}  // namespace pellucid
