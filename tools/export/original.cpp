#include "tools/export/original.h"

#include <fmt/core.h>

#include "core/io/file.h"
#include "materials/retype.h"
#include "materials/shading/transmitting_fake.h"
#include "tools/truth.h"

namespace pellucid {
namespace {

void require_subsurface(const Node& material) {
    const TypeInfo& type = material_catalog().type_of(material);
    if (!is_subsurface(type) && !is_medium_type(type.name)) {
        material.fail(fmt::format(
            R"({} scatters no light beneath its surface, so there is no profile to export; give a )"
            R"(subsurface model, such as "random_walk" or "separable")",
            in_quotes(type.name)));
    }
}

Original load_alone(const Node& material, const std::filesystem::path& file) {
    require_subsurface(material);
    static_cast<void>(material_catalog().read(material));  // So that faults get their own places.
    if (material_catalog().type_of(material).name == "wrap" &&
        lower_case(material["constants"].text()) == "medium" &&
        !(material.has("wrap") && material.has("band") && material.has("tint"))) {
        material.fail(
            R"(the defaults of "wrap", "band" and "tint" depend on the shape; give all three, as )"
            "`fit` does, or export the material from its scene with --material");
    }
    const Node scene = empty_scene(file);
    scene.set("/materials/material", material.dump());
    return {load_scene(scene), "material"};
}

}  // namespace

Node empty_scene(const std::filesystem::path& file) {
    return Node::parse(R"({"units": "mm", "materials": {}, "shapes": [],
        "camera": {"type": "perspective", "position": [0, 0, 1], "look_at": [0, 0, 0]}})",
                       file);
}

std::string chosen_material(const Node& scene, const std::string& name) {
    const std::vector<std::string> names = scene["materials"].keys();
    return material_to_replace(scene, name.empty() && names.size() == 1 ? names.front() : name);
}

Original Original::load(const ExportRequest& request, const Audience& audience) {
    const Node source = request.source.read();
    if (source.has("materials")) {
        const std::string name = chosen_material(source, request.material);
        require_subsurface(source["materials"][name]);
        return {request.source.load(source, audience), name};
    }
    if (!request.material.empty() && request.bake.empty()) {
        source.fail("--material chooses from a scene, and this is one material; leave it out");
    }
    Original original = load_alone(source, request.source.file);
    std::ranges::for_each(original.scene.notes, audience.tell);
    return original;
}

const Material& Original::material() const {
    const std::vector<std::string> names = scene.source["materials"].keys();
    return scene.world.materials[std::ranges::find(names, name) - names.begin()];
}

ShaderParts Original::parts() const {
    ShaderParts parts;
    if (fake() != nullptr) {
        fake()->shader->hand_out(parts);
    }
    return parts;
}

Original Original::as_fake(const std::string& fake_type) const {
    const Node own = node();
    const Node model = as_model(own, fake_type);
    const ShaderParts own_parts = parts();
    const auto keep = [&](const auto& parameters) {
        for (const auto& parameter : parameters) {
            if (own.has(parameter.info.name)) {
                model.set("/" + parameter.info.name, own[parameter.info.name].dump());
            }
        }
    };
    if (material_catalog().type_of(own).kind == "diffusion") {
        model.set("/profile", own.dump());
        model.set("/albedo", Format<Rgb>::show(min(material().albedo.average(), 1)));
    } else if (!model.has("medium") && !own_parts.profile) {
        own.fail(R"(with no "medium", nothing says how far its light spreads; add one)");
    } else if (own_parts.transmittance) {
        keep(TransmittingFake::shared_parameters());
    } else if (fake() != nullptr) {
        keep(ScatteringFake::shared_parameters());
    }
    return {scene.with_material(name, model.dump()), name};
}

}  // namespace pellucid
