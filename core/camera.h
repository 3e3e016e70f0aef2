#pragma once

#include "core/math/placement.h"
#include "core/math/ray.h"
#include "core/parameters/catalog.h"

namespace pellucid {

struct Camera {
    Vec3 position;
    Vec3 right;
    Vec3 up;
    Vec3 forward;
    bool is_orthographic = false;
    float half_height = 1;     // In mm if orthographic; otherwise the tangent of half the fov.
    float lens_radius = 0;     // mm
    float focus_distance = 1;  // mm, along `forward`

    /// `on_film` is measured from the picture's centre in half-heights, with y up. `on_lens` lies
    /// in the unit square.
    [[nodiscard]] Ray ray(Vec2 on_film, Vec2 on_lens) const;
};

const Catalog<Camera, const Placement&>& camera_catalog();

}  // namespace pellucid
