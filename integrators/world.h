#pragma once

#include "core/geometry/distance_field.h"
#include "core/lights/light.h"
#include "integrators/enclosure.h"
#include "materials/material.h"

namespace pellucid {

/// The shapes and all that is built from them alone, which any materials can share.
struct Stage {
    Geometry geometry;
    DistanceField field;

    explicit Stage(std::vector<Shape> shapes) : geometry(std::move(shapes)), field(geometry) {}
};

/// A body's face, as a ray that has hit it finds it.
struct Crossing {
    SurfacePoint point;
    Side side;             // The ray's own.
    Enclosure beyond;      // What the ray is in if it gets through.
    float eta = 1;         // The index there over the index here.
    Boundary boundary;     // Of no effect if the face parts nothing.
    bool is_entry = true;  // Into the body that the boundary belongs to.
};

/// All that light can meet.
struct World {
    std::shared_ptr<const Stage> stage;
    std::vector<Material> materials;   // Shapes know them by index.
    std::vector<LightPointer> lights;  // All are in air.

    [[nodiscard]] const Geometry& geometry() const { return stage->geometry; }
    [[nodiscard]] const Material& material_of(std::uint32_t shape) const {
        return materials[geometry().shape(shape).material];
    }
    [[nodiscard]] SurfacePoint surface(const Hit& hit) const {
        return material_of(hit.shape).maps.surface(geometry().shape(hit.shape), hit);
    }
    /// The same, but with no site if the face and the albedo do not depend on one.
    [[nodiscard]] SurfacePoint surface_for_transport(const Hit& hit) const {
        const Shape& shape = geometry().shape(hit.shape);
        return materials[shape.material].is_untextured() && !shape.is_displaced()
                   ? shape.surface(hit, false)
                   : surface(hit);
    }

    [[nodiscard]] float index_in(const Enclosure& enclosure) const {
        return enclosure.is_air() ? 1 : index_from(enclosure.innermost());
    }
    /// Where a body's index varies, a path keeps the one that it found as it entered.
    [[nodiscard]] float index_from(const Enclosure::Entry& entry) const;
    /// For an enclosure that is not air.
    [[nodiscard]] Layers layers_in(const Enclosure& enclosure) const;
    [[nodiscard]] int layer_at(Vec3 point, std::uint32_t body, const Layers& layers) const;
    [[nodiscard]] Enclosure enclosure_at(Vec3 point) const;

    /// The first surface that a ray in the given bodies can see.
    [[nodiscard]] std::optional<Hit> first_hit(const Ray& ray, const Enclosure& enclosure,
                                               float start = 0) const {
        return first_hit_from(geometry().bvh().intersect(ray, start), ray, enclosure);
    }
    /// The same, given the BVH's nearest hit.
    [[nodiscard]] std::optional<Hit> first_hit_from(const std::optional<Hit>& nearest,
                                                    const Ray& ray,
                                                    const Enclosure& enclosure) const;
    /// The share of light that gets along a ray in air: none, but for surfaces that are not opaque.
    [[nodiscard]] Rgb transmittance(const Ray& ray) const {
        return geometry().bvh().occluded(ray)
                   ? (has_blockers_that_let_light_by() ? transmittance_of_blockers(ray) : Rgb{})
                   : Rgb{1.0F};
    }
    /// The same for one surface that such a ray has hit.
    [[nodiscard]] Rgb transmittance(const Hit& hit, Vec3 direction) const;
    [[nodiscard]] bool has_blockers_that_let_light_by() const;
    [[nodiscard]] Rgb transmittance_of_blockers(const Ray& ray) const;
    /// The face of a volume that lies flush with a sheet.
    [[nodiscard]] std::optional<Hit> flush_body(const Hit& sheet, Vec3 direction) const;
    /// A sheet that lies flush with a body's face, as a floor does under a glass, is met in its
    /// place.
    [[nodiscard]] Hit foremost(const Hit& hit, Vec3 direction) const;
    /// For a hit on a volume. There is none if it would take the ray into too many bodies.
    [[nodiscard]] std::optional<Crossing> crossing(const Hit& hit, Vec3 direction,
                                                   const Enclosure& here) const;
};

}  // namespace pellucid
