#include "materials/fake.h"

namespace pellucid {

std::vector<Parameter<Fake>> Fake::shared_parameters() {
    std::vector<Parameter<Fake>> parameters;
    std::ranges::copy(Subsurface::shared_parameters(), std::back_inserter(parameters));
    parameters.push_back(
        parameter("albedo", &Fake::albedo, "Diffuse colour under the coat. Default: the medium's.")
            .range(0, 1)
            .fitted());
    parameters.push_back(parameter("shadow_bias", &Fake::shadow_bias,
                                   "How much of its own body a light may shine through. Default: "
                                   "as much as the fake needs.")
                             .range(0)
                             .unit("mm"));
    return parameters;
}

Reference Fake::consult(const Node& node, const Workshop& workshop) {
    if (albedo && !medium) {
        return {std::nullopt, workshop.radius_of_curvature()};
    }
    const Appearance measured = appearance(node, workshop);
    albedo = albedo.value_or(measured.albedo);
    return {measured.shape, workshop.radius_of_curvature()};
}

}  // namespace pellucid
