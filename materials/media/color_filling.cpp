#include "materials/media/color_filling.h"

#include "materials/media/albedo_curve.h"
#include "materials/media/by_anisotropy.h"
#include "materials/media/derived_texture.h"

namespace pellucid {
namespace {

class ColorFilling final : public Filling, public std::enable_shared_from_this<ColorFilling> {
public:
    ColorFilling(ColorAndRadius given, const StackSolver& solver)
        : given_(std::move(given)),
          entered_(solver.entered()),
          ladder_([solver](float g) { return AlbedoCurve(solver, g); }) {
        const Rgb g = given_.g.at({});
        for (int channel = 0; channel < 3 && !given_.g.varies(); ++channel) {
            const bool is_same = channel > 0 && g[channel] == g[channel - 1];
            curves_.push_back(is_same ? curves_.back() : AlbedoCurve(solver, g[channel]));
        }
    }

    [[nodiscard]] Layers at(const Site& site) const override {
        return layers(given_.color.at(site), given_.radius.at(site), given_.g.at(site));
    }
    [[nodiscard]] Layers typical(Survey survey) const override {
        return layers(given_.color.average(survey), given_.radius.average(survey),
                      given_.g.average(survey));
    }
    [[nodiscard]] std::optional<Texture> color() const override {
        if (given_.inversion == ColorAndRadius::Inversion::exact) {
            return given_.color.scaled(Rgb{1.0F}, entered_);
        }
        return derived_texture(
            {given_.color, given_.g}, [self = shared_from_this()](const Site& site) {
                const Rgb g = self->given_.g.at(site);
                return self->entered_ *
                       self->on_curves(&AlbedoCurve::albedo,
                                       self->similarity(self->given_.color.at(site), g), g);
            });
    }

private:
    /// Looks each channel up on the curve for its g.
    [[nodiscard]] Rgb on_curves(float (AlbedoCurve::*look_up)(float) const, Rgb values,
                                Rgb g) const {
        for (int channel = 0; channel < 3; ++channel) {
            const auto on = [&](const AlbedoCurve& curve) {
                return (curve.*look_up)(values[channel]);
            };
            if (given_.g.varies()) {
                const Bracket cell = decltype(ladder_)::cell(g[channel]);
                values[channel] = mix(on(ladder_[cell.low]), on(ladder_[cell.high]), cell.share);
            } else {
                values[channel] = on(curves_[channel]);
            }
        }
        return values;
    }

    [[nodiscard]] Rgb similarity(Rgb color, Rgb g) const {
        return given_.inversion == ColorAndRadius::Inversion::van_de_hulst
                   ? per_channel(van_de_hulst_similarity, color)
                   : on_curves(&AlbedoCurve::similarity, min(color / Rgb{entered_}, 1), g);
    }

    [[nodiscard]] Layers layers(Rgb color, Rgb radius, Rgb g) const {
        const Rgb absorbed = min(per_channel(absorbed_share, similarity(color, g), g), 1);
        return Layers({(Rgb{1.0F} - absorbed) / radius, absorbed / radius, g});
    }

    ColorAndRadius given_;
    float entered_;
    std::vector<AlbedoCurve> curves_;  // By channel, if g is constant.
    ByAnisotropy<AlbedoCurve> ladder_;
};

}  // namespace

std::shared_ptr<const Filling> color_filling(const ColorAndRadius& given,
                                             const Boundary& boundary) {
    return std::make_shared<ColorFilling>(given, StackSolver(boundary));
}

}  // namespace pellucid
