#include "materials/profiles/dipole.h"
#include "materials/subsurface.h"

namespace pellucid {
namespace {

struct RandomWalk : Subsurface {
    static Description<RandomWalk> describe() {
        return {.name = "random_walk",
                .summary = "The ground truth: follows light through the medium, flight by flight.",
                .kind = "physical",
                .needs_body = true};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& /*workshop*/) const {
        const std::shared_ptr<const Filling> inside = filling(node);
        const Rgb estimate = dipole_profile(inside->typical()[0].medium, boundary().ior).total();
        return {boundary(), *this, inside->color().value_or(Texture(estimate)), Volume{inside}};
    }
};

const MaterialRegistration<RandomWalk> registration;

}  // namespace
}  // namespace pellucid
