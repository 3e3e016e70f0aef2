#include "materials/media/albedo.h"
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
        // The walk has no use for the albedo, which only guides a denoiser.
        return {boundary(), *this, albedo_of(*inside, boundary(), StackSolver::coarse),
                Volume{inside}};
    }
};

const MaterialRegistration<RandomWalk> registration;

}  // namespace
}  // namespace pellucid
