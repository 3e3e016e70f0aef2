#include "materials/profiles/burley.h"

#include "materials/diffusion/diffusion_model.h"
#include "materials/profiles/equivalent_medium.h"

namespace pellucid {
namespace {

struct Burley : DiffusionModel {
    std::optional<Rgb> d;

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
        if (d && albedo) {
            return with_profile(burley_profile(*d), workshop.survey());
        }
        if (!medium) {
            node.fail(R"("burley" needs a "medium", such as "marble", or both "d" and "albedo")");
        }
        const Layers stack = layers(node, workshop);
        const Rgb total = exact_total(stack);
        const Medium inside = equivalent_medium(stack, inner_eta());
        return with_profile(
            burley_profile(d.value_or(burley_distance(inside, total))).with_total(total),
            workshop.survey());
    }
};

const MaterialRegistration<Burley> registration;

}  // namespace
}  // namespace pellucid
