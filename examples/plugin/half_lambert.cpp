#include "materials/fake.h"

namespace {

using namespace pellucid;

struct HalfLambert : Fake {
    Rgb power{2.0F};

    static Description<HalfLambert> describe() {
        return {.name = "half_lambert",
                .summary = "Stretches the cosine over the whole sphere.",
                .parameters = {parameter("power", &HalfLambert::power, "Darkens the far side.")
                                   .range(0, 16)
                                   .fitted()}};
    }

    void prepare(const Node& /*node*/, const Workshop& /*workshop*/) {
        shadow_bias = shadow_bias.value_or(infinity);  // The body must not shadow its far side.
    }

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const {
        Rgb gathered;
        for (const LightSample& light : context.lights(point.position)) {
            const float half = std::max(dot(point.normal, light.to_light) + 1, 0.0F) / 2;
            // Each channel's lobe integrates to 1 over the sphere.
            const Rgb lobe = per_channel(
                [half](float p) { return std::pow(half, p) * (p + 1) / (4 * pi); }, power);
            gathered += lobe * light.irradiance * context.shadow(light);
        }
        return point.albedo * gathered;
    }
};

const FakeRegistration<HalfLambert> registration;

}  // namespace
