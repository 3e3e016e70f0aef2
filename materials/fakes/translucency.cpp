#include "materials/profiles/measures.h"
#include "materials/shading/scattering_fake.h"
#include "materials/shading/thickness_bake.h"

// After Barré-Brisebois and Bouchard, Approximating Translucency for a Fast, Cheap and Convincing
// Subsurface Scattering Look (2011).

namespace pellucid {
namespace {

/// Ambient occlusion with the normals flipped, fading with distance: 1 for a sheet, 0 where thick.
float inward_occlusion(std::span<const ThicknessBake::Chord> chords, float reach) {
    float total = 0;
    for (const ThicknessBake::Chord chord : chords) {
        total += std::max(1 - chord.length / reach, 0.0F);
    }
    return total / static_cast<float>(chords.size());
}

struct Translucency : ScatteringFake {
    ScalarTexture distortion{0.2F};
    ScalarTexture power{4.0F};
    std::optional<ScalarTexture> scale;
    ScalarTexture ambient{0.0F};
    std::optional<Texture> tint;
    std::optional<ScalarTexture> thinness;
    std::optional<float> reach;
    int resolution = ThicknessBake::usual_side;

    std::shared_ptr<const ThicknessBake> baked_thinness;

    static Description<Translucency> describe() {
        using S = Translucency;
        return {
            .name = "translucency",
            .summary = "Adds a glow where a thin part lies between the camera and a light.",
            .blind_spot =
                "The glow is never shadowed, follows the camera, and has one colour at any "
                "thickness. Light does not spread along the surface.",
            .parameters = {
                parameter("distortion", &S::distortion, "Bends the light towards the normal.")
                    .range(0, 1)
                    .fitted(),
                parameter("power", &S::power, "Narrows the glow about the light's direction.")
                    .range(0.1, 64)
                    .fitted(),
                parameter("scale", &S::scale,
                          "Multiplies that lobe. Default: what makes it 1 when seen head on, "
                          "up to 16.")
                    .range(0, 64),
                parameter("ambient", &S::ambient, "Glow that is there from any direction.")
                    .range(0, 4)
                    .fitted(),
                parameter("tint", &S::tint,
                          "Of the glow. Default: right for a slab a quarter of `reach` thick.")
                    .range(0, 16)
                    .fitted(),
                parameter("thinness", &S::thinness,
                          "The authors' thickness map, which is 1 where thin. Default: baked.")
                    .range(0, 1),
                parameter("reach", &S::reach,
                          "The bake looks no further through a part. Default: from the profile.")
                    .positive(1e6)
                    .unit("mm")
                    .fitted(),
                parameter("resolution", &S::resolution,
                          "The bake has about this many texels squared.")
                    .range(8, 4096),
            }};
    }

    void prepare(const Node& /*node*/, const Workshop& workshop) {
        const float far = reach.value_or(2 * max_channel(radii_holding(profile(), 0.95F)));
        reach = far;
        if (!thinness) {
            baked_thinness = std::make_shared<ThicknessBake>(
                workshop, far, [far](auto chords) { return inward_occlusion(chords, far); },
                resolution);
        }
        // A slab t thick bakes to (1 - t / reach)^2, and lets through what the profile has beyond
        // t.
        tint = tint.value_or(Texture(share_beyond(profile(), far / 4) / square(0.75F)));
        const float head_on = std::pow(1 - distortion.scalar_average(workshop.survey()),
                                       power.scalar_average(workshop.survey()));
        scale = scale.value_or(ScalarTexture(1 / std::max(head_on, 1.0F / 16)));
    }

    [[nodiscard]] Rgb glow(const ShadingPoint& point, ShadingContext& context) const {
        const Site& site = point.site;
        const float thin = thinness ? thinness->scalar_at(site) : baked_thinness->at(point);
        if (thin == 0) {
            return {};
        }
        Rgb gathered;
        for (const LightSample& light : context.lights(point.position)) {
            // As in the original, this is not normalised, and there is no shadow.
            const Vec3 bent = light.to_light + point.normal * distortion.scalar_at(site);
            const float lobe = std::pow(std::clamp(-dot(point.to_viewer, bent), 0.0F, 1.0F),
                                        power.scalar_at(site));
            gathered +=
                light.irradiance * (scale->scalar_at(site) * lobe + ambient.scalar_at(site));
        }
        return gathered * tint->at(site) * (thin / pi);
    }

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const {
        const Rgb front = lambert(point, context);
        return point.albedo * (front + glow(point, context));
    }
};

const FakeRegistration<Translucency> registration;

}  // namespace
}  // namespace pellucid
