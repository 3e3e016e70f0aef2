#include "materials/media/color_filling.h"

#include "materials/media/albedo_curve.h"
#include "materials/media/derived_texture.h"

namespace pellucid {
namespace {

class ColorFilling final : public Filling, public std::enable_shared_from_this<ColorFilling> {
public:
    ColorFilling(ColorAndRadius given, const StackSolver& solver)
        : given_(std::move(given)), entered_(solver.entered()) {
        for (int channel = 0; channel < 3; ++channel) {
            const bool is_same = channel > 0 && given_.g[channel] == given_.g[channel - 1];
            curves_.push_back(is_same ? curves_.back() : AlbedoCurve(solver, given_.g[channel]));
        }
    }

    [[nodiscard]] Layers at(const Site& site) const override {
        return layers(given_.color.at(site), given_.radius.at(site));
    }
    [[nodiscard]] Layers typical(Survey survey) const override {
        return layers(given_.color.average(survey), given_.radius.average(survey));
    }
    [[nodiscard]] std::optional<Texture> color() const override {
        if (given_.inversion == ColorAndRadius::Inversion::exact) {
            return given_.color.scaled(Rgb{1.0F}, entered_);
        }
        return derived_texture({given_.color}, [self = shared_from_this()](const Site& site) {
            Rgb seen = self->similarity(self->given_.color.at(site));
            for (int channel = 0; channel < 3; ++channel) {
                seen[channel] = self->entered_ * self->curves_[channel].albedo(seen[channel]);
            }
            return seen;
        });
    }

private:
    [[nodiscard]] Rgb similarity(Rgb color) const {
        if (given_.inversion == ColorAndRadius::Inversion::van_de_hulst) {
            return per_channel(van_de_hulst_similarity, color);
        }
        const Rgb albedo = min(color / Rgb{entered_}, 1);
        return {curves_[0].similarity(albedo[0]), curves_[1].similarity(albedo[1]),
                curves_[2].similarity(albedo[2])};
    }

    [[nodiscard]] Layers layers(Rgb color, Rgb radius) const {
        const Rgb absorbed = min(per_channel(absorbed_share, similarity(color), given_.g), 1);
        return Layers({(Rgb{1.0F} - absorbed) / radius, absorbed / radius, given_.g});
    }

    ColorAndRadius given_;
    float entered_;
    std::vector<AlbedoCurve> curves_;  // By channel.
};

}  // namespace

std::shared_ptr<const Filling> color_filling(const ColorAndRadius& given,
                                             const Boundary& boundary) {
    return std::make_shared<ColorFilling>(given, StackSolver(boundary));
}

}  // namespace pellucid
