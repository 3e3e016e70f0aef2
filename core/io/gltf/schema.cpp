#include "core/io/gltf/schema.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/parameters/node.h"

namespace pellucid {
namespace {

using Json = nlohmann::json;
using Visit = std::function<void(const Json& value, const std::string& place)>;

constexpr std::array<std::string_view, 8> known_extensions{
    "EXT_mesh_gpu_instancing", "KHR_lights_punctual",   "KHR_materials_ior",
    "KHR_materials_scatter",   "KHR_materials_volume",  "KHR_materials_transmission",
    "KHR_mesh_quantization",   "KHR_texture_transform",
};

// In these patterns # stands for every item of a list, and * for every member of an object.

/// Indices, and the lists that they point into.
constexpr std::array<std::pair<const char*, const char*>, 23> references{{
    {"/scene", "/scenes"},
    {"/scenes/#/nodes/#", "/nodes"},
    {"/nodes/#/children/#", "/nodes"},
    {"/nodes/#/mesh", "/meshes"},
    {"/nodes/#/skin", "/skins"},
    {"/nodes/#/camera", "/cameras"},
    {"/nodes/#/extensions/KHR_lights_punctual/light", "/extensions/KHR_lights_punctual/lights"},
    {"/nodes/#/extensions/EXT_mesh_gpu_instancing/attributes/*", "/accessors"},
    {"/meshes/#/primitives/#/attributes/*", "/accessors"},
    {"/meshes/#/primitives/#/targets/#/*", "/accessors"},
    {"/meshes/#/primitives/#/indices", "/accessors"},
    {"/meshes/#/primitives/#/material", "/materials"},
    {"/skins/#/joints/#", "/nodes"},
    {"/skins/#/inverseBindMatrices", "/accessors"},
    {"/accessors/#/bufferView", "/bufferViews"},
    {"/accessors/#/sparse/indices/bufferView", "/bufferViews"},
    {"/accessors/#/sparse/values/bufferView", "/bufferViews"},
    {"/bufferViews/#/buffer", "/buffers"},
    {"/images/#/bufferView", "/bufferViews"},
    {"/textures/#/source", "/images"},
    {"/textures/#/sampler", "/samplers"},
    {"/materials/#/normalTexture/index", "/textures"},
    {"/materials/#/pbrMetallicRoughness/baseColorTexture/index", "/textures"},
}};

constexpr std::array counts{
    "/buffers/#/byteLength",
    "/bufferViews/#/byteOffset",
    "/bufferViews/#/byteLength",
    "/bufferViews/#/byteStride",
    "/accessors/#/byteOffset",
    "/accessors/#/count",
    "/accessors/#/sparse/count",
    "/accessors/#/sparse/indices/byteOffset",
    "/accessors/#/sparse/values/byteOffset",
    "/meshes/#/primitives/#/mode",
};

constexpr std::array texts{"/asset/version",   "/extensionsUsed/#", "/extensionsRequired/#",
                           "/buffers/#/uri",   "/images/#/uri",     "/nodes/#/name",
                           "/materials/#/name"};

/// Lists of numbers and their lengths, where 0 allows any.
constexpr std::array<std::pair<const char*, std::size_t>, 6> vectors{{
    {"/nodes/#/matrix", 16},
    {"/nodes/#/translation", 3},
    {"/nodes/#/rotation", 4},
    {"/nodes/#/scale", 3},
    {"/nodes/#/weights", 0},
    {"/meshes/#/weights", 0},
}};

void expect(bool is_so, const std::string& place, std::string_view expected) {
    if (!is_so) {
        throw InputError(fmt::format("{}: expected {}; export the file again",
                                     place.empty() ? "the top level" : place, expected));
    }
}

// NOLINTNEXTLINE(misc-no-recursion): only as deep as the pattern.
void visit_all(const Json& value, std::string_view pattern, const Visit& visit,
               const std::string& place = "") {
    if (pattern.empty()) {
        visit(value, place);
        return;
    }
    const std::size_t end = std::min(pattern.find('/', 1), pattern.size());
    const std::string step(pattern.substr(1, end - 1));
    expect(step == "#" ? value.is_array() : value.is_object(), place,
           step == "#" ? "a list" : "an object");
    if (step == "#" || step == "*") {
        for (const auto& member : value.items()) {
            visit_all(member.value(), pattern.substr(end), visit,
                      fmt::format("{}/{}", place, member.key()));
        }
    } else if (value.contains(step)) {
        visit_all(value[step], pattern.substr(end), visit, fmt::format("{}/{}", place, step));
    }
}

/// Both libraries recurse over nested values.
void check_depth(const Json& root) {
    constexpr int deepest = 48;
    std::vector<std::pair<const Json*, int>> left{{&root, 0}};
    while (!left.empty()) {
        const auto [value, depth] = left.back();
        left.pop_back();
        expect(depth <= deepest, "", fmt::format("values nested no more than {} deep", deepest));
        for (const Json& member : *value) {
            if (member.is_structured()) {
                left.emplace_back(&member, depth + 1);
            }
        }
    }
}

std::vector<std::string> unknown_among(const Json& root, const char* pattern) {
    std::vector<std::string> unknown;
    visit_all(root, pattern, [&](const Json& name, const std::string& /*place*/) {
        if (std::ranges::find(known_extensions, name.get<std::string>()) ==
            known_extensions.end()) {
            unknown.push_back(name.get<std::string>());
        }
    });
    return unknown;
}

}  // namespace

void check_gltf_schema(const Json& root) {
    check_depth(root);
    for (const char* pattern : texts) {
        visit_all(root, pattern, [](const Json& value, const std::string& place) {
            expect(value.is_string(), place, "text");
        });
    }
    expect(root.value("/asset/version"_json_pointer, "").starts_with("2."), "/asset/version",
           "version 2 of glTF");
    if (const auto lacking = unknown_among(root, "/extensionsRequired/#"); !lacking.empty()) {
        throw InputError(fmt::format(
            "it requires the extension {}, which pellucid lacks; export it again without that",
            in_quotes(lacking.front())));
    }
    for (const auto& [pattern, list] : references) {
        std::size_t size = 0;
        visit_all(root, fmt::format("{}/#", list), [&](const Json& item, const std::string& place) {
            expect(item.is_object(), place, "an object");
            ++size;
        });
        const std::string expected = fmt::format("the index of one of the {} in {}", size, list);
        visit_all(root, pattern, [&](const Json& value, const std::string& place) {
            expect(value.is_number_unsigned() && value.get<std::uint64_t>() < size, place,
                   expected);
        });
    }
    for (const char* pattern : counts) {
        visit_all(root, pattern, [](const Json& value, const std::string& place) {
            expect(value.is_number_unsigned() && value.get<std::uint64_t>() < 1U << 31U, place,
                   "a whole number from 0 to 2^31");
        });
    }
    for (const auto& vector : vectors) {
        visit_all(root, vector.first, [&](const Json& value, const std::string& place) {
            const std::size_t size = vector.second;
            expect(value.is_array() && (size == 0 || value.size() == size) &&
                       std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_number)),
                   place, size == 0 ? "numbers" : fmt::format("{} numbers", size));
        });
    }
    // The library would drop such a primitive without a word.
    visit_all(root, "/meshes/#/primitives/#", [](const Json& primitive, const std::string& place) {
        expect(primitive.contains("attributes"), place, "\"attributes\"");
    });
}

std::vector<std::string> ignored_gltf_extensions(const Json& root) {
    return unknown_among(root, "/extensionsUsed/#");
}

}  // namespace pellucid
