#include "materials/media/coefficient_filling.h"
#include "materials/subsurface.h"

namespace pellucid {
namespace {

struct Glass : SurfaceMaps {
    DataTexture sigma_a;

    Glass() { ior = ScalarTexture(1.5F); }

    static Description<Glass> describe() {
        return {
            .name = "glass",
            .summary = "A clear or tinted body behind a smooth or rough face.",
            .kind = "physical",
            .needs_body = true,
            .parameters = {
                parameter("ior", &Glass::ior, "Index of refraction.").range(1, highest_ior),
                parameter("roughness", &Glass::roughness, "GGX alpha is its square.").range(0, 1),
                parameter("sigma_a", &Glass::sigma_a, "Absorption.").range(0, 1e6).unit("1/mm"),
            }};
    }

    [[nodiscard]] Material build(const Node& /*node*/, const Workshop& /*workshop*/) const {
        const Boundary face{ior->scalar_average(), roughness.scalar_average()};
        return {face, *this, Texture(1.0F),
                Volume{coefficient_filling({.sigma_a = sigma_a}, face)}};
    }
};

const MaterialRegistration<Glass> registration;

}  // namespace
}  // namespace pellucid
