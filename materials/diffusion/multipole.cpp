#include "materials/profiles/multipole.h"

#include "materials/diffusion/diffusion_model.h"

namespace pellucid {
namespace {

struct Multipole : DiffusionModel {
    enum class Total { model, measured };
    Total total = Total::model;

    static Description<Multipole> describe() {
        return {.name = "multipole",
                .summary = "Diffusion through layers (Donner and Jensen 2005).",
                .kind = "diffusion",
                .blind_spot =
                    "As soft as the dipole near where light enters, and up to 40% too bright under "
                    "a dark top layer; treats every body as thick and flat.",
                .parameters = {
                    choice("total", &Multipole::total, {"model", "measured"},
                           "`measured` takes the colour from the walk, and only the shape from "
                           "diffusion."),
                }};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        const Layers stack = layers(node, workshop);
        const Profile profile = multipole_profile(stack, inner_eta());
        return with_profile(
            total == Total::measured ? profile.with_total(exact_total(stack)) : profile,
            workshop.survey());
    }
};

const MaterialRegistration<Multipole> registration;

}  // namespace
}  // namespace pellucid
