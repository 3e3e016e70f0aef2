#include "materials/material.h"

namespace pellucid {
namespace {

struct Diffuse : SurfaceMaps {
    Texture color{Rgb{0.8F}};

    static Description<Diffuse> describe() {
        return {.name = "diffuse",
                .summary = "An opaque Lambertian surface with no coat.",
                .kind = "physical",
                .parameters = {parameter("color", &Diffuse::color, "Its albedo.").range(0, 1)}};
    }

    [[nodiscard]] Material build(const Node& /*node*/, const Workshop& /*workshop*/) const {
        return {Boundary{}, *this, color, Opaque{}};
    }
};

const MaterialRegistration<Diffuse> registration;

}  // namespace
}  // namespace pellucid
