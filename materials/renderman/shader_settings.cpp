#include "materials/renderman/shader_settings.h"

namespace pellucid {

std::vector<Parameter<ShaderSettings>> ShaderSettings::shared_parameters() {
    using S = ShaderSettings;
    return joined<S>(
        std::vector<Parameter<S>>{
            parameter("color", &S::color, "`Cs`, which multiplies everything.").range(0),
            parameter("opacity", &S::opacity, "`Os`, which shadows honour.").range(0, 1),
            parameter("ka", &S::ka, "Scales the environment's mean.").range(0),
            parameter("kd", &S::kd, "Scales the diffuse light.").range(0),
            parameter("ks", &S::ks, "Scales the highlights.").range(0),
            parameter("roughness", &S::hilite_roughness, "The highlights' exponent is 8 over this.")
                .positive(),
            parameter("hilite_color", &S::hilite_color, "Tints them.").range(0),
        },
        SurfaceMaps::shared_parameters());
}

void ShaderSettings::screen(const Node& node) {
    for (const char* key : {"medium", "boundary", "albedo"}) {
        if (node.has(key)) {
            node[key].fail(
                node["type"].dump() +
                " is a RenderMan shader and models no medium, so a change of \"type\" is not "
                "enough; remove " +
                in_quotes(key) +
                R"( and give it a "color". To score it, declare it in the scene's "candidates")");
        }
    }
}

Rgb ShaderSettings::plastic(const Globals& at, Surroundings& scene) const {
    const auto [ambient, diffuse, specular] = lighting(at, scene);
    return ka.scalar_at(at.site) * ambient + kd.scalar_at(at.site) * diffuse +
           ks.scalar_at(at.site) * specular * hilite_color.at(at.site);
}

Material ShaderSettings::material(std::shared_ptr<const SurfaceShader> shader) const {
    const bool is_opaque = !opacity.varies() && opacity.at({}) == Rgb{1.0F};
    return {Boundary{}, *this, color.scaled(Rgb{1.0F}, 1), Shaded{std::move(shader)},
            is_opaque ? std::nullopt : std::optional<Texture>(opacity)};
}

ScalarTexture default_texture(const Node& node, const std::string& key, const std::string& json) {
    node.set("/" + key, json);
    return Format<ScalarTexture>::read(node[key], {});
}

}  // namespace pellucid
