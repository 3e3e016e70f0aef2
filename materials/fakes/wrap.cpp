#include "materials/fake.h"

// Wrap lighting, after Simon Green, GPU Gems, chapter 16 (2004).

namespace pellucid {
namespace {

struct Wrap : Fake {
    enum class Constants { medium, gpu_gems };
    Constants constants = Constants::medium;
    std::optional<float> wrap;
    std::optional<float> band;
    std::optional<Rgb> tint;
    std::optional<Rgb> gain;

    static Description<Wrap> describe() {
        return {.name = "wrap",
                .summary = "Lets diffuse light creep past the terminator, and tints it there.",
                .blind_spot = "Knows nothing of thickness or curvature: an ear looks like a cheek.",
                .parameters = {
                    choice("constants", &Wrap::constants, {"medium", "gpu_gems"},
                           "Where the four below come from if not given: the medium's profile at "
                           "the shape's mean curvature, or Green's chapter."),
                    parameter("wrap", &Wrap::wrap, "Sine of the angle lit past the terminator.")
                        .range(0, 1)
                        .fitted(),
                    parameter("band", &Wrap::band, "The wrapped cosine at which the tint peaks.")
                        .positive(1)
                        .fitted(),
                    parameter("tint", &Wrap::tint, "Light added in the band: the colour shift.")
                        .range(0, 1)
                        .fitted(),
                    parameter("gain", &Wrap::gain,
                              "Scales the result. With `medium`, it keeps a flat patch's albedo.")
                        .range(0, 4),
                }};
    }

    void prepare(const Reference& reference) {
        if (constants == Constants::medium && reference.profile) {
            match_terminator(*reference.profile, reference.radius_of_curvature);
        }
        wrap = wrap.value_or(0.2F);
        band = band.value_or(0.3F);
        tint = tint.value_or(Rgb{0.15F, 0, 0});
        gain =
            gain.value_or(constants == Constants::medium ? Rgb{1.0F} / flat_albedo() : Rgb{1.0F});
        // Twice the chord that the last wrapped light cuts through a ball of the typical radius.
        shadow_bias = shadow_bias.value_or(4 * *wrap * reference.radius_of_curvature);
    }

    /// On a ball, a profile of mean radius r lights the terminator to r / (pi R) of the full level.
    /// The wrap gives that to the narrowest channel, and the tint makes up the others.
    void match_terminator(const Profile& profile, float ball_radius) {
        constexpr int steps = 256;
        Rgb level;
        for (int channel = 0; channel < 3; ++channel) {
            for (int i = 0; i < steps; ++i) {
                const float radius =
                    profile.radius_holding(channel, (static_cast<float>(i) + 0.5F) / steps);
                level[channel] += std::min(radius / (pi * ball_radius), 0.25F) / steps;
            }
        }
        const float least = std::max(min_channel(level), 1e-4F);
        wrap = wrap.value_or(least / (1 - least));
        band = band.value_or(std::max(max_channel(level), least));
        tint = tint.value_or(max(level - Rgb{least}, 0));
    }

    /// What takes the place of Lambert's cosine.
    [[nodiscard]] Rgb lobe(float cosine) const {
        const float wrapped = (cosine + *wrap) / (1 + *wrap);
        const float in_band =
            smoothstep(0, *band, wrapped) * (1 - smoothstep(*band, 2 * *band, wrapped));
        return Rgb{std::max(wrapped, 0.0F)} + *tint * in_band;
    }

    /// Relative to Lambert's, under a uniform sky.
    [[nodiscard]] Rgb flat_albedo() const {
        constexpr int steps = 1024;
        Rgb total;
        for (int i = 0; i < steps; ++i) {
            total += lobe((static_cast<float>(i) + 0.5F) / steps) * (2.0F / steps);
        }
        return total;
    }

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const {
        Rgb gathered;
        for (const LightSample& light : context.lights(point.position)) {
            if (const Rgb weight = lobe(dot(point.normal, light.to_light)); !is_black(weight)) {
                gathered += weight * light.irradiance * context.shadow(light);
            }
        }
        return point.albedo * *gain * gathered / pi;
    }
};

const FakeRegistration<Wrap> registration;

}  // namespace
}  // namespace pellucid
