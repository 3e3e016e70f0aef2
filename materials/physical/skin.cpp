#include "materials/media/albedo.h"
#include "materials/retype.h"
#include "materials/skin/skin_settings.h"
#include "materials/subsurface.h"

namespace pellucid {
namespace {

struct Skin : Subsurface, SkinSettings {
    enum class Model { random_walk, multipole, gaussians };
    static constexpr std::array model_names{"random_walk", "multipole", "gaussians"};
    Model model = Model::random_walk;

    Skin() {
        ior = ScalarTexture(1.4F);
        roughness = ScalarTexture(0.55F);  // An alpha of 0.3, the slope measured on typical faces.
    }

    static std::vector<Parameter<Skin>> shared_parameters() {
        std::vector<Parameter<Skin>> parameters;
        std::ranges::copy_if(Subsurface::shared_parameters(), std::back_inserter(parameters),
                             [](const auto& entry) { return entry.info.name != "medium"; });
        std::ranges::copy(SkinSettings::shared_parameters(), std::back_inserter(parameters));
        return parameters;
    }

    static Description<Skin> describe() {
        return {
            .name = "skin",
            .summary = "An oily coat, epidermis and dermis, from pigments or a colour map.",
            .kind = "physical",
            .needs_body = true,
            .parameters = {choice("model", &Skin::model, {model_names.begin(), model_names.end()},
                                  "The type of material that carries light through them.")}};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        check(node);
        const Node equivalent = as_model(node, model_names[static_cast<std::size_t>(model)]);
        Material material = material_catalog().read(equivalent)(workshop);
        if (model != Model::random_walk) {
            // Diffusion gives the shape only: its own total is too bright under melanin.
            material.albedo = albedo_of(*fill(boundary()), boundary(), StackSolver::fine);
        }
        return material;
    }
};

const MaterialRegistration<Skin> registration;

}  // namespace
}  // namespace pellucid
