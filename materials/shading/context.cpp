#include "materials/shading/context.h"

namespace pellucid {

Rgb lambert(const ShadingPoint& point, ShadingContext& context, LightSet set) {
    Rgb gathered;
    for (const LightSample& light : context.lights_in(set, point.position)) {
        if (const float cosine = dot(point.normal, light.to_light); cosine > 0) {
            gathered += light.irradiance * (cosine * context.shadow(light));
        }
    }
    return gathered / pi;
}

}  // namespace pellucid
