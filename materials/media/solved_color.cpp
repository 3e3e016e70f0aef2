#include "materials/media/solved_color.h"

#include <map>

#include "materials/media/by_anisotropy.h"
#include "materials/media/derived_texture.h"
#include "materials/slab/slab_table.h"
#include "materials/slab/stack_solver.h"

namespace pellucid {
namespace {

/// The colour of any stack, in microseconds.
class TabulatedSolver {
public:
    TabulatedSolver(const Layers& typical, const Boundary& boundary)
        : solver_(boundary, {10, StackSolver::fine.samples}),
          others_([this](float g) { return SlabTable(solver_.directions(), g); }) {
        for (const Layer& layer : typical) {
            for (const float g : layer.medium.g.channels) {
                tables_.try_emplace(g, solver_.directions(), g);
            }
        }
    }

    [[nodiscard]] Rgb color(const Layers& layers) const {
        return {color(layers, 0), color(layers, 1), color(layers, 2)};
    }

private:
    [[nodiscard]] float color(const Layers& layers, int channel) const {
        const auto slab = [&](int i) {
            const auto& [medium, bottom] = layers[i];
            return slab_of(medium.sigma_s[channel], medium.sigma_a[channel], medium.g[channel],
                           bottom - layers.top(i));
        };
        Cover cover = solver_.boundary();
        for (int i = 0; i + 1 < layers.size(); ++i) {
            cover = cover.over(slab(i));
        }
        return static_cast<float>(cover.color_over(slab(layers.size() - 1).reflection));
    }

    [[nodiscard]] Slab slab_of(float sigma_s, float sigma_a, float g, float thickness) const {
        if (const auto exact = tables_.find(g); exact != tables_.end()) {
            return exact->second.at(sigma_s, sigma_a, thickness);
        }
        // A medium with a slightly different g looks the same if it has the same sigma_s (1 - g).
        const Bracket cell = decltype(others_)::cell(g);
        const int rung = cell.share < 0.5F ? cell.low : cell.high;
        return others_[rung].at(sigma_s * (1 - g) / (1 - decltype(others_)::g_of(rung)), sigma_a,
                                thickness);
    }

    StackSolver solver_;
    std::map<float, SlabTable> tables_;  // For each g of the typical stack.
    ByAnisotropy<SlabTable> others_;
};

}  // namespace

std::optional<Texture> solved_color(std::shared_ptr<const Filling> filling,
                                    const std::vector<Texture>& sources, const Boundary& boundary) {
    if (std::ranges::none_of(sources, &Texture::varies)) {
        return std::nullopt;
    }
    const auto solver = std::make_shared<const TabulatedSolver>(filling->typical({}), boundary);
    return derived_texture(sources, [solver, filling = std::move(filling)](const Site& site) {
        return solver->color(filling->at(site));
    });
}

}  // namespace pellucid
