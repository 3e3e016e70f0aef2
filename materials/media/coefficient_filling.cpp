#include "materials/media/coefficient_filling.h"

#include "materials/media/solved_color.h"

namespace pellucid {
namespace {

class CoefficientFilling final : public Filling,
                                 public std::enable_shared_from_this<CoefficientFilling> {
public:
    CoefficientFilling(Coefficients given, const Boundary& boundary)
        : given_(std::move(given)), boundary_(boundary) {}

    [[nodiscard]] Layers at(const Site& site) const override {
        return Layers({given_.sigma_s.at(site), given_.sigma_a.at(site), given_.g.at(site)});
    }
    [[nodiscard]] Layers typical(Survey survey) const override {
        return Layers({given_.sigma_s.average(survey), given_.sigma_a.average(survey),
                       given_.g.average(survey)});
    }
    [[nodiscard]] std::optional<Texture> color() const override {
        return solved_color(shared_from_this(), given_.textures(), boundary_);
    }

private:
    Coefficients given_;
    Boundary boundary_;
};

}  // namespace

std::shared_ptr<const Filling> coefficient_filling(const Coefficients& given,
                                                   const Boundary& boundary) {
    auto filling = std::make_shared<const CoefficientFilling>(given, boundary);
    if (std::ranges::any_of(given.textures(), &Texture::varies)) {
        return filling;
    }
    return std::make_shared<UniformFilling>(filling->typical({}));
}

}  // namespace pellucid
