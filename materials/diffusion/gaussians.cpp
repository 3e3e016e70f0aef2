#include "materials/profiles/gaussians.h"

#include "materials/diffusion/diffusion_model.h"

namespace pellucid {
namespace {

struct Gaussians : DiffusionModel {
    enum class Source { fitted, deon_skin };
    Source profile = Source::fitted;
    int count = 6;
    std::vector<float> variances;
    std::vector<Rgb> weights;

    static Description<Gaussians> describe() {
        using S = Gaussians;
        return {.name = "gaussians",
                .summary = "A profile that is a sum of Gaussians (d'Eon and Luebke 2007).",
                .kind = "diffusion",
                .blind_spot = "Treats every body as thick and flat, and light as arriving head on.",
                .parameters = {
                    choice("profile", &S::profile, {"fitted", "deon_skin"},
                           "A fit to the walk's profile of the medium, or the authors' skin. "
                           "Unused if `variances` is given."),
                    parameter("count", &S::count, "How many Gaussians to fit.").range(1, 16),
                    parameter("variances", &S::variances, "Of your own Gaussians.")
                        .range(1e-8, 1e8)
                        .unit("mm²"),
                    parameter("weights", &S::weights,
                              "1 or 3 numbers for each variance. Their sum is the total.")
                        .range(0, 1),
                }};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        if (!variances.empty() || !weights.empty()) {
            return with_profile(given_profile(node), workshop.survey());
        }
        if (profile == Source::deon_skin) {
            const Profile skin = gaussians_profile(deon_skin());
            return with_profile(
                albedo ? skin : skin.with_total(exact_total(layers(node, workshop))),
                workshop.survey());
        }
        const Layers stack = layers(node, workshop);
        const Profile measured = workshop.measure(stack, boundary()).with_total(exact_total(stack));
        return with_profile(gaussians_profile(fit_gaussians(measured, count)), workshop.survey());
    }

    [[nodiscard]] Profile given_profile(const Node& node) const {
        if (variances.size() != weights.size()) {
            node.fail(
                R"("variances" and "weights" differ in length; give one weight for each variance)");
        }
        std::vector<Gaussian> terms;
        for (std::size_t i = 0; i < variances.size(); ++i) {
            terms.push_back({variances[i], weights[i]});
        }
        Profile given = gaussians_profile(terms);
        if (!albedo && max_channel(given.total()) > 1.005F) {  // Published weights are rounded.
            node["weights"].fail(
                R"(they sum to more than 1, which makes light; lower them or give an "albedo")");
        }
        return given;
    }
};

const MaterialRegistration<Gaussians> registration;

}  // namespace
}  // namespace pellucid
