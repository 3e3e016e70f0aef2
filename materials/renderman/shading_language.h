#pragma once

#include <span>

#include "core/geometry/shape.h"
#include "core/texture.h"

// What the RenderMan Shading Language gives a surface shader, and what it takes back.

namespace pellucid {

/// A light as a shader sees it.
struct Lamp {
    Vec3 to_light;
    Rgb color;  // Cl: the irradiance of a plane that faces it, over pi. It is shadowed.
};

/// The scene, from the point that is being shaded. The integrators supply it.
class Surroundings {
public:
    virtual ~Surroundings() = default;

    /// The mean radiance of the environment, whatever is in the way.
    [[nodiscard]] virtual Rgb ambient() const = 0;
    /// The radiance of the lights in one direction, whatever is in the way.
    [[nodiscard]] virtual Rgb lights_towards(Vec3 direction) const = 0;
    /// A fresh sample of each light but the environment, which lasts until the next call. Shadows
    /// are those of the true surface, wherever `position` is.
    virtual std::span<const Lamp> lamps(Vec3 position) = 0;
};

/// The language's global variables. A shader may copy and change them.
struct Globals {
    Vec3 position;   // P, in mm.
    Vec3 normal;     // N, outward and of unit length.
    Vec3 to_viewer;  // -I, of unit length.
    bool from_outside = true;
    Site site;
    const Shape& shape;
    std::uint32_t triangle = 0;

    /// `faceforward(N, I)`, which goes by the face and not by the shading normal.
    [[nodiscard]] Vec3 forward() const { return from_outside ? normal : -normal; }
    /// After `P += height * N` and `N = calculatenormal(P)`. The height is in object units.
    [[nodiscard]] Globals displaced(const Texture& height) const;
};

/// The three built-in lighting functions.
struct Lighting {
    Rgb ambient{};
    Rgb diffuse{};   // The sum of Cl N.L, with no 1 / pi.
    Rgb specular{};  // The sum of Cl (N.H)^(8 / roughness), which is close to PRMan's lobe.
};

Lighting light(const Globals& at, float roughness, Surroundings& scene);

/// A shader's result, before it is multiplied by its opacity.
struct ShaderOutput {
    /// `trace`: what a ray finds is added, times its weight.
    struct Traced {
        Vec3 direction{};
        Rgb weight{};
    };
    Rgb color;  // Ci
    Traced reflected{};
    Traced refracted{};
};

class SurfaceShader {
public:
    virtual ~SurfaceShader() = default;
    [[nodiscard]] virtual ShaderOutput shade(const Globals& at, Surroundings& scene) const = 0;
};

}  // namespace pellucid
