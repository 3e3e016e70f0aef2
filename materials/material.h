#pragma once

#include <variant>

#include "core/parameters/catalog.h"
#include "materials/media/medium.h"
#include "materials/optics/boundary.h"
#include "materials/profiles/profile.h"
#include "materials/surface_maps.h"

namespace pellucid {

class FakeCoat;
class FakeShader;
struct Frost;
class Geometry;
class SurfaceShader;

/// Light comes straight back out, diffusely, times the material's albedo.
struct Opaque {};

/// The shape is a body, full of a medium that may be clear.
struct Volume {
    std::shared_ptr<const Filling> filling;
};

/// A BSSRDF: light comes out elsewhere on the shape, by a profile times the material's albedo.
struct Diffusion {
    Profile profile;
    /// Scales the exit lobe Ft / pi, which otherwise loses what the face reflects.
    float exit_gain = 1;
    std::optional<Medium> single_scattering{};
    /// Widens the profile, by where the light comes out.
    Texture stretch{1.0F};
};

/// A shader stands in for all that happens beneath the boundary.
struct Faked {
    std::shared_ptr<const FakeShader> shader;
    float shadow_bias = 0;   // mm
    float shadow_width = 0;  // mm, of the filter.
    std::shared_ptr<const FakeCoat> coat{};

    /// For a shader whose light is filtered on the screen.
    struct ScreenPass {
        float albedo_before = 0;  // The power of the albedo that is applied before the filter.
        Texture mask;             // Scales the filter's width.
    };
    std::optional<ScreenPass> screen_pass{};
};

/// A RenderMan shader gives the surface's colour outright: there is no coat and no bounce.
struct Shaded {
    std::shared_ptr<const SurfaceShader> shader;
};

/// A material is data: a boundary, and what becomes of the light that gets through it.
struct Material {
    Boundary boundary;  // The mean, where `maps` vary it.
    SurfaceMaps maps;
    /// The share of entering light that a thick slab gives back. A volume only reports it.
    Texture albedo;
    std::variant<Opaque, Volume, Diffusion, Faked, Shaded> interior;
    /// The share of light that the surface stops; the rest goes straight on. Not for a volume.
    std::optional<Texture> opacity{};
    /// What lies between the boundary and the air, if anything.
    std::shared_ptr<const Frost> frost{};

    [[nodiscard]] Boundary boundary_at(const Site& site) const {
        return {has_varying_ior() ? maps.ior->scalar_at(site) : boundary.ior,
                maps.roughness.varies() ? maps.roughness.scalar_at(site) : boundary.roughness,
                boundary.kind, boundary.is_single_bounce};
    }
    [[nodiscard]] bool has_varying_ior() const { return maps.ior && maps.ior->varies(); }
    /// Whether it is a volume or opaque, and what a path does at its face is the same everywhere.
    [[nodiscard]] bool is_untextured() const {
        return (volume() != nullptr ||
                (std::holds_alternative<Opaque>(interior) && !albedo.varies())) &&
               !maps.normal_map && !maps.bump && !maps.roughness.varies() && !has_varying_ior() &&
               !frost;
    }
    [[nodiscard]] const Volume* volume() const { return std::get_if<Volume>(&interior); }
};

/// What a material may ask of the renderer while it is being built.
class Workshop {
public:
    virtual ~Workshop() = default;

    /// The profile of a half-space under a beam along its normal, measured by the random walk, per
    /// unit of power that has entered.
    [[nodiscard]] virtual Profile measure(const Layers& layers, const Boundary& boundary) const = 0;
    [[nodiscard]] virtual const Geometry& geometry() const = 0;
    /// The shapes that will wear the material.
    [[nodiscard]] virtual std::vector<std::uint32_t> shapes() const = 0;
    /// A typical radius of curvature of those shapes, in mm.
    [[nodiscard]] virtual float radius_of_curvature() const = 0;
    /// The mean length in mm of a straight path through those shapes. Infinite if there are none.
    [[nodiscard]] virtual float mean_chord() const = 0;
    /// Sites all over those shapes, to average textures by.
    [[nodiscard]] virtual Survey survey() const = 0;
    /// Tells the user of a doubt about the material, and carries on.
    virtual void warn(const std::string& doubt) const = 0;
};

using MaterialCatalog = Catalog<Material, const Workshop&>;

MaterialCatalog& material_catalog();

/// One of these at the foot of its file is all that it takes to add a material.
template <class Settings>
struct MaterialRegistration {
    MaterialRegistration() { material_catalog().add<Settings>(); }
};

}  // namespace pellucid
