#include "materials/media/layered_filling.h"

#include <map>

#include "materials/media/derived_texture.h"
#include "materials/slab/slab_table.h"
#include "materials/slab/stack_solver.h"

namespace pellucid {
namespace {

/// The colour of any stack that has the same g as a typical one, in microseconds.
class TabulatedSolver {
public:
    TabulatedSolver(const Layers& typical, const Boundary& boundary)
        : solver_(boundary, {10, StackSolver::fine.samples}) {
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
            return tables_.at(medium.g[channel])
                .at(medium.sigma_s[channel], medium.sigma_a[channel], bottom - layers.top(i));
        };
        Cover cover = solver_.boundary();
        for (int i = 0; i + 1 < layers.size(); ++i) {
            cover = cover.over(slab(i));
        }
        return static_cast<float>(cover.color_over(slab(layers.size() - 1).reflection));
    }

    StackSolver solver_;
    std::map<float, SlabTable> tables_;  // By g.
};

class LayeredFilling final : public Filling, public std::enable_shared_from_this<LayeredFilling> {
public:
    LayeredFilling(std::vector<Stratum> strata, const Boundary& boundary)
        : strata_(std::move(strata)), boundary_(boundary) {}

    [[nodiscard]] Layers at(const Site& site) const override {
        return stacked([&](const Filling& filling) { return filling.at(site); });
    }
    [[nodiscard]] Layers typical(Survey survey) const override {
        return stacked([&](const Filling& filling) { return filling.typical(survey); });
    }
    [[nodiscard]] std::optional<Texture> color() const override {
        std::vector<Texture> sources;
        for (const Stratum& stratum : strata_) {
            std::ranges::copy_if(stratum.textures, std::back_inserter(sources), &Texture::varies);
        }
        if (sources.empty()) {
            return std::nullopt;
        }
        const auto solver = std::make_shared<const TabulatedSolver>(typical({}), boundary_);
        return derived_texture(sources, [solver, self = shared_from_this()](const Site& site) {
            return solver->color(self->at(site));
        });
    }

private:
    template <class Pick>
    [[nodiscard]] Layers stacked(Pick pick) const {
        Layers all;
        for (const Stratum& stratum : strata_) {
            const Layers own = pick(*stratum.filling);
            for (int i = 0; i < own.size() && own.top(i) < stratum.thickness; ++i) {
                all.add(own[i].medium, std::min(own[i].bottom, stratum.thickness) - own.top(i));
            }
        }
        return all;
    }

    std::vector<Stratum> strata_;
    Boundary boundary_;
};

}  // namespace

std::shared_ptr<const Filling> layered_filling(std::vector<Stratum> strata,
                                               const Boundary& boundary) {
    return std::make_shared<LayeredFilling>(std::move(strata), boundary);
}

}  // namespace pellucid
