#include "materials/profiles/burley.h"

#include "core/textures/combination.h"
#include "materials/diffusion/diffusion_model.h"
#include "materials/profiles/equivalent_medium.h"

namespace pellucid {
namespace {

struct Burley : DiffusionModel {
    std::optional<DataTexture> d;

    static Description<Burley> describe() {
        return {.name = "burley",
                .summary = "Two exponentials fitted to random walks (Christensen and Burley 2015).",
                .kind = "diffusion",
                .blind_spot =
                    "Fitted with no boundary, so too narrow behind one; treats every body as thick "
                    "and flat.",
                .parameters = {
                    parameter("d", &Burley::d,
                              "Half the light comes out within 1.55 d. Default: the paper's fit "
                              "to the medium. With `albedo` too, no medium is needed.")
                        .range(0, 1e4)
                        .unit("mm")
                        .fitted(),
                }};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        if (!medium && !(d && albedo)) {
            node.fail(R"("burley" needs a "medium", such as "marble", or both "d" and "albedo")");
        }
        const std::optional<Rgb> mean_d =
            d ? std::optional(d->average(workshop.survey())) : std::nullopt;
        Material material = with_profile(
            d && albedo ? burley_profile(*mean_d) : profile_of(layers(node, workshop), mean_d),
            workshop.survey());
        if (d && d->varies()) {
            std::get<Diffusion>(material.interior).stretch = {
                combined(ratio_or_zero, *d, Texture(*mean_d)), {1e-3, 1e4}};
        }
        return material;
    }

    [[nodiscard]] Profile profile_of(const Layers& stack,
                                     const std::optional<Rgb>& distance) const {
        const Rgb total = exact_total(stack);
        const Medium inside = equivalent_medium(stack, inner_eta());
        return burley_profile(distance.value_or(burley_distance(inside, total))).with_total(total);
    }
};

const MaterialRegistration<Burley> registration;

}  // namespace
}  // namespace pellucid
