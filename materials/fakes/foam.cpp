#include <fmt/core.h>

#include "core/textures/combination.h"
#include "core/textures/host.h"
#include "materials/renderman/shader_settings.h"

namespace pellucid {
namespace {

constexpr const char* three_waves = R"({"type": "sine", "frequency": 3})";

/// A surface shader that moves its own surface, so that it knows where the crests are.
struct Foam : ShaderSettings {
    ScalarTexture km{0.1F};
    ScalarTexture foam_min{0.4F};
    ScalarTexture foam_max{0.6F};
    Texture water_color{Rgb{0.686F, 0.701F, 0.976F}};
    Texture foam_color{1.0F};
    std::optional<ScalarTexture> hump;

    static Description<Foam> describe() {
        using S = Foam;
        return {.name = "foam",
                .summary = "Displaces its shapes into waves, and whitens the crests.",
                .blind_spot = "The foam is paint: it goes by height alone, and no light enters it.",
                .parameters = {
                    parameter("km", &S::km, "How far a hump of 1 raises the surface.")
                        .unit("object units"),
                    parameter("hump", &S::hump, "The waves. Default: sin(6 pi u)."),
                    parameter("foam_min", &S::foam_min, "The hump at which foam starts."),
                    parameter("foam_max", &S::foam_max, "The hump above which all is foam."),
                    parameter("water_color", &S::water_color, "Of the troughs.").range(0),
                    parameter("foam_color", &S::foam_color, "Of the crests.").range(0),
                }};
    }

    static std::string displacement(const Node& node) {
        return fmt::format(R"({{"hump": {}, "height": {}}})",
                           node.has("hump") ? node["hump"].dump() : three_waves, node["km"].dump());
    }

    void prepare(const Node& node, const Workshop& /*workshop*/) {
        if (!hump) {
            hump = default_texture(node, "hump", three_waves);
        }
    }

    [[nodiscard]] Rgb shade(const Globals& at, Surroundings& scene) const {
        const Site& site = at.site;
        const float blend = smoothstep_or_step(foam_min.scalar_at(site), foam_max.scalar_at(site),
                                               hump->scalar_at(at.shape.host().undisplaced(site)));
        return color.at(site) * mix(water_color.at(site), foam_color.at(site), blend) *
               plastic(at, scene);
    }
};

const ShaderRegistration<Foam> registration;

}  // namespace
}  // namespace pellucid
