#include "core/site.h"

namespace pellucid {

Chart Chart::along_uvs() const {
    const Axis& a = axes[0];
    const Axis& b = axes[1];
    const float determinant = a.uv.x * b.uv.y - a.uv.y * b.uv.x;
    if (std::abs(determinant) < 1e-30F) {
        return {};
    }
    const auto blend = [&](float of_a, float of_b, Vec2 uv) {
        const float s = of_a / determinant;
        const float t = of_b / determinant;
        return Axis{a.step * s + b.step * t, uv, a.object * s + b.object * t,
                    a.world * s + b.world * t};
    };
    return {{blend(b.uv.y, -a.uv.y, {1, 0}), blend(-b.uv.x, a.uv.x, {0, 1})}};
}

Footprint Chart::footprint(float width) const {
    Footprint widths;
    for (const Axis& axis : axes) {
        const float size = length(axis.step);
        const float steps = size > 0 ? width / size : 0;
        widths.uv = {std::hypot(widths.uv.x, axis.uv.x * steps),
                     std::hypot(widths.uv.y, axis.uv.y * steps)};
        widths.object = std::max(widths.object, length(to_float(axis.object)) * steps);
        widths.world = std::max(widths.world, length(to_float(axis.world)) * steps);
    }
    return widths;
}

}  // namespace pellucid
