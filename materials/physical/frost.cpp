#include "materials/frost.h"

#include <fmt/core.h>

#include "materials/material.h"
#include "materials/retype.h"

namespace pellucid {

/// Another material, read and not yet built.
struct Beneath {
    MaterialCatalog::Recipe recipe;
};

template <>
struct Format<Beneath> {
    static constexpr std::string_view form = "material";

    static Beneath read(const Node& node, const Range& /*range*/) {
        if (!node.is_object()) {
            node.fail_expecting(R"(a material, such as {"type": "glass"})");
        }
        if (const TypeInfo& type = material_catalog().type_of(node);
            type.kind != "physical" || type.name == "frost") {
            node["type"].fail("frost lies only on `glass`, `diffuse`, `random_walk` or `skin`");
        }
        return {material_catalog().read(node)};
    }
    static std::string show(const Beneath& /*value*/) { return R"({"type": "glass"})"; }
};

namespace {

struct FrostSettings : Frost {
    Beneath beneath;

    static Description<FrostSettings> describe() {
        return {.name = "frost",
                .summary = "A thin, rough, scattering layer of ice on another material.",
                .kind = "physical",
                .needs_body = true,
                .parameters = {parameter("beneath", &FrostSettings::beneath, "What it lies on.")}};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        const MaterialCatalog::Recipe recipe =
            beneath.recipe ? beneath.recipe : material_catalog().read(node["beneath"]);
        Material material = recipe(workshop);
        const bool is_walked =
            material.volume() != nullptr && material.boundary.kind == Boundary::Kind::fresnel;
        if (!is_walked &&
            (!std::holds_alternative<Opaque>(material.interior) || material.opacity)) {
            node["beneath"].fail(
                "frost needs an opaque surface or a walk behind a `fresnel` boundary to lie on; "
                R"(remove any "boundary", "model" or "opacity")");
        }
        material.frost = std::make_shared<const Frost>(*this);
        return material;
    }
};

const MaterialRegistration<FrostSettings> registration;

/// The JSON of the media of a physical material, with commas between them.
std::string media_of(const Node& material) {
    const std::string& type = material_catalog().type_of(material).name;
    if (type == "glass") {
        return fmt::format(R"({{"sigma_s": 0, "sigma_a": {}}})", material["sigma_a"].dump());
    }
    if (type == "diffuse") {
        // The colour seen is less than the albedo a, since the ice reflects some light back in:
        // (1 - F0) (1 - Fi) a / (1 - Fi a).
        const float inner = mean_fresnel(1 / IceLayer::ior);
        return fmt::format(
            R"({{"radius": 0.02, "color": {{"type": "divide", "a": {{"type": "multiply", "a": {0}, "b": {1}}},
                 "b": {{"type": "mix", "a": 1, "b": {2}, "amount": {0}}}}}}})",
            material["color"].dump(), (1 - fresnel(1, IceLayer::ior)) * (1 - inner), 1 - inner);
    }
    const Node medium = as_model(material, "random_walk")["medium"];
    const std::string json = medium.dump();
    return medium.is_list() ? json.substr(1, json.size() - 2) : json;
}

}  // namespace

std::string frost_as_shared_keys(const Node& material) {
    const Node node = material.clone();
    const auto frost = read_object<FrostSettings>(node, true);
    static_cast<void>(material_catalog().read(node["beneath"]));  // Writes its defaults in.
    const float thickness = frost.thickness.scalar_average() * frost.growth.scalar_average();
    return fmt::format(
        R"({{"ior": {}, "roughness": {}, "medium": [{{"sigma_s": {}, "sigma_a": {}, "g": {}, "thickness": {}}}, {}]}})",
        IceLayer::ior, node["roughness"].dump(), node["sigma_s"].dump(), node["sigma_a"].dump(),
        node["g"].dump(), std::max(thickness, 1e-5F), media_of(node["beneath"]));
}

}  // namespace pellucid
