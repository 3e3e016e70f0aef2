#pragma once

#include <memory>
#include <span>

#include "core/math/placement.h"
#include "core/math/ray.h"
#include "core/parameters/catalog.h"
#include "core/sampling/warp.h"

namespace pellucid {

/// Light that arrives from one sampled direction, if nothing is in the way.
struct LightSample {
    Vec3 to_light{0, 0, 1};
    float distance = infinity;  // mm
    Rgb irradiance{};           // On a plane facing the light: radiance over density.
    float density = 0;          // Per steradian; infinite for a light of size zero.
};

/// What a ray sees of a light.
struct Emission {
    Rgb radiance{};
    float density = 0;          // With which `sample` picks the ray's direction, per steradian.
    float distance = infinity;  // mm
};

/// A light as a whole, seen from a point.
struct Outline {
    Cone cone{};           // Holds most of its light.
    float irradiance = 0;  // Roughly, on a plane facing it.
};

/// Lights add to what lies behind them, and cast no shadows.
class Light {
public:
    virtual ~Light() = default;

    [[nodiscard]] virtual LightSample sample(Vec3 from, Vec2 u) const = 0;
    /// A light at infinity is seen only by a ray of infinite reach.
    [[nodiscard]] virtual Emission emission(const Ray& ray) const = 0;
    /// The same for several rays, which may take less time. An even light may leave out densities.
    virtual void emissions(std::span<const Ray> rays, std::span<Emission> seen) const {
        std::ranges::transform(rays, seen.begin(),
                               [this](const Ray& ray) { return emission(ray); });
    }
    /// A light has an outline from everywhere, or it is too diffuse to aim at and has none.
    [[nodiscard]] virtual std::optional<Outline> outline(Vec3 /*from*/) const {
        return std::nullopt;
    }
    /// Its centre, unless it is at infinity.
    [[nodiscard]] virtual std::optional<Vec3> position() const { return std::nullopt; }
    /// If it is an environment or a part of one: its mean radiance over the sphere.
    [[nodiscard]] virtual std::optional<Rgb> ambient() const { return std::nullopt; }
    /// Whether it surely lies behind every plane that has this normal.
    [[nodiscard]] virtual bool is_behind(Vec3 /*normal*/) const { return false; }
    /// Whether it varies so little with direction that a surface's own sampling finds it best.
    [[nodiscard]] virtual bool is_even() const { return false; }
};

using LightPointer = std::shared_ptr<const Light>;
/// One light of a scene may be made of several, which are sampled apart.
using Lights = std::vector<LightPointer>;
using LightCatalog = Catalog<Lights, const Placement&>;

const LightCatalog& light_catalog();

}  // namespace pellucid
