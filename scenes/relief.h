#pragma once

#include "core/geometry/shape.h"
#include "integrators/view.h"
#include "scenes/shapes.h"

namespace pellucid {

/// A shape with its own displacement and its material's, checked against the budget but not yet
/// diced.
class Relief {
public:
    /// `node` and `material` are the JSON of the shape and of what it wears.
    Relief(ShapeDraft draft, const Node& node, const Node& material, const View& view,
           const Placement& placement);

    [[nodiscard]] Shape build() &&;

private:
    [[nodiscard]] bool is_diced() const;
    /// The first is the shape's own if it has one, and says how to dice.
    [[nodiscard]] const Displacement& settings() const { return displacements_.front(); }
    /// `size` stands in for the `edge` or the `edge_pixels`.
    [[nodiscard]] std::function<double(Vec3d)> edge_length(double size) const;
    [[nodiscard]] double asked_size() const;
    void check_budget() const;
    /// Returns where the positions lay in object space, if they have moved.
    std::vector<Vec3> apply(Host& host);

    ShapeDraft draft_;
    Node node_;
    View view_;
    Placement placement_;
    std::vector<Displacement> displacements_;
};

}  // namespace pellucid
