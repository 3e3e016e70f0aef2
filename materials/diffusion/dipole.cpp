#include "materials/profiles/dipole.h"

#include "materials/diffusion/diffusion_model.h"

namespace pellucid {
namespace {

struct Dipole : DiffusionModel {
    enum class Exit { conserving, paper };
    bool single_scattering = false;
    Exit exit = Exit::conserving;

    static Description<Dipole> describe() {
        return {
            .name = "dipole",
            .summary = "The classical diffusion dipole of Jensen et al. (2001).",
            .kind = "diffusion",
            .blind_spot = "Too soft near where light enters; treats every body as thick and flat.",
            .parameters = {
                parameter("single_scattering", &Dipole::single_scattering,
                          "Adds the paper's term for it, which makes the total too bright."),
                choice(
                    "exit", &Dipole::exit, {"conserving", "paper"},
                    "The paper's exit lobe loses what the face reflects: 6% at an `ior` of 1.3."),
            }};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        const Medium inside = homogeneous(node, workshop);
        Material material = with_profile(dipole_profile(inside, inner_eta()), workshop.survey());
        auto& diffusion = std::get<Diffusion>(material.interior);
        if (exit == Exit::paper) {
            diffusion.exit_gain = 1;
        }
        if (single_scattering) {
            diffusion.single_scattering = inside;
        }
        return material;
    }
};

const MaterialRegistration<Dipole> registration;

}  // namespace
}  // namespace pellucid
