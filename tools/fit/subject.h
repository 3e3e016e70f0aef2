#pragma once

#include "tools/compare/reference.h"
#include "tools/fit/fit.h"
#include "tools/fit/least_squares.h"

namespace pellucid {

/// One scene of a fit: its reference, and the model that is to stand in for it.
class Subject {
public:
    /// `source` is what `request` reads, or a variant of that.
    Subject(std::string label, const SceneRequest& request, const Node& source,
            const FitRequest& fitting, const Audience& audience);

    [[nodiscard]] const std::string& label() const { return label_; }
    [[nodiscard]] const std::string& material() const { return material_; }
    [[nodiscard]] const Scene& truth() const { return truth_; }
    /// The scene with the model in place, before the fit.
    [[nodiscard]] const Scene& start() const { return start_; }
    /// A copy of that model's JSON, without its defaults.
    [[nodiscard]] Node model() const { return model_.clone(); }

    /// The rest need this first. Returns whether any light reaches the material.
    bool render_truth(const RenderCache& cache, const Audience& audience);
    /// The reference's mean over the scored pixels.
    [[nodiscard]] float level() const { return mean(mean_over(goal_.mean, region_)); }
    [[nodiscard]] Scene with_model(const Node& model) const {
        return start_.with_material(material_, model.dump());
    }
    /// From a quick picture, whose random numbers are always the same, of `built` under this
    /// scene's lights. The sum of squares, less the noise, is `weight` times the square of the
    /// error, plus a constant.
    void add_misfit(const Scene& built, float weight, Misfit& misfit) const;
    /// From a finer picture, with other random numbers.
    [[nodiscard]] double error_of(const Node& model, const Audience& audience) const;

private:
    [[nodiscard]] Scene staged(Scene built, std::uint64_t stream, double paths) const;

    std::string label_;
    std::string material_;
    double paths_;
    Node model_;
    Scene truth_;
    Scene start_;
    Region region_;
    Estimate goal_;
};

}  // namespace pellucid
