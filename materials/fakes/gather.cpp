#include "core/textures/host.h"
#include "core/textures/noise.h"
#include "materials/profiles/measures.h"
#include "materials/shading/scattering_fake.h"

// After Naam, Sub-Surface Scattering? Surely not! (2002).

namespace pellucid {
namespace {

/// Two independent numbers of a Gaussian with a deviation of a half (Box and Muller).
Vec3 gaussian_pair(Vec2 u) { return around_z(std::sqrt(-std::log(1 - u.x) / 2), u.y, 0); }

/// In mm along the shape's own axes, so that a pattern moves and turns with it.
Vec3d place_on_shape(const ShadingPoint& point) {
    const Chart::Axis along = point.shape.chart(point.hit.triangle).axes[0];
    const double mm_per_unit = length(along.step) / std::max(length(along.world), 1e-30);
    const Transform& to_world = point.shape.host().to_world;
    const auto [x, y, z] = point.site.object;
    return Vec3d{x * length(to_world.column(0)), y * length(to_world.column(1)),
                 z * length(to_world.column(2))} *
           mm_per_unit;
}

struct Gather : ScatteringFake {
    enum class Method { ball, normal, random_normal, single };

    Method method = Method::ball;
    int samples = 4;
    std::optional<ScalarTexture> radius;
    std::optional<ScalarTexture> offset;
    bool gaussian = false;
    bool shadows = true;
    std::optional<Texture> gain;
    std::optional<Texture> color;
    ScalarTexture diffuse{0.0F};
    ScalarTexture fresnel_power{0.0F};
    ScalarTexture noise_amount{0.0F};
    float noise_size = 1;

    static Description<Gather> describe() {
        using S = Gather;
        return {
            .name = "gather",
            .summary =
                "Gathers light about the point as fog would, whatever way the surface faces.",
            .blind_spot =
                "Measures how much lit air is near: it darkens beside other objects, smudges "
                "shadows, shows the facets, and is as bright under a low light as a high one.",
            .parameters = {
                choice("method", &S::method, {"ball", "normal", "random_normal", "single"},
                       "Where the samples lie: in a ball; evenly along the normal, outside; at "
                       "random along it, on both sides; or just one, at `offset`."),
                parameter("samples", &S::samples, "For each of a pixel's own samples.")
                    .range(1, 1024),
                parameter("radius", &S::radius, "How far they reach. Default: from the profile.")
                    .range(0, 1e6)
                    .unit("mm")
                    .fitted(),
                parameter("offset", &S::offset,
                          "The height of the first sample, or of the middle of random ones. "
                          "Default: one even step, or 0 for random ones.")
                    .range(0, 1e6)
                    .unit("mm")
                    .fitted(),
                parameter("gaussian", &S::gaussian,
                          "Spreads random samples as a Gaussian of deviation `radius` / 2."),
                parameter("shadows", &S::shadows, "Without them, every point is equally lit."),
                parameter("gain", &S::gain,
                          "The article's is 1. Default: what keeps a flat patch's albedo.")
                    .range(0, 16),
                parameter("color", &S::color, "Of the gathered light. Default: the albedo.")
                    .range(0, 1),
                parameter("diffuse", &S::diffuse, "Adds ordinary shading beneath, as for a peach.")
                    .range(0, 1)
                    .fitted(),
                parameter("fresnel", &S::fresnel_power,
                          "Weighs the gathered light by (1 - N.V) to this power, to keep it to "
                          "the rim.")
                    .range(0, 16),
                parameter("noise", &S::noise_amount, "Mottles it with 3-D noise by this much.")
                    .range(0, 4),
                parameter("noise_size", &S::noise_size, "The grain of that noise.")
                    .range(1e-4, 1e6)
                    .unit("mm"),
            }};
    }

    [[nodiscard]] bool is_random() const {
        return method == Method::ball || method == Method::random_normal;
    }

    void prepare(const Node& /*node*/, const Workshop& workshop) {
        samples = method == Method::single ? 1 : samples;
        // Seen from above, half of a ball's volume lies within 0.608 of its radius.
        radius = radius.value_or(ScalarTexture(mean(radii_holding(profile(), 0.5F)) / 0.608F));
        const float reach = radius->scalar_average(workshop.survey());
        offset =
            offset.value_or(ScalarTexture(is_random() ? 0 : reach / static_cast<float>(samples)));

        // Under a uniform sky, a sample above a plane gets twice Lambert's light, and one below
        // none.
        constexpr int trials = 4096;
        const float lift = offset->scalar_average(workshop.survey());
        float outside = 0;
        for (std::uint32_t i = 0; i < trials && is_random(); ++i) {
            Sampler sampler(0, i);
            outside += std::abs(scatter(sampler).z) * reach <= lift ? 1.0F / trials : 0.5F / trials;
        }
        gain = gain.value_or(Texture(1 / (shadows ? 2 * (is_random() ? outside : 1) : 4)));
    }

    /// A random sample's place, in radii, with the normal along Z.
    [[nodiscard]] Vec3 scatter(Sampler& sampler) const {
        const auto [a, b, c, d] = sampler.draw<4>();
        const float sideways = method == Method::ball ? 1 : 0;
        if (gaussian) {
            return gaussian_pair({a, b}) * sideways + Vec3{0, 0, gaussian_pair({c, d}).x};
        }
        return method == Method::ball ? Cone{}.sample({a, b}) * std::cbrt(c)
                                      : Vec3{0, 0, 2 * a - 1};
    }

    [[nodiscard]] Rgb fog(const ShadingPoint& point, ShadingContext& context) const {
        const Frame frame(point.smooth_normal);
        const float reach = radius->scalar_at(point.site);
        const Vec3 first = point.position + frame.z * offset->scalar_at(point.site);
        Rgb gathered;
        Vec3 place;
        for (int i = 0; i < samples; ++i) {
            if (!is_random()) {
                place.z = static_cast<float>(i) / static_cast<float>(samples);
            } else {  // In opposite pairs, so that as many lie inside as outside.
                place = i % 2 == 0 ? scatter(context.sampler()) : -place;
            }
            const Vec3 position = first + frame.to_world(place) * reach;
            for (const LightSample& light : context.lights(position)) {
                gathered += light.irradiance * (shadows ? context.shadow_at(position, light) : 1);
            }
        }
        return gathered / (pi * static_cast<float>(samples));
    }

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const {
        const Site& site = point.site;
        float weight = std::pow(1 - std::clamp(dot(point.normal, point.to_viewer), 0.0F, 1.0F),
                                fresnel_power.scalar_at(site));
        if (const float amount = noise_amount.scalar_at(site); amount > 0) {
            weight *= std::max(1 + amount * perlin(place_on_shape(point) / noise_size), 0.0F);
        }
        const Rgb fuzz = (color ? color->at(site) : point.albedo) * gain->at(site) * weight *
                         fog(point, context);
        const float beneath = diffuse.scalar_at(site);
        return beneath > 0 ? fuzz + point.albedo * lambert(point, context) * beneath : fuzz;
    }
};

const FakeRegistration<Gather> registration;

}  // namespace
}  // namespace pellucid
