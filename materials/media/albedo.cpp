#include "materials/media/albedo.h"

namespace pellucid {

Texture albedo_of(const Filling& filling, const Boundary& boundary,
                  StackSolver::Resolution resolution) {
    if (const std::optional<Texture> color = filling.color()) {
        return color->scaled(Rgb{1 / boundary.normal_transmittance()}, 1);
    }
    return Texture(StackSolver(boundary, resolution).albedo(filling.typical({})));
}

}  // namespace pellucid
