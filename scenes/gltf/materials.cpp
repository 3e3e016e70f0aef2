#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "materials/optics/fresnel.h"
#include "materials/subsurface.h"
#include "scenes/gltf/translation.h"

namespace pellucid {
namespace {

using Json = Translation::Json;
using Keys = std::initializer_list<const char*>;

constexpr const char* pbr = "pbrMetallicRoughness";
constexpr Range share{0, 1};

Json to_json(Rgb color) { return Json::parse(Format<Rgb>::show(color)); }

/// The first `count` numbers of a list, or `otherwise` for each.
std::vector<double> numbers_or(const std::optional<Node>& list, std::size_t count, double otherwise,
                               const Range& range) {
    std::vector<double> numbers(count, otherwise);
    if (list) {
        numbers = Format<std::vector<double>>::read(*list, range);
        if (numbers.size() < count) {
            list->fail_expecting(fmt::format("at least {} numbers", count));
        }
    }
    return numbers;
}

Node item_of(const Node& list, const Node& index) {
    const std::vector<Node> items = list.items();
    return items[Format<int>::read(index, {0, static_cast<double>(items.size()) - 1})];
}

/// KHR_texture_transform maps coordinates, with v down. Ours moves the image, with v up.
Json moving_steps(const Node& transform) {
    const std::vector<double> offset = numbers_or(member(transform, {"offset"}), 2, 0, {});
    const std::vector<double> scale = numbers_or(member(transform, {"scale"}), 2, 1, {-1e9, 1e9});
    const auto inverse = [](double factor) {
        return 1 / (std::abs(factor) < 1e-9 ? 1e-9 : factor);
    };
    const double degrees = member_or(transform, {"rotation"}, 0.0) / radians(1.0);
    return Json::array({{{"translate", {-offset[0], offset[1] - 1, 0}}},
                        {{"rotate", -degrees}, {"axis", {0, 0, 1}}},
                        {{"scale", {inverse(scale[0]), inverse(scale[1]), 1}}},
                        {{"translate", {0, 1, 0}}}});
}

class MaterialReader {
public:
    MaterialReader(Translation& translation, int index)
        : translation_(translation),
          file_(*translation.file),
          index_(index),
          node_(index + 1 < std::ssize(file_.material_names)
                    ? file_.json["materials"].items()[index]
                    : Node::parse(R"({"pbrMetallicRoughness": {"metallicFactor": 0}})",
                                  file_.path)) {}

    [[nodiscard]] Json read() const {
        const float given_ior = member_or(node_, {"extensions", "KHR_materials_ior", "ior"}, 1.5F);
        const auto ior = std::clamp<float>(given_ior, 1, highest_ior);
        note_if(ior != given_ior, "an index of refraction is held between 1 and 4");
        const float transmission = member_or(
            node_, {"extensions", "KHR_materials_transmission", "transmissionFactor"}, 0.0F, share);
        note_if(transmission > 0 &&
                    (transmission < 1 ||
                     has({"extensions", "KHR_materials_transmission", "transmissionTexture"})),
                "partial transmission is rounded to all or none");

        Json material = transmission >= 0.5F ? body() : opaque(ior);
        material["ior"] = to_json(Rgb{ior});
        material["roughness"] =
            textured({pbr, "metallicRoughnessTexture"},
                     Rgb{member_or(node_, {pbr, "roughnessFactor"}, 1.0F, share)});
        if (material["roughness"].is_object()) {
            material["roughness"]["channel"] = "green";
        }
        if (const Json normals = textured({"normalTexture"}, Rgb{1.0F}); normals.is_object()) {
            const double scale = member_or(node_, {"normalTexture", "scale"}, 1.0);
            material["normal_map"] = scale == 1 ? normals
                                                : Json{{"type", "mix"},
                                                       {"a", 0.5},
                                                       {"b", normals},
                                                       {"amount", {scale, scale, 1}}};
        }
        note_if(!is_black(color({"emissiveFactor"}, 0)), "emission is ignored");
        note_if(has({"occlusionTexture"}),
                "baked occlusion is ignored, as the renderer finds its own");
        note_if(member_or<std::string>(node_, {"alphaMode"}, "OPAQUE") != "OPAQUE",
                "alpha is ignored");
        return material;
    }

private:
    [[nodiscard]] bool has(Keys keys) const { return member(node_, keys).has_value(); }

    void note_if(bool is_so, const std::string& text) const {
        if (is_so) {
            translation_.note(text, file_.material_names[index_]);
        }
    }

    [[nodiscard]] Rgb color(Keys keys, double otherwise) const {
        const std::vector<double> numbers = numbers_or(member(node_, keys), 3, otherwise, {0});
        const Vec3 rgb = to_float({numbers[0], numbers[1], numbers[2]});
        return min(Rgb{rgb.x, rgb.y, rgb.z}, 1);
    }

    /// A texture times a factor, or the factor alone.
    [[nodiscard]] Json textured(Keys keys, Rgb factor) const {
        const std::optional<Node> use = member(node_, keys);
        if (!use) {
            return to_json(factor);
        }
        const Node texture = item_of(file_.json["textures"], (*use)["index"]);
        if (uv_set_of(*use) != file_.uv_sets[index_] || !texture.has("source")) {
            note_if(true, "a texture on a second set of UVs, or with no PNG or JPEG, is ignored");
            return to_json(factor);
        }
        const int source = Format<int>::read(texture["source"], {});
        const std::filesystem::path& external = file_.image_files[source];
        Json image{{"type", "image"}, {"file", translation_.written.string()}};
        if (external.empty()) {
            image["embedded"] = source;
        } else {
            image["file"] = (translation_.written.parent_path() / external).string();
        }
        image["scale"] = to_json(factor);
        if (texture.has("sampler")) {
            const Node sampler = item_of(file_.json["samplers"], texture["sampler"]);
            const auto edge = [&](const char* key) {
                constexpr int clamp_to_edge = 33071;
                constexpr int mirrored_repeat = 33648;
                const int mode = member_or(sampler, {key}, 0);
                return mode == clamp_to_edge ? "clamp"
                                             : (mode == mirrored_repeat ? "mirror" : "repeat");
            };
            image["edge"] = edge("wrapS");
            image["edge_up"] = edge("wrapT");
        }
        if (const auto transform = member(*use, {"extensions", "KHR_texture_transform"})) {
            image["transform"] = moving_steps(*transform);
        }
        return image;
    }

    /// Its colour is a medium's, so that it can stand in for any subsurface model.
    [[nodiscard]] Json opaque(float ior) const {
        note_if(member_or(node_, {pbr, "metallicFactor"}, 1.0F, share) > 0,
                "there are no metals here, so \"metallic\" is ignored");
        translation_.note(
            R"(opaque materials are "lambert"; glTF does not say how far light spreads in them, )"
            R"(so their "medium" has a "radius" of 1 mm until you set it)");
        const Rgb seen = color({pbr, "baseColorFactor"}, 1) * (1 - fresnel(1, ior));
        return {{"type", "lambert"},
                {"medium", {{"color", textured({pbr, "baseColorTexture"}, seen)}, {"radius", 1}}}};
    }

    [[nodiscard]] Json body() const {
        const Node none = Node::parse("{}", file_.path);
        const Node volume = member(node_, {"extensions", "KHR_materials_volume"}).value_or(none);
        const Node scatter = member(node_, {"extensions", "KHR_materials_scatter"}).value_or(none);
        note_if(color({pbr, "baseColorFactor"}, 1) != Rgb{1.0F} || has({pbr, "baseColorTexture"}),
                "base colour does not tint transmitted light");
        if (member_or(volume, {"thicknessFactor"}, 0.0, {0}) == 0) {
            note_if(true, "thin-walled transmission becomes solid, clear glass");
            return {{"type", "glass"}};
        }
        const auto distance = static_cast<float>(
            translation_.mm_per_length *
            member_or<double>(volume, {"attenuationDistance"}, infinity, {0, Range::huge, true}));
        const Rgb left = color({"extensions", "KHR_materials_volume", "attenuationColor"}, 1);
        const Rgb sigma_t = min(log(Rgb{1.0F} / max(left, 1e-9F)) / distance, 1e5F);
        const float strength = member_or(scatter, {"scatterStrengthFactor"}, 0.0F, share);
        if (strength == 0) {
            return {{"type", "glass"}, {"sigma_a", to_json(sigma_t)}};
        }
        note_if(scatter.has("scatterStrengthTexture"), "a texture of scatter strength is ignored");
        const Rgb albedo =
            color({"extensions", "KHR_materials_scatter", "multiscatterColorFactor"}, 1) * strength;
        return {{"type", "random_walk"},
                {"medium",
                 {{"color",
                   textured({"extensions", "KHR_materials_scatter", "multiscatterColorTexture"},
                            albedo)},
                  {"radius", to_json(Rgb{1.0F} / max(sigma_t, 1e-8F))},
                  {"g", std::clamp(member_or(scatter, {"scatterAnisotropy"}, 0.0, {-1, 1}), -0.99,
                                   0.99)},
                  {"inversion", "van_de_hulst"}}}};
    }

    Translation& translation_;
    const GltfFile& file_;
    int index_;
    Node node_;
};

}  // namespace

Json translate_material(Translation& translation, int index) {
    return MaterialReader(translation, index).read();
}

}  // namespace pellucid
