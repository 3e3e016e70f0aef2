#pragma once

#include "integrators/direct_light.h"

namespace pellucid {

/// A point inside a body that scatters light.
struct InnerPoint {
    Vec3 position;
    const Enclosure& enclosure;
    const Layers& layers;
    int layer = 0;
    std::optional<Vec3> up;  // A guess at the normal of the nearest way out.
};

/// An estimate of the light that reaches an inner point by refraction alone.
struct Connection {
    Vec3 direction{0, 0, 1};  // From the point, towards where the light comes from.
    Rgb irradiance{};         // On a plane facing that way, without the eta^2 of refraction.
};

/// Finds a small light from behind refracting faces, where a shadow ray cannot.
///
/// A few rays home in on the direction that refracts into the light. A direction is then drawn
/// about that one, from a known density that covers the whole sphere, and followed for real. So a
/// poor guess, or a second way to the light, costs noise but never bias.
class Connector {
public:
    explicit Connector(const World& world);

    /// Whether any light may be small enough to connect to.
    [[nodiscard]] bool has_lights() const { return !lights_.empty(); }
    [[nodiscard]] Connection connect(const InnerPoint& from, Sampler& sampler) const;

private:
    struct Aim;
    struct Target;

    [[nodiscard]] std::optional<Target> pick_light(const InnerPoint& from, float u,
                                                   float fate) const;
    [[nodiscard]] Aim aim(const InnerPoint& from, const Cone& light) const;
    [[nodiscard]] Rgb follow(const InnerPoint& from, Vec3 direction, const Target& target,
                             Sampler& sampler) const;
    [[nodiscard]] Rgb gather(const Crossing& way_out, Vec3 to_viewer, const Target& target,
                             Sampler& sampler) const;
    [[nodiscard]] Rgb transmittance(Ray ray, std::uint32_t body, const Layers& layers,
                                    int layer) const;

    const World& world_;
    std::vector<LightPointer> lights_;
};

}  // namespace pellucid
