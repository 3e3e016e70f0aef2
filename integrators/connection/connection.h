#pragma once

#include "integrators/connection/aim.h"
#include "integrators/direct_light.h"

namespace pellucid {

/// Finds a small light from behind refracting faces, where a shadow ray cannot.
///
/// A few rays home in on the directions that refract into the light. A direction is then drawn
/// about those, from a known density that covers the whole sphere, and followed for real. So a
/// poor guess, or a way that was missed, costs noise but never bias.
class Connector {
public:
    Connector(const World& world, ShadowQueue& shadows);

    /// Whether any light may be small enough to connect to.
    [[nodiscard]] bool has_lights() const { return !lamps_.empty(); }
    /// Estimates the light that reaches an inner point by refraction alone. Returns the direction
    /// that it comes from, and leaves open in the queue its irradiance on a plane that faces that
    /// way, without the eta^2 of refraction.
    [[nodiscard]] Vec3 connect(const InnerPoint& from, Sampler& sampler) const;

private:
    struct Lamp {
        LightPointer light;
        std::optional<Outline> fixed_outline;  // Unless it is near.
        float halo = 1;                        // The solid angle that it fills, over its outline's.

        [[nodiscard]] Outline outline(Vec3 from) const {
            return fixed_outline ? *fixed_outline : *light->outline(from);
        }
    };
    struct Target;

    [[nodiscard]] std::optional<Target> pick_light(const InnerPoint& from, float u,
                                                   float fate) const;
    [[nodiscard]] Vec3 connect_straight(const InnerPoint& from, const Target& target, Vec2 u) const;
    void follow(const InnerPoint& from, Vec3 direction, const Target& target,
                Sampler& sampler) const;
    void gather(const Crossing& way_out, Vec3 to_viewer, const Target& target,
                Sampler& sampler) const;

    const World& world_;
    ShadowQueue& shadows_;
    std::vector<Lamp> lamps_;
    mutable std::vector<float> promises_;  // Room for one for each.
};

}  // namespace pellucid
