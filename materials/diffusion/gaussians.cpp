#include "materials/profiles/gaussians.h"

#include "materials/subsurface.h"

namespace pellucid {
namespace {

struct Gaussians : Subsurface {
    enum class Source { fitted, deon_skin };
    Source profile = Source::fitted;
    int count = 6;
    std::vector<float> variances;
    std::vector<Rgb> weights;
    std::optional<Texture> albedo;

    static Description<Gaussians> describe() {
        using S = Gaussians;
        return {
            .name = "gaussians",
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
                parameter("weights", &S::weights, "1 or 3 numbers for each variance.").range(0, 1),
                parameter("albedo", &S::albedo,
                          "Replaces the profile's total. Default: the sum of `weights` if "
                          "given, else the medium's.")
                    .range(0, 1)
                    .fitted(),
            }};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        if (!variances.empty() || !weights.empty()) {
            const Profile own = gaussians_profile(given_terms(node));
            return diffusing(own, albedo.value_or(Texture(own.total())));
        }
        if (profile == Source::deon_skin) {
            return diffusing(gaussians_profile(deon_skin()),
                             albedo ? *albedo : appearance(node, workshop).albedo);
        }
        const Appearance measured = appearance(node, workshop);
        const Profile target = measured.shape.with_total(measured.albedo.average());
        return diffusing(gaussians_profile(fit_gaussians(target, count)),
                         albedo.value_or(measured.albedo));
    }

    [[nodiscard]] std::vector<Gaussian> given_terms(const Node& node) const {
        if (variances.size() != weights.size()) {
            node.fail(
                R"("variances" and "weights" differ in length; give one weight for each variance)");
        }
        std::vector<Gaussian> terms;
        for (std::size_t i = 0; i < variances.size(); ++i) {
            terms.push_back({variances[i], weights[i]});
        }
        return terms;
    }
};

const MaterialRegistration<Gaussians> registration;

}  // namespace
}  // namespace pellucid
