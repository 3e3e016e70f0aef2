#include "materials/media/layered_filling.h"

#include "materials/media/solved_color.h"

namespace pellucid {
namespace {

class LayeredFilling final : public Filling, public std::enable_shared_from_this<LayeredFilling> {
public:
    LayeredFilling(std::vector<LayerSource> strata, const Boundary& boundary)
        : strata_(std::move(strata)), boundary_(boundary) {}

    [[nodiscard]] Layers at(const Site& site) const override {
        return stacked([&](const LayerSource& stratum) {
            return std::pair(stratum.filling->at(site), stratum.thickness.scalar_at(site));
        });
    }
    [[nodiscard]] Layers typical(Survey survey) const override {
        return stacked([&](const LayerSource& stratum) {
            return std::pair(stratum.filling->typical(survey),
                             stratum.thickness.scalar_average(survey));
        });
    }
    [[nodiscard]] std::optional<Texture> color() const override {
        std::vector<Texture> sources;
        for (const LayerSource& stratum : strata_) {
            std::ranges::copy(stratum.textures, std::back_inserter(sources));
            sources.push_back(stratum.thickness);
        }
        return solved_color(shared_from_this(), sources, boundary_);
    }

private:
    /// `pick` gives a stratum's layers and its thickness.
    template <class Pick>
    [[nodiscard]] Layers stacked(Pick pick) const {
        Layers all;
        for (const LayerSource& stratum : strata_) {
            const auto [own, thickness] = pick(stratum);
            for (int i = 0; i < own.size() && own.top(i) < thickness; ++i) {
                all.add(own[i].medium, std::min(own[i].bottom, thickness) - own.top(i));
            }
        }
        return all;
    }

    std::vector<LayerSource> strata_;
    Boundary boundary_;
};

}  // namespace

std::shared_ptr<const Filling> layered_filling(std::vector<LayerSource> strata,
                                               const Boundary& boundary) {
    return std::make_shared<LayeredFilling>(std::move(strata), boundary);
}

}  // namespace pellucid
