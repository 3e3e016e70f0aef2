#include <fmt/core.h>

#include "materials/profiles/burley.h"
#include "materials/profiles/measures.h"
#include "materials/retype.h"
#include "materials/subsurface.h"
#include "tools/export/engines.h"

namespace pellucid {
namespace {

/// In units of d, the radius that holds 99.7% of the power, which HDRP filters to.
constexpr float filter_radius = 16.56F;

/// The d with which a straight shadow edge looks most as it does under the kernel.
Rgb burley_matching(const std::vector<Tap>& taps) {
    const EdgeResponse unit(burley_profile(Rgb{1.0F}));
    Rgb best;
    Rgb least{infinity};
    for (int step = 0; step < 2400; ++step) {
        const float d = taps.back().offset * std::exp2(-static_cast<float>(step) / 200);
        Rgb remaining{1.0F};
        Rgb error;
        for (std::size_t i = 0; i + 1 < taps.size(); ++i) {
            remaining = remaining - taps[i].weight;
            const Rgb miss = unit.at((taps[i].offset + taps[i + 1].offset) / 2 / d) - remaining;
            error += miss * miss * (taps[i + 1].offset - taps[i].offset);
        }
        for (int channel = 0; channel < 3; ++channel) {
            if (error[channel] < least[channel]) {
                least[channel] = error[channel];
                best[channel] = d;
            }
        }
    }
    return best;
}

/// The greatest difference in the share of the power that lies within any radius.
float worst_miss(const Profile& profile, Rgb d) {
    float worst = 0;
    for (int percent = 1; percent < 100; ++percent) {
        const float within = static_cast<float>(percent) / 100;
        for (int channel = 0; channel < 3; ++channel) {
            const float beyond =
                burley_beyond(profile.radius_holding(channel, within) / d[channel]);
            worst = std::max(worst, std::abs(1 - beyond - within));
        }
    }
    return worst;
}

}  // namespace

Package hdrp_fields(const Original& original, double mm_per_unit) {
    const Original fake = original.parts().profile ? original : original.as_fake("separable");
    const ShaderParts parts = fake.parts();
    Package package{
        .version =
            "Unity HDRP, whose diffusion profile has scatteringDistanceMultiplier. For an "
            "earlier one, multiply scatteringDistance by it",
        .units =
            "scatteringDistance times its multiplier is Burley's d in mm; thicknessRemap is in "
            "mm; worldScale is metres per unit",
        .color_encoding = "linear Rec. 709 floats, as a script sets them; not sRGB bytes"};

    const bool is_kernel = parts.kernel && parts.kernel->ignores_profile;
    const Rgb d = is_kernel ? burley_matching(parts.kernel->taps) : fit_burley(*parts.profile);
    if (is_kernel) {
        package.notes.emplace_back(
            "d is fitted to what the kernel makes of a straight shadow edge.");
    } else if (const float miss = worst_miss(*parts.profile, d); miss > 0.005F) {
        package.notes.push_back(fmt::format(
            "HDRP has only Burley's profile. The fitted d misplaces up to {:.1f}% of the light at "
            "any radius.",
            100 * miss));
    }
    if (original.fake() != nullptr && !original.fake()->screen_pass) {
        package.notes.push_back(
            fmt::format("Of {}, only the colour and profile carry over. To tune d itself, fit "
                        "\"screen_burley\".",
                        in_quotes(original.type())));
    }

    const auto& pass = fake.fake()->screen_pass;
    const float split = pass ? pass->albedo_before : 0.5F;
    if (split != 0 && split != 0.5F) {
        package.notes.push_back(fmt::format(
            "HDRP applies the albedo to the power 0 or 0.5 before its blur, and not {:.2g}.",
            split));
    }
    const std::optional<ShaderParts::Transmittance>& through = parts.transmittance;
    if (through && !through->gaussians.empty()) {
        package.notes.emplace_back(
            "HDRP transmits by Burley's profile, and not by Jimenez's Gaussians.");
    }
    const Boundary face =
        read_object<SharedKeys>(as_model(fake.node(), "lambert"), true).boundary();
    if (face.ior > 2) {
        package.notes.emplace_back("HDRP's index of refraction stops at 2.");
    }
    package.notes.emplace_back(
        "HDRP blurs on the screen, so light crosses thin parts only by its thickness term. Its "
        "diffuse lobe and highlight are its own. Score a capture with `compare --image`.");

    const float widest = max_channel(d);
    package.fields = {
        {"scatteringDistance", rounded(d / widest)},
        {"scatteringDistanceMultiplier", rounded(widest)},
        {"worldScale", mm_per_unit / 1000},
        {"ior", rounded(std::min(face.ior, 2.0F))},
        {"texturingMode", split < 0.25F ? "PostScatter" : "PreAndPostScatter"},
        {"transmissionMode", "ThinObject"},
        {"transmissionTint", rounded(through ? through->tint : Rgb{1.0F})},
        {"thicknessRemap", {0, rounded(filter_radius * widest)}},
        {"_BaseColor", rounded(fake.material().albedo.average())},
        {"_Smoothness", rounded(1 - face.roughness)},
        // A fake that was fitted without the term should not gain it.
        {"_TransmissionEnable", through || original.fake() == nullptr},
    };
    return package;
}

}  // namespace pellucid
