#pragma once

#include "integrators/walk/walk.h"
#include "integrators/world.h"

namespace pellucid {

/// Tells walks roughly where the light is, with no thought for shadows.
class LightGuess {
public:
    explicit LightGuess(std::span<const LightPointer> lights);

    [[nodiscard]] Guidance guidance(Vec3 point, Vec3 outward, float thickness) const;
    /// `outward` is the normal of a face near the point, if one is known.
    [[nodiscard]] LightBeams beams(Vec3 point, const std::optional<Vec3>& outward, float ior) const;
    /// Whether a ray heads for a light that has an outline, or just past one.
    [[nodiscard]] bool is_near_outline(Vec3 point, Vec3 direction) const;

private:
    template <class Visit>
    void for_outlines(Vec3 point, Visit visit) const;

    float ambient_ = 0;  // The irradiance from all that has no outline.
    std::vector<Outline> distant_;
    std::vector<const Light*> near_;
};

}  // namespace pellucid
