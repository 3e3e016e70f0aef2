#include <fmt/core.h>

#include "core/textures/combination.h"
#include "core/textures/noise.h"
#include "core/textures/octaves.h"
#include "materials/frost_front.h"
#include "materials/optics/fresnel.h"
#include "materials/renderman/environment_map.h"
#include "materials/renderman/shader_settings.h"
#include "materials/subsurface.h"

namespace pellucid {
namespace {

/// Its source gives the grain and the milk as formulas, but neither defaults nor how the terms are
/// summed. The grain's defaults are those of Pixar's `stone`, from which it started.
struct FakeFrost : ShaderSettings, EnvironmentMap, FrostFront {
    double scale = 0.02;
    ScalarTexture shades{4.0F};
    ScalarTexture exponent{2.0F};
    Texture grain_color{Rgb{0.7F, 0.78F, 0.85F}};
    Texture base_color{1.0F};
    ScalarTexture km{0.005F};
    ScalarTexture milk{1.5F};
    double milk_frequency = 4;
    ScalarTexture ice_ior{1.31F};
    ScalarTexture kr{0.6F};
    ScalarTexture kt{0.6F};

    FakeFrost() {
        ka = ScalarTexture(0.25F);
        kd = ScalarTexture(0.1F);
        ks = ScalarTexture(0.4F);
        kenv = ScalarTexture(0.25F);
    }

    static std::vector<Parameter<FakeFrost>> shared_parameters() {
        return joined<FakeFrost>(ShaderSettings::shared_parameters(),
                                 EnvironmentMap::shared_parameters(),
                                 FrostFront::shared_parameters());
    }

    static Description<FakeFrost> describe() {
        using S = FakeFrost;
        return {
            .name = "fake_frost",
            .summary = "Grain and milky noise, over ray-traced ice or an `env_map`.",
            .blind_spot =
                "The white is paint: it does not glow against the light, or blur what lies behind.",
            .parameters = {
                parameter("scale", &S::scale, "`scaleo`: the size of a grain.")
                    .range(1e-6)
                    .unit("object units"),
                parameter("shades", &S::shades, "`nshades`: steps from one colour to the other.")
                    .positive(1e6),
                parameter("exponent", &S::exponent, "Of the noise; higher is more `grain_color`.")
                    .range(0, 100),
                parameter("grain_color", &S::grain_color, "Where the noise is 0.").range(0),
                parameter("base_color", &S::base_color, "Where it is 1.").range(0),
                parameter("km", &S::km, "How far that noise raises the surface.")
                    .unit("object units"),
                parameter("milk", &S::milk, "This times the turbulence is added to `kd`.").range(0),
                parameter("milk_frequency", &S::milk_frequency,
                          "Of its first octave, per object unit.")
                    .range(0, 1e6),
                parameter("ior", &S::ice_ior,
                          "For the rays, which are traced unless there is an `env_map`.")
                    .range(1, highest_ior),
                parameter("kr", &S::kr, "Scales the reflected ray. Near 1, trapped rays glow.")
                    .range(0, 1),
                parameter("kt", &S::kt, "Scales the refracted ray.").range(0, 1),
            }};
    }

    static std::string displacement(const Node& node) {
        if (node["km"].is_number() && node["km"].number() == 0) {
            return "";
        }
        return fmt::format(R"({{"hump": {{"type": "noise", "frequency": {}}}, "height": {}}})",
                           1 / node["scale"].number(), node["km"].dump());
    }

    void prepare(const Node& /*node*/, const Workshop& /*workshop*/) {
        const Texture grown = cover();
        opacity = opacity.varies() || grown.varies()
                      ? DataTexture(combined(std::multiplies<>(), opacity, grown), {0, 1})
                      : DataTexture(opacity.at({}) * grown.at({}));
    }

    [[nodiscard]] ShaderOutput shade(const Globals& at, Surroundings& scene) const {
        const Site& site = at.site;
        const float tone = quantised(std::pow(noise(site.object / scale), exponent.scalar_at(site)),
                                     shades.scalar_at(site));
        const Rgb grain = mix(grain_color.at(site), base_color.at(site), tone);
        const float milky =
            milk.scalar_at(site) * Octaves{6}.turbulence(site.object * milk_frequency);
        const auto [ambient, diffuse, specular] = lighting(at, scene);
        const Rgb tint = color.at(site);
        const Rgb frost =
            tint *
            (grain * (ka.scalar_at(site) * ambient + (kd.scalar_at(site) + milky) * diffuse) +
             ks.scalar_at(site) * specular * hilite_color.at(site));
        if (env_map) {
            return {frost + tint * reflection(at, scene)};
        }

        // A bump that has turned away from the viewer is taken to graze.
        const Vec3 normal = Side::seen_from(at.to_viewer, at.to_viewer, at.forward(), true).normal;
        const float eta = at.from_outside ? ice_ior.scalar_at(site) : 1 / ice_ior.scalar_at(site);
        const float mirrored = fresnel(dot(at.to_viewer, normal), eta);
        return {frost,
                {reflect(at.to_viewer, normal), min(tint, 1) * (kr.scalar_at(site) * mirrored)},
                {refract(at.to_viewer, normal, eta),
                 min(tint, 1) * (kt.scalar_at(site) * (1 - mirrored))}};
    }
};

const ShaderRegistration<FakeFrost> registration;

}  // namespace
}  // namespace pellucid
