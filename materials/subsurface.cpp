#include "materials/subsurface.h"

#include "materials/media/albedo.h"

namespace pellucid {

std::vector<Parameter<Subsurface>> Subsurface::shared_parameters() {
    using S = Subsurface;
    std::vector<Parameter<S>> parameters{
        parameter("medium", &S::medium, "What lies beneath the surface."),
        parameter("ior", &S::ior,
                  "Index of refraction; 1 means no boundary. Default: the preset's, or 1.4.")
            .range(1, highest_ior),
        parameter("roughness", &S::roughness, "GGX alpha is its square.").range(0, 1),
        choice("boundary", &S::boundary_kind, {"fresnel", "diffuse"},
               "`diffuse` keeps the coat, but light enters and leaves by the cosine law and is "
               "never reflected inside."),
        parameter("single_bounce", &S::single_bounce,
                  "Loses the light that meets a second facet of a rough face, as most other "
                  "renderers do. It is for matching their pictures."),
    };
    std::ranges::copy(SurfaceMaps::shared_parameters(), std::back_inserter(parameters));
    return parameters;
}

Boundary Subsurface::boundary() const {
    const float usual = medium && medium->ior ? *medium->ior : 1.4F;
    return {ior ? ior->scalar_average() : usual, roughness.scalar_average(), boundary_kind,
            single_bounce};
}

std::shared_ptr<const Filling> Subsurface::filling(const Node& node) const {
    if (!medium) {
        node.fail(node["type"].dump() +
                  R"( needs a "medium": a preset such as "marble", or its coefficients)");
    }
    return medium->fill(boundary());
}

Subsurface::Appearance Subsurface::appearance(const Node& node, const Workshop& workshop) const {
    const std::shared_ptr<const Filling> inside = filling(node);
    const Profile profile = workshop.measure(inside->typical(workshop.survey()), boundary());
    return {profile.with_total(Rgb{1.0F}), albedo_of(*inside, boundary(), StackSolver::fine)};
}

Material Subsurface::diffusing(const Profile& profile, const Texture& albedo) const {
    const Boundary coat = boundary();
    const float gain = coat.kind == Boundary::Kind::fresnel ? 1 / (1 - mean_fresnel(coat.ior)) : 1;
    return {coat, *this, albedo, Diffusion{profile.with_total(Rgb{1.0F}), gain}};
}

bool is_subsurface(const TypeInfo& type) {
    return std::ranges::find(type.parameters, "medium", &ParameterInfo::name) !=
           type.parameters.end();
}

}  // namespace pellucid
