#include "core/textures/combination.h"
#include "materials/renderman/environment_map.h"
#include "materials/renderman/shader_settings.h"

namespace pellucid {
namespace {

/// Malcolm Kesson's `subsurf1`. The eye takes sharp reflections for the surface, and so puts bumps
/// that do not disturb them beneath it.
struct UnderBump : ShaderSettings, EnvironmentMap {
    ScalarTexture sub_ka{1.0F};
    ScalarTexture sub_kd{0.5F};
    ScalarTexture sub_ks{0.7F};
    ScalarTexture km;
    ScalarTexture ktop{0.5F};
    ScalarTexture ksub{0.5F};
    Texture sub_hilite_color{1.0F};
    Texture sub_color{1.0F};
    std::optional<ScalarTexture> hump;
    Texture height;  // Of the layer beneath, in object units.

    static std::vector<Parameter<UnderBump>> shared_parameters() {
        return joined<UnderBump>(ShaderSettings::shared_parameters(),
                                 EnvironmentMap::shared_parameters());
    }

    static Description<UnderBump> describe() {
        using S = UnderBump;
        return {
            .name = "under_bump",
            .summary = "Lights a smooth surface, then a bumpy one, and adds them (Kesson).",
            .blind_spot =
                "The bumps have no depth: no parallax, refraction or shadows of their own.",
            .parameters = {
                parameter("sub_ka", &S::sub_ka, "`ka` of the layer beneath.").range(0),
                parameter("sub_kd", &S::sub_kd, "Its `kd`.").range(0),
                parameter("sub_ks", &S::sub_ks, "Its `ks`.").range(0),
                parameter("sub_hilite_color", &S::sub_hilite_color,
                          "`locolor`: tints its highlights.")
                    .range(0),
                parameter("sub_color", &S::sub_color, "`subCs`: tints all of its light.").range(0),
                parameter("km", &S::km, "How far a hump of 1 sinks it.").unit("object units"),
                parameter("hump", &S::hump,
                          "Its bumps, such as a displacement map. Default: noise(100 u, 250 v)."),
                parameter("ktop", &S::ktop, "Scales the smooth surface's light, but not `env_map`.")
                    .range(0),
                parameter("ksub", &S::ksub, "Scales the light of the layer beneath.").range(0),
            }};
    }

    void prepare(const Node& node, const Workshop& workshop) {
        check(workshop);
        if (km.varies() || km.scalar_at({}) != 0) {
            if (!hump) {
                hump = default_texture(
                    node, "hump", R"({"type": "noise", "space": "uv", "frequency": [100, 250]})");
            }
            height = {combined([](Rgb bumps, Rgb depth) { return Rgb{-mean(bumps) * mean(depth)}; },
                               *hump, km),
                      {}};
        }
    }

    [[nodiscard]] Rgb shade(const Globals& at, Surroundings& scene) const {
        const Site& site = at.site;
        const Rgb top = plastic(at, scene) * ktop.scalar_at(site);
        // A copy is displaced, so there is nothing to restore.
        const auto [ambient, diffuse, specular] = lighting(at.displaced(height), scene);
        const Rgb beneath = sub_ka.scalar_at(site) * ambient + sub_kd.scalar_at(site) * diffuse +
                            sub_ks.scalar_at(site) * specular * sub_hilite_color.at(site);
        return color.at(site) *
               (reflection(at, scene) + top + beneath * ksub.scalar_at(site) * sub_color.at(site));
    }
};

const ShaderRegistration<UnderBump> registration;

}  // namespace
}  // namespace pellucid
