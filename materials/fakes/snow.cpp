#include "core/geometry/geometry.h"
#include "core/textures/combination.h"
#include "core/textures/host.h"
#include "core/textures/noise.h"
#include "materials/renderman/shader_settings.h"

namespace pellucid {
namespace {

struct Snow : ShaderSettings {
    ScalarTexture snow_line{0.5F};
    ScalarTexture snow_blend{0.2F};
    ScalarTexture snow_noise{0.1F};
    ScalarTexture snow_freq{10.0F};
    Texture mount_color{1.0F};
    Texture snow_color{0.0F};
    std::string message = "hump";

    Snow() {
        ka = ScalarTexture(0.2F);
        kd = ScalarTexture(0.8F);
        ks = ScalarTexture(0.2F);
    }

    static Description<Snow> describe() {
        using S = Snow;
        return {
            .name = "snow",
            .summary = "Paints the heights that its shape's displacement tells it of.",
            .blind_spot =
                "The snow has no depth, lies on any slope, and does not glow in its hollows.",
            .parameters = {
                parameter("snow_line", &S::snow_line,
                          "From 0 at a hump of -1 to 1 at a hump of 1."),
                parameter("snow_blend", &S::snow_blend,
                          "How far the colours blend each side of it, in humps.")
                    .range(0),
                parameter("snow_noise", &S::snow_noise, "How far noise moves it, in humps."),
                parameter("snow_freq", &S::snow_freq, "Of that noise, per object unit.")
                    .range(0, 1e6),
                parameter("mount_color", &S::mount_color,
                          "Below the line, and wherever there is no message.")
                    .range(0),
                parameter("snow_color", &S::snow_color,
                          "Above the line. The original's default is black.")
                    .range(0),
                parameter("message", &S::message, "The name under which the hump is published."),
            }};
    }

    void prepare(const Node& /*node*/, const Workshop& workshop) const {
        const auto is_silent = [&](std::uint32_t shape) {
            return published(&workshop.geometry().shape(shape).host(), message) == nullptr;
        };
        if (std::ranges::any_of(workshop.shapes(), is_silent)) {
            workshop.warn("a shape has no snow, as it has no displacement that publishes " +
                          in_quotes(message));
        }
    }

    [[nodiscard]] float share_of_snow(const Site& site) const {
        const std::optional<Rgb> hump = message_at(site, message);
        if (!hump) {
            return 0;
        }
        const float line = 2 * (snow_line.scalar_at(site) - 0.5F);
        const float blend = snow_blend.scalar_at(site);
        const float jitter =
            snow_noise.scalar_at(site) * (noise(site.object * snow_freq.scalar_at(site)) - 0.5F);
        const float height = mean(*hump) + jitter;
        return height > line - blend ? smoothstep_or_step(line - blend, line + blend, height) : 0;
    }

    [[nodiscard]] Rgb shade(const Globals& at, Surroundings& scene) const {
        const Site& site = at.site;
        return color.at(site) *
               mix(mount_color.at(site), snow_color.at(site), share_of_snow(site)) *
               plastic(at, scene);
    }
};

const ShaderRegistration<Snow> registration;

}  // namespace
}  // namespace pellucid
