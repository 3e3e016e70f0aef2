#include "materials/diffusion/diffusion_model.h"

#include <fmt/core.h>

#include "materials/media/albedo.h"
#include "materials/profiles/equivalent_medium.h"
#include "materials/profiles/measures.h"

namespace pellucid {
namespace {

/// The share of light that crosses a body with its direction intact, which diffusion leaves out.
Rgb unscattered(const Layers& layers, float chord) {
    Rgb depth;  // In transport mean free paths, to the middle of the body.
    for (int i = 0; i < layers.size() && layers.top(i) < chord / 2; ++i) {
        const auto& [medium, bottom] = layers[i];
        depth += (medium.reduced_sigma_s() + medium.sigma_a) *
                 (std::min(bottom, chord / 2) - layers.top(i));
    }
    return exp(depth * -2);
}

void check_range(const Layers& layers, const Node& node, const Workshop& workshop) {
    constexpr float doubtful = 0.05F;    // Three free paths across, in any channel.
    constexpr float nonsensical = 0.3F;  // Little more than one, in the mean.
    const float chord = workshop.mean_chord();
    const Rgb missed = chord < infinity ? unscattered(layers, chord) : Rgb{};
    if (max_channel(missed) <= doubtful) {
        return;
    }
    const std::string cause = fmt::format(
        "the medium is so clear that up to {:.0f}% of the light would cross these shapes (about "
        "{:.3g} mm) unscattered, which diffusion leaves out; use \"random_walk\", a denser medium "
        "or a larger body",
        100 * max_channel(missed), chord);
    if (mean(missed) > nonsensical) {
        node.fail(fmt::format("{} is out of its range: {}", node["type"].dump(), cause));
    }
    workshop.warn(fmt::format("{} is near the end of its range: {}", node["type"].dump(), cause));
}

}  // namespace

std::vector<Parameter<DiffusionModel>> DiffusionModel::shared_parameters() {
    const std::vector<Parameter<Subsurface>> inherited = Subsurface::shared_parameters();
    std::vector<Parameter<DiffusionModel>> parameters(inherited.begin(), inherited.end());
    parameters.push_back(parameter("albedo", &DiffusionModel::albedo,
                                   "Replaces the profile's total: the share of the light that "
                                   "enters a thick slab which comes out again.")
                             .range(0, 1)
                             .fitted());
    parameters.push_back(
        parameter("albedo_scale", &DiffusionModel::albedo_scale, "Multiplies that total, up to 1.")
            .range(0, 16)
            .fitted());
    parameters.push_back(
        parameter("profile_scale", &DiffusionModel::profile_scale, "Stretches the profile.")
            .range(1e-3, 1e3)
            .fitted());
    return parameters;
}

float DiffusionModel::inner_eta() const {
    return boundary_kind == Boundary::Kind::fresnel ? boundary().ior : 1;
}

Layers DiffusionModel::layers(const Node& node, const Workshop& workshop) const {
    const Layers typical = filling(node)->typical(workshop.survey());
    check_range(typical, node, workshop);
    return typical;
}

Medium DiffusionModel::homogeneous(const Node& node, const Workshop& workshop) const {
    return equivalent_medium(layers(node, workshop), inner_eta());
}

Rgb DiffusionModel::exact_total(const Layers& stack) const {
    return albedo_of(UniformFilling(stack), boundary(), StackSolver::fine).average();
}

Material DiffusionModel::with_profile(const Profile& profile, Survey survey) const {
    const auto own_total = [&] {
        const std::optional<Texture> color =
            medium ? medium->fill(boundary())->color() : std::nullopt;
        return color ? color->scaled(ratio_or_zero(profile.total(), color->average(survey)), 1)
                     : Texture(min(profile.total(), 1));
    };
    const Texture total = albedo ? *albedo : own_total();
    return diffusing(stretched(profile, profile_scale), total.scaled(albedo_scale, 1));
}

}  // namespace pellucid
