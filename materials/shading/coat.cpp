#include "materials/shading/coat.h"

#include <tbb/parallel_for.h>

#include "core/image/lookup.h"

namespace pellucid {
namespace {

constexpr int cosine_steps = 48;
constexpr int roughness_steps = 16;
constexpr std::uint32_t trials = 2048;

}  // namespace

FakeCoat::FakeCoat(Material face, std::optional<Kelemen> kelemen)
    : face_(std::move(face)),
      kelemen_(std::move(kelemen)),
      gained_(cosine_steps + 1, face_.maps.roughness.varies() ? roughness_steps + 1 : 1) {
    tbb::parallel_for(0, gained_.width, [&](int column) {
        const float cosine = std::max(square(static_cast<float>(column) / cosine_steps), 1e-4F);
        for (int row = 0; row < gained_.height; ++row) {
            Boundary boundary = face_.boundary;
            if (gained_.height > 1) {
                boundary.roughness = static_cast<float>(row) / roughness_steps;
            }
            gained_.at(column, row) =
                boundary.transmittance(cosine, trials) - (1 - fresnel(cosine, boundary.ior));
        }
    });
}

float FakeCoat::transmittance(const Site& site, float cosine) const {
    const Boundary boundary = face_.boundary_at(site);
    const float gained = between_nodes(gained_, {std::sqrt(cosine), boundary.roughness});
    const float reflected = std::clamp(fresnel(cosine, boundary.ior) - gained, 0.0F, 1.0F);
    return 1 - std::min(reflected * (kelemen_ ? kelemen_->strength.scalar_at(site) : 1), 1.0F);
}

float FakeCoat::slope_at(const Site& site, const Boundary& boundary) const {
    constexpr float typical_face = 0.3F;
    constexpr float least = 0.01F;  // A narrower lobe would hardly ever meet a light's sample.
    if (kelemen_->slope) {
        return std::max(kelemen_->slope->scalar_at(site), least);
    }
    const bool is_smooth = face_.boundary.roughness == 0;
    return is_smooth ? typical_face : std::max(boundary.alpha(), least);
}

Rgb FakeCoat::highlight(const ShadingPoint& point, ShadingContext& context) const {
    if (!kelemen_) {
        return {};
    }
    const Boundary boundary = face_.boundary_at(point.site);
    const float m2 = square(slope_at(point.site, boundary));
    const float f0 = fresnel(1, boundary.ior);
    Rgb total;
    for (const LightSample& light : context.lights(point.position)) {
        const Vec3 h = light.to_light + point.to_viewer;
        const Vec3 half = normalize_or(h, {});
        const float cosine = dot(point.normal, light.to_light);
        const float c2 = square(dot(point.normal, half));
        if (cosine <= 0 || c2 < 1e-4F) {
            continue;
        }
        const float beckmann = std::exp((1 - 1 / c2) / m2) / (pi * m2 * square(c2));
        const float schlick =
            mix(f0, 1.0F, std::pow(std::max(1 - dot(point.to_viewer, half), 0.0F), 5.0F));
        total += light.irradiance *
                 (beckmann * schlick * cosine / squared_length(h) * context.shadow(light));
    }
    return boundary.ior == 1 ? Rgb{} : total * kelemen_->strength.scalar_at(point.site);
}

}  // namespace pellucid
