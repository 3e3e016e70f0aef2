#include "materials/shading/transmitting_fake.h"

#include "materials/profiles/burley.h"
#include "materials/profiles/measures.h"
#include "materials/shading/shader_parts.h"
#include "materials/shading/thickness_bake.h"

// Transmittance after Jimenez et al., Real-Time Realistic Skin Translucency (2010), or after
// Golubev, Efficient Screen-Space Subsurface Scattering (2018).

namespace pellucid {
namespace {

float past_terminator(TransmittingFake::Transmittance kind) {
    return kind == TransmittingFake::Transmittance::jimenez ? 0.3F : 0;
}

}  // namespace

std::vector<Parameter<TransmittingFake>> TransmittingFake::shared_parameters() {
    using S = TransmittingFake;
    return extending<S, ScatteringFake>({
        choice("transmittance", &S::transmittance, {"none", "jimenez", "burley"},
               "Adds light that has come through a thin part."),
        choice("thickness_from", &S::thickness_from, {"light", "bake"},
               "The depth behind what each light meets first, as a shadow map gives it, or a map "
               "that is baked from the mesh."),
        parameter("thickness", &S::thickness, "A map of your own, in place of those.")
            .range(0)
            .unit("mm"),
        parameter("thickness_scale", &S::thickness_scale, "Multiplies the thickness.")
            .range(0, 100)
            .fitted(),
        parameter("transmittance_tint", &S::transmittance_tint, "Multiplies that light.")
            .range(0, 16)
            .fitted(),
    });
}

void TransmittingFake::consult(const Node& node, const Workshop& workshop) {
    ScatteringFake::consult(node, workshop);
    if (transmittance == Transmittance::none) {
        refuse_unused(node, {"thickness"}, R"("transmittance" is "none")");
        return;
    }
    if (transmittance == Transmittance::jimenez) {
        terms_ = gaussians();
    } else {
        burley_d_ = fit_burley(profile());
    }
    // The point is pulled inside, or one near the terminator would read as having no thickness.
    inset_ = max_channel(radii_holding(profile(), 0.5F)) / 64;
    if (!thickness && thickness_from == ThicknessFrom::bake) {
        // Far enough that nothing gets through, and that most slanted chords of a thinner slab end.
        const float reach = 4 * profile().reach() /
                            std::max(thickness_scale.scalar_average(workshop.survey()), 0.01F);
        bake_ = std::make_shared<ThicknessBake>(
            workshop, reach, [reach](auto chords) { return median_depth(chords, reach); });
    }
}

void TransmittingFake::hand_out(ShaderParts& parts) const {
    ScatteringFake::hand_out(parts);
    if (transmittance != Transmittance::none) {
        parts.transmittance = {terms_, burley_d_, past_terminator(transmittance),
                               thickness_scale.scalar_average(), transmittance_tint.average()};
    }
}

Rgb TransmittingFake::share_through(float mm) const {
    if (transmittance == Transmittance::burley) {
        return per_channel([mm](float d) { return burley_beyond(mm / d); }, burley_d_);
    }
    // As published. Summing the Gaussians over the far face would give 2 v in place of v.
    Rgb share;
    for (const auto& [variance, weight] : terms_) {
        share += weight * std::exp(-square(mm) / variance);
    }
    return share;
}

Rgb TransmittingFake::transmitted(const ShadingPoint& point, ShadingContext& context) const {
    if (transmittance == Transmittance::none) {
        return {};
    }
    const float scale = thickness_scale.scalar_at(point.site);
    Rgb gathered;
    for (const LightSample& light : context.lights(point.position)) {
        const float facing = std::min(
            past_terminator(transmittance) - dot(point.smooth_normal, light.to_light), 1.0F);
        if (facing <= 0) {
            continue;
        }
        Rgb share;
        if (thickness || bake_) {
            share = share_through(scale *
                                  (bake_ ? bake_->at(point) : thickness->scalar_at(point.site)));
            share *= max_channel(share) > 1e-6F ? context.shadow_behind(light) : 0;
        } else {  // What another object shadows lies deep behind it, and so is dark.
            const std::optional<Hit> lit =
                context.first_lit(point.position - point.smooth_normal * inset_, light);
            share = share_through(lit ? scale * lit->distance : 0);
        }
        gathered += light.irradiance * share * facing;
    }
    return gathered * transmittance_tint.at(point.site) / pi;
}

}  // namespace pellucid
