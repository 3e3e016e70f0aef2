#include "materials/renderman/environment_map.h"
#include "materials/renderman/shader_settings.h"

namespace pellucid {
namespace {

struct Plastic : ShaderSettings, EnvironmentMap {
    static std::vector<Parameter<Plastic>> shared_parameters() {
        return joined<Plastic>(ShaderSettings::shared_parameters(),
                               EnvironmentMap::shared_parameters());
    }

    static Description<Plastic> describe() {
        return {.name = "plastic",
                .summary = "RenderMan's ambient, diffuse and specular, and an environment map.",
                .blind_spot =
                    "Has no Fresnel term and no bounced light, and does not conserve energy."};
    }

    void prepare(const Node& /*node*/, const Workshop& workshop) const { check(workshop); }

    [[nodiscard]] Rgb shade(const Globals& at, Surroundings& scene) const {
        return color.at(at.site) * (reflection(at, scene) + plastic(at, scene));
    }
};

const ShaderRegistration<Plastic> registration;

}  // namespace
}  // namespace pellucid
