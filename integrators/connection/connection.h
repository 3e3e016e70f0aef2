#pragma once

#include "integrators/connection/aim.h"
#include "integrators/direct_light.h"

namespace pellucid {

/// An estimate of the light that reaches an inner point by refraction alone.
struct Connection {
    Vec3 direction{0, 0, 1};  // From the point, towards where the light comes from.
    Rgb irradiance{};         // On a plane facing that way, without the eta^2 of refraction.
};

/// Finds a small light from behind refracting faces, where a shadow ray cannot.
///
/// A few rays home in on the directions that refract into the light. A direction is then drawn
/// about those, from a known density that covers the whole sphere, and followed for real. So a
/// poor guess, or a way that was missed, costs noise but never bias.
class Connector {
public:
    explicit Connector(const World& world);

    /// Whether any light may be small enough to connect to.
    [[nodiscard]] bool has_lights() const { return !lights_.empty(); }
    [[nodiscard]] Connection connect(const InnerPoint& from, Sampler& sampler) const;
    /// Along a ray that starts in one of a body's layers, and stays in the body.
    [[nodiscard]] Rgb transmittance(Ray ray, std::uint32_t body, const Layers& layers,
                                    int layer) const;

private:
    struct Target;

    [[nodiscard]] std::optional<Target> pick_light(const InnerPoint& from, float u,
                                                   float fate) const;
    [[nodiscard]] Rgb follow(const InnerPoint& from, Vec3 direction, const Target& target,
                             Sampler& sampler) const;
    [[nodiscard]] Rgb gather(const Crossing& way_out, Vec3 to_viewer, const Target& target,
                             Sampler& sampler) const;

    const World& world_;
    std::vector<LightPointer> lights_;
    std::vector<float> halos_;  // For each, the solid angle that it fills over its outline's.
};

}  // namespace pellucid
