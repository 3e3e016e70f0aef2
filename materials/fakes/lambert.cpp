#include "materials/fake.h"

namespace pellucid {
namespace {

struct Lambert : Fake {
    static Description<Lambert> describe() {
        return {.name = "lambert",
                .summary = "Plain diffuse under the same coat: the baseline.",
                .blind_spot = "No light spreads at all, so shadows are hard and nothing glows."};
    }

    static Rgb shade(const ShadingPoint& point, ShadingContext& context) {
        Rgb gathered;
        for (const LightSample& light : context.lights(point.position)) {
            if (const float cosine = dot(point.normal, light.to_light); cosine > 0) {
                gathered += light.irradiance * (cosine * context.shadow(light));
            }
        }
        return point.albedo * gathered / pi;
    }
};

const FakeRegistration<Lambert> registration;

}  // namespace
}  // namespace pellucid
