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

    /// The rest need this first.
    void render_truth(const RenderCache& cache, const Audience& audience);
    /// From a quick picture whose random numbers are always the same. The sum of squares, less the
    /// noise, is the square of the error plus a constant.
    void add_misfit(const Node& model, Misfit& misfit) const;
    /// From a finer picture, with other random numbers.
    [[nodiscard]] double error_of(const Node& model, const Audience& audience) const;

private:
    [[nodiscard]] Scene scene_with(const Node& model, std::uint64_t stream, double paths) const;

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
