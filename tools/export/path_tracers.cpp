#include <fmt/core.h>

#include "materials/media/albedo.h"
#include "materials/media/albedo_curve.h"
#include "materials/profiles/burley.h"
#include "materials/profiles/equivalent_medium.h"
#include "materials/retype.h"
#include "materials/subsurface.h"
#include "tools/export/engines.h"

namespace pellucid {
namespace {

/// A material as another renderer's random walk takes it.
struct Walk {
    Boundary face;
    Rgb albedo{};     // Of the light that has entered along the normal.
    Rgb free_path{};  // mm
    float g = 0;
    /// Van de Hulst's parameter, if there is a medium.
    std::optional<Rgb> similarity{};
};

Walk walk_of(const Original& original, std::vector<std::string>& notes) {
    const Node node = as_model(original.node(), "random_walk");
    const auto keys = read_object<SharedKeys>(node, true);
    Walk walk{keys.boundary()};
    if (!keys.medium) {
        const ShaderParts own = original.parts();
        const auto profile =
            own.profile ? own.profile : original.as_fake("separable").parts().profile;
        walk.albedo = original.material().albedo.average();
        walk.free_path =
            fit_burley(*profile) / burley_distance({.sigma_s = Rgb{1.0F}}, walk.albedo);
        notes.emplace_back(
            "The material has no medium. The radius is the one that gives its profile's width by "
            "Christensen and Burley's fit, which ignores the boundary.");
        return walk;
    }

    const std::shared_ptr<const Filling> filling = keys.filling(node);
    const Layers layers = filling->typical({});
    Medium medium = equivalent_medium(layers, walk.face.ior);
    if (material_catalog().type_of(original.node()).kind != "physical") {
        notes.push_back(
            fmt::format("The target traces paths, so this is the medium that {} stands for, "
                        "without the model's "
                        "own keys.",
                        in_quotes(original.type())));
    }
    if (layers.size() > 1) {
        notes.emplace_back(
            "The target has one medium, and the material has layers. The colour is theirs, and the "
            "radius gives their median spread by diffusion theory.");
    }
    walk.g = is_grey(medium.g) ? medium.g[0] : mean(medium.g);
    if (!is_grey(medium.g)) {
        medium.sigma_s = medium.reduced_sigma_s() / (1 - walk.g);
        medium.g = Rgb{walk.g};
        notes.emplace_back(
            "The target has one g. It is the mean, and each channel keeps its sigma_s (1 - g).");
    }
    if (min_channel(medium.sigma_t()) <= 0) {
        original.node().fail(
            "the medium is clear in some channel, which no radius can say; export one that "
            "scatters");
    }
    walk.albedo = albedo_of(*filling, walk.face, StackSolver::fine).average();
    walk.free_path = Rgb{1.0F} / medium.sigma_t();
    walk.similarity = sqrt(medium.sigma_a / (medium.sigma_a + medium.reduced_sigma_s()));
    return walk;
}

/// The colour from which van de Hulst's inversion gets this similarity.
float color_inverting_to(float similarity) {
    float color = 0.5F;
    for (int halving = 2; halving < 24; ++halving) {
        color += std::ldexp(van_de_hulst_similarity(color) > similarity ? 1.0F : -1.0F, -halving);
    }
    return color;
}

std::string radius_units(std::string_view product, double mm_per_unit) {
    return fmt::format("{} is the mean free path 1 / sigma_t, in world units of {:g} mm", product,
                       mm_per_unit);
}

}  // namespace

Package openpbr_fields(const Original& original, double mm_per_unit) {
    Package package{
        .version = "OpenPBR Surface 1",
        .units = radius_units("subsurface_radius times subsurface_radius_scale", mm_per_unit),
        .color_encoding = "linear Rec. 709 (lin_rec709), not OpenPBR's default of ACEScg"};
    const Walk walk = walk_of(original, package.notes);
    const float longest = max_channel(walk.free_path);
    package.fields = {{"subsurface_weight", 1},
                      {"subsurface_color", rounded(walk.albedo)},
                      {"subsurface_radius", rounded(longest / mm_per_unit)},
                      {"subsurface_radius_scale", rounded(walk.free_path / longest)},
                      {"subsurface_scatter_anisotropy", rounded(walk.g)},
                      {"specular_ior", rounded(walk.face.ior)},
                      {"specular_roughness", rounded(walk.face.roughness)}};
    package.notes.emplace_back(
        "subsurface_color is as specified: the share of the light entering along the normal that "
        "comes out again. A renderer that inverts it by van de Hulst's formula and also reflects "
        "light inside the boundary comes out darker.");
    if (walk.similarity) {
        package.alternatives["van de Hulst's inversion behind a true boundary"] = {
            {"subsurface_color", rounded(per_channel(color_inverting_to, *walk.similarity))}};
    }
    return package;
}

Package cycles_fields(const Original& original, double mm_per_unit) {
    Package package{
        .version =
            "Principled BSDF in Cycles since June 2026, which also offers Random Walk (Legacy)",
        .units = radius_units("Subsurface Radius times Subsurface Scale", mm_per_unit),
        .color_encoding = "linear Rec. 709, as in the RGB sliders; not the hex field's sRGB"};
    const Walk walk = walk_of(original, package.notes);
    const double longest = max_channel(walk.free_path);
    package.fields = {{"subsurface_method", "RANDOM_WALK"},
                      {"Base Color", rounded(walk.albedo)},
                      {"Subsurface Weight", 1},
                      {"Subsurface Radius", rounded(walk.free_path / static_cast<float>(longest))},
                      {"Subsurface Scale", rounded(longest / mm_per_unit)},
                      {"Subsurface Anisotropy", rounded(walk.g)},
                      {"IOR", rounded(walk.face.ior)},
                      {"Roughness", rounded(walk.face.roughness)}};
    package.alternatives["Random Walk (Legacy), or Random Walk before June 2026"] = {
        {"Subsurface Scale", rounded(4 * pi * longest / mm_per_unit)}};
    package.notes.emplace_back(
        "Earlier versions divide the radius by 4 pi, so mind which scale you take. Random Walk "
        "(Skin) rescales it again, and does not suit these numbers.");
    if (walk.face.ior > 1 && walk.face.kind == Boundary::Kind::fresnel) {
        package.notes.emplace_back(
            "Cycles reflects no light inside the boundary. Base Color keeps a thick slab's colour, "
            "but the light spreads less far, and thin parts differ.");
    }
    return package;
}

}  // namespace pellucid
