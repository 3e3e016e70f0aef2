#pragma once

#include "integrators/world.h"

namespace pellucid {

/// Shadows at one point of a fake, as an engine's shadow map with a bias and a filter gives them.
/// Rays stand in for the map, so any light will do and there is no resolution to run out of.
class FakeShadows {
public:
    /// `side` is the viewer's.
    FakeShadows(const World& world, const Hit& hit, const SurfacePoint& point, const Side& side);

    /// By one tap of the filter.
    [[nodiscard]] float sampled(const LightSample& light, Sampler& sampler) const;
    [[nodiscard]] float filtered(const LightSample& light, Sampler& sampler) const;
    /// With no limit on how much of its own body the light shines through.
    [[nodiscard]] float behind(const LightSample& light, Sampler& sampler) const;
    [[nodiscard]] float along(const Ray& ray) const;

private:
    /// Where a light's ray gets clear of the body.
    struct Clear {
        Ray ray;
        Vec3 face_normal;  // On the light's side.
        float share = 1;   // Of the light that the bias lets through.
    };

    [[nodiscard]] float facet_size() const;
    [[nodiscard]] std::optional<Clear> get_clear(const LightSample& light) const;
    [[nodiscard]] std::optional<Clear> pass_through(const Ray& ray, Vec3 face_normal,
                                                    float allowance, float gaps) const;
    [[nodiscard]] float tap(const Clear& clear, Vec3 on_disc) const;
    [[nodiscard]] float any_tap(const Clear& clear, Sampler& sampler) const;

    const World& world_;
    const Faked& fake_;
    const Hit& hit_;
    const SurfacePoint& point_;
    Side side_;
};

}  // namespace pellucid
