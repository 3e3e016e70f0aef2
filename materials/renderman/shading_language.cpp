#include "materials/renderman/shading_language.h"

#include "core/textures/bump.h"
#include "core/textures/host.h"

namespace pellucid {

Globals Globals::displaced(const Texture& height) const {
    const Chart chart = shape.chart(triangle);
    const Chart::Axis& axis = chart.axes[0];
    if (axis.world == Vec3d{}) {
        return *this;
    }
    // How far along the normal the shape's transform takes a unit step off the surface.
    const Transform& to_world = shape.host().to_world;
    const Vec3d n = to_double(normal);
    const double stretch = length(
        Vec3d{dot(to_world.column(0), n), dot(to_world.column(1), n), dot(to_world.column(2), n)});
    const auto mm_per_height = static_cast<float>(stretch * length(axis.step) / length(axis.world));

    Globals moved = *this;
    moved.position += normal * (height.scalar_at(site) * mm_per_height);
    moved.normal = bumped_normal(normal, height, site, chart, mm_per_height);
    return moved;
}

Lighting light(const Globals& at, float roughness, Surroundings& scene) {
    const Vec3 normal = at.forward();
    Lighting lighting{scene.ambient()};
    for (const Lamp& lamp : scene.lamps(at.position)) {
        if (const float cosine = dot(normal, lamp.to_light); cosine > 0) {
            const Vec3 half = normalize_or(lamp.to_light + at.to_viewer, {});
            lighting.diffuse += lamp.color * cosine;
            lighting.specular +=
                lamp.color * std::pow(std::clamp(dot(normal, half), 0.0F, 1.0F), 8 / roughness);
        }
    }
    return lighting;
}

}  // namespace pellucid
