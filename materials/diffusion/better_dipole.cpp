#include "materials/profiles/better_dipole.h"

#include "materials/diffusion/diffusion_model.h"

namespace pellucid {
namespace {

struct BetterDipole : DiffusionModel {
    static Description<BetterDipole> describe() {
        return {.name = "better_dipole",
                .summary = "The dipole with better diffusion and a better boundary (d'Eon 2012).",
                .kind = "diffusion",
                .blind_spot =
                    "Has no single scattering, so dark media are much too dark and soft; treats "
                    "every body as thick and flat."};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        return with_profile(better_dipole_profile(homogeneous(node, workshop), inner_eta()),
                            workshop.survey());
    }
};

const MaterialRegistration<BetterDipole> registration;

}  // namespace
}  // namespace pellucid
