#include "core/textures/bump.h"

namespace pellucid {
namespace {

/// How many of an axis's steps make one grain, in whichever space that comes first.
float steps_per_grain(const Chart::Axis& axis, const Footprint& grain) {
    constexpr float least_uv = 4e-6F;  // UVs are floats.
    const float grains = std::max({std::abs(axis.uv.x) / std::max(grain.uv.x, least_uv),
                                   std::abs(axis.uv.y) / std::max(grain.uv.y, least_uv),
                                   length(to_float(axis.object)) / grain.object,
                                   length(to_float(axis.world)) / grain.world});
    return grains > 1e-20F ? 1 / grains : 0;
}

}  // namespace

// Subtracts the gradient of the height along the surface (Mikkelsen 2010).
Vec3 bumped_normal(Vec3 normal, const Texture& height, const Site& site, const Chart& chart,
                   float mm_per_height, const Footprint& blur) {
    const Footprint grain = height.grain(site.host);
    // Differences across whole texels, along an image's own axes, hide the kinks between texels.
    const bool is_in_uv = std::min(grain.uv.x, grain.uv.y) < infinity;
    const Chart in_uv = is_in_uv ? chart.along_uvs() : Chart{};
    const auto& [first, second] = (in_uv.axes[0].step != Vec3{} ? in_uv : chart).axes;
    const auto slope = [&](const Chart::Axis& axis) {
        const float steps = steps_per_grain(axis, grain);
        return steps > 0 ? (height.scalar_at(axis.moved(site, steps / 2), blur) -
                            height.scalar_at(axis.moved(site, -steps / 2), blur)) *
                               mm_per_height / steps
                         : 0;
    };
    const Vec3 across_second = cross(second.step, normal);
    const Vec3 across_first = cross(normal, first.step);
    const float area = dot(first.step, across_second);
    const Vec3 gradient = across_second * slope(first) + across_first * slope(second);
    return to_float(
        normalize_or(to_double(normal * std::abs(area) - gradient * std::copysign(1.0F, area)),
                     to_double(normal)));
}

}  // namespace pellucid
