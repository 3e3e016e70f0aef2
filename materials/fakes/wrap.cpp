#include "materials/profiles/measures.h"
#include "materials/shading/shader_parts.h"
#include "materials/shading/transmitting_fake.h"

// Wrap lighting, after Simon Green, GPU Gems, chapter 16 (2004).

namespace pellucid {
namespace {

/// What takes the place of Lambert's cosine.
struct Lobe {
    float wrap;
    float band;
    Rgb tint;

    /// On a ball, a profile of mean radius r lights the terminator to r / (pi R) of the full level.
    /// The wrap gives that to the narrowest channel, and the tint makes up the others.
    static Lobe matching(const Profile& profile, float ball_radius) {
        constexpr int steps = 256;
        Rgb level;
        for (int i = 0; i < steps; ++i) {
            const Rgb radius = radii_holding(profile, (static_cast<float>(i) + 0.5F) / steps);
            level += min(radius / (pi * ball_radius), 0.25F) / steps;
        }
        const float least = std::max(min_channel(level), 1e-4F);
        return {least / (1 - least), std::max(max_channel(level), least),
                max(level - Rgb{least}, 0)};
    }

    [[nodiscard]] Rgb at(float cosine) const {
        const float wrapped = (cosine + wrap) / (1 + wrap);
        const float in_band =
            smoothstep(0, band, wrapped) * (1 - smoothstep(band, 2 * band, wrapped));
        return Rgb{std::max(wrapped, 0.0F)} + tint * in_band;
    }

    /// Relative to Lambert's, under a uniform sky.
    [[nodiscard]] Rgb flat_albedo() const {
        constexpr int steps = 1024;
        Rgb total;
        for (int i = 0; i < steps; ++i) {
            total += at((static_cast<float>(i) + 0.5F) / steps) * (2.0F / steps);
        }
        return total;
    }
};

struct Wrap : TransmittingFake {
    enum class Constants { medium, gpu_gems };
    Constants constants = Constants::medium;
    std::optional<ScalarTexture> wrap;
    std::optional<ScalarTexture> band;
    std::optional<Texture> tint;
    std::optional<Texture> gain;

    static Description<Wrap> describe() {
        return {.name = "wrap",
                .summary = "Lets diffuse light creep past the terminator, and tints it there.",
                .blind_spot = "Knows nothing of thickness or curvature: an ear looks like a cheek.",
                .parameters = {
                    choice("constants", &Wrap::constants, {"medium", "gpu_gems"},
                           "Where the four below come from if not given: the profile, at "
                           "the shape's mean curvature, or Green's chapter."),
                    parameter("wrap", &Wrap::wrap, "Sine of the angle lit past the terminator.")
                        .range(0, 1)
                        .fitted(),
                    parameter("band", &Wrap::band, "The wrapped cosine at which the tint peaks.")
                        .range(1e-6, 1)
                        .fitted(),
                    parameter("tint", &Wrap::tint, "Light added in the band: the colour shift.")
                        .range(0, 1)
                        .fitted(),
                    parameter("gain", &Wrap::gain,
                              "Scales the result. With `medium`, it keeps a flat patch's albedo.")
                        .range(0, 4),
                }};
    }

    void prepare(const Node& /*node*/, const Workshop& workshop) {
        const float ball_radius = workshop.radius_of_curvature();
        const bool is_published = constants == Constants::gpu_gems;
        const Lobe usual =
            is_published ? Lobe{0.2F, 0.3F, {0.15F, 0, 0}} : Lobe::matching(profile(), ball_radius);
        wrap = wrap.value_or(ScalarTexture(usual.wrap));
        band = band.value_or(ScalarTexture(usual.band));
        tint = tint.value_or(Texture(usual.tint));

        const Survey survey = workshop.survey();
        const Lobe mean{wrap->scalar_average(survey), band->scalar_average(survey),
                        tint->average(survey)};
        gain = gain.value_or(Texture(is_published ? Rgb{1.0F} : Rgb{1.0F} / mean.flat_albedo()));
        // Twice the chord that the last wrapped light cuts through a ball of the typical radius.
        shadow_bias = shadow_bias.value_or(4 * mean.wrap * ball_radius);
    }

    void hand_out(ShaderParts& parts) const {
        TransmittingFake::hand_out(parts);
        parts.wrap = {wrap->scalar_average(), band->scalar_average(), tint->average(),
                      gain->average()};
    }

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const {
        const Site& site = point.site;
        const Lobe lobe{wrap->scalar_at(site), band->scalar_at(site), tint->at(site)};
        Rgb gathered;
        for (const LightSample& light : context.lights(point.position)) {
            if (const Rgb weight = lobe.at(dot(point.normal, light.to_light)); !is_black(weight)) {
                gathered += weight * light.irradiance * context.shadow(light);
            }
        }
        return point.albedo * (gain->at(site) * gathered / pi + transmitted(point, context));
    }
};

const FakeRegistration<Wrap> registration;

}  // namespace
}  // namespace pellucid
