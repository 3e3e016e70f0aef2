#include "materials/slab/stack_solver.h"

namespace pellucid {
namespace {

/// Behind a high index few samples get out, so it takes more of them to count those well.
int rarity_of_escape(const Boundary& boundary) {
    return static_cast<int>(std::ceil(std::pow(boundary.ior / 1.6F, 3.0F)));
}

}  // namespace

StackSolver::StackSolver(const Boundary& boundary, Resolution resolution)
    : directions_(resolution.directions, boundary.ior),
      boundary_(
          make_cover(directions_, boundary, resolution.samples * rarity_of_escape(boundary))) {}

Rgb StackSolver::color(const Layers& layers) const {
    Rgb result;
    for (int channel = 0; channel < 3; ++channel) {
        Cover cover = boundary_;
        for (int i = 0; i < layers.size(); ++i) {
            const Medium& medium = layers[i].medium;
            if (const double sigma_t = medium.sigma_t()[channel]; sigma_t > 0) {
                cover = cover.over(make_slab(directions_, {directions_, medium.g[channel]},
                                             medium.sigma_a[channel] / sigma_t,
                                             sigma_t * (layers[i].bottom - layers.top(i))));
            }
        }
        result[channel] = std::clamp(static_cast<float>(cover.color), 0.0F, entered());
    }
    return result;
}

Rgb StackSolver::albedo(const Layers& layers) const { return color(layers) / Rgb{entered()}; }

float StackSolver::entered() const {
    double total = 0;
    for (int i = 0; i < directions_.size(); ++i) {
        total += boundary_.entry(0, i);
    }
    return static_cast<float>(total);
}

}  // namespace pellucid
