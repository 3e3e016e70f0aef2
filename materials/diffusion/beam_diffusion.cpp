#include "materials/profiles/beam_diffusion.h"

#include "materials/diffusion/diffusion_model.h"

namespace pellucid {
namespace {

struct BeamDiffusion : DiffusionModel {
    static Description<BeamDiffusion> describe() {
        return {
            .name = "beam_diffusion",
            .summary = "Diffusion from a whole beam, plus single scattering (Habel et al. 2013).",
            .kind = "diffusion",
            .blind_spot =
                "Treats light as arriving head on, and every body as thick and flat; a few percent "
                "too bright or too dark."};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        return with_profile(beam_diffusion_profile(homogeneous(node, workshop), inner_eta()),
                            workshop.survey());
    }
};

const MaterialRegistration<BeamDiffusion> registration;

}  // namespace
}  // namespace pellucid
