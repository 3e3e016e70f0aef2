#pragma once

#include "core/camera.h"
#include "core/geometry/shape.h"
#include "core/lights/light.h"
#include "core/sampling/sampler.h"

// What a fake sees of the scene. The integrators supply it.

namespace pellucid {

/// Normals are on the viewer's side.
struct ShadingPoint {
    Vec3 position;       // mm, just clear of the surface.
    Vec3 normal;         // With the material's maps.
    Vec3 smooth_normal;  // The mesh's own.
    Vec3 to_viewer;
    Site site;
    Rgb albedo;
    const Shape& shape;
    Hit hit;
};

/// A mesh's own normals, interpolated and not yet of unit length. It is zero where shading is flat.
inline Vec3 blended_normal(const Shape& shape, const Hit& hit) {
    const Corners n = shape.corner_normals(hit.triangle);
    const auto [u, v] = hit.barycentric;
    return n[0] * (1 - u - v) + n[1] * u + n[2] * v;
}

/// A small light is under 3 degrees across from all of a shape, and is one that an engine would
/// give a shadow map.
enum class LightSet { all, small, wide };

class ShadingContext;
using Shading = std::function<Rgb(const ShadingPoint&, ShadingContext&)>;

/// What a fake may ask of the scene at the point that it is shading.
class ShadingContext {
public:
    virtual ~ShadingContext() = default;

    /// A fresh sample of each light, without cosine or shadow, that lasts until the next call.
    virtual std::span<const LightSample> lights_in(LightSet set, Vec3 position) = 0;
    std::span<const LightSample> lights(Vec3 position) {
        return lights_in(LightSet::all, position);
    }

    /// How much of the light reaches the point. As with a shadow map's bias, the body does not
    /// shadow itself from a light just below the horizon; all other shadows are real. This is one
    /// tap of the shadow filter, if there is one, and so is right only on average.
    virtual float shadow(const LightSample& light) = 0;
    /// The same with all of the filter's taps, for a use that is not linear.
    virtual float filtered_shadow(const LightSample& light) = 0;
    /// The same for a light behind the point, however much of its body lies between them.
    virtual float shadow_behind(const LightSample& light) = 0;
    /// The light's true shadow at some other position, with no bias and no filter.
    virtual float shadow_at(Vec3 position, const LightSample& light) = 0;
    /// What a shadow map holds: the surface that the light meets first on its way to a position,
    /// and how far that is from the position. It does not know how much of the way is air.
    virtual std::optional<Hit> first_lit(Vec3 position, const LightSample& light) = 0;

    /// Runs `shading` at another place that wears the same material.
    virtual Rgb elsewhere(const Hit& place, const Shading& shading) = 0;
    virtual Sampler& sampler() = 0;
};

/// What a fake may do once a picture's lights and camera are known, from any number of threads.
class Bakery {
public:
    virtual ~Bakery() = default;

    [[nodiscard]] virtual const Camera& camera() const = 0;
    [[nodiscard]] virtual bool has(LightSet set, std::uint32_t shape) const = 0;
    virtual Rgb shade(const Hit& place, Sampler& sampler, const Shading& shading) const = 0;
};

/// Successive points of a spiral that are this share of a turn apart cover a disc evenly.
constexpr float golden_turn = 2 - std::numbers::phi_v<float>;

/// For splitting an albedo between the two sides of a blur.
inline Rgb power(Rgb color, float exponent) {
    return exponent == 0.5F
               ? sqrt(color)
               : per_channel([exponent](float x) { return std::pow(x, exponent); }, color);
}

/// The light on a diffuse surface from some of the lights, over pi.
Rgb lambert(const ShadingPoint& point, ShadingContext& context, LightSet set = LightSet::all);

}  // namespace pellucid
