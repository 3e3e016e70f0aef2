#include "materials/frost.h"

#include "core/textures/host.h"
#include "core/textures/noise.h"
#include "core/textures/octaves.h"

namespace pellucid {
namespace {

/// mm. Ice cannot be rougher than it is thick, so a film thinner than this is smoother in
/// proportion.
constexpr float relief_height = 0.03F;

/// From -1 to 1, and as often one sign as the other. Crystals are one unit apart. Frost gathers in
/// drifts, with a mottle on those and a fine grain over all.
float gathering_at(Vec3d point) {
    const float drifts = Octaves{3, 2.7F, 0.6F, 11}.fbm(point * 0.45);
    const float grain = Octaves{2, 2.1F, 1.0F, 12}.fbm(point * 9.0);
    return std::tanh(1.3F * drifts + 1.6F * grain);
}

}  // namespace

std::vector<Parameter<Frost>> Frost::shared_parameters() {
    std::vector<Parameter<Frost>> parameters{
        parameter("thickness", &Frost::thickness, "The mean, once it has grown.")
            .range(0, 10)
            .unit("mm"),
        parameter("unevenness", &Frost::unevenness,
                  "The share by which drifts and grain vary that. 0 is an even layer.")
            .range(0, 1),
        parameter("sigma_s", &Frost::sigma_s, "Scattering.").range(0, 1000).unit("1/mm"),
        parameter("sigma_a", &Frost::sigma_a, "Absorption.").range(0, 1000).unit("1/mm"),
        parameter("g", &Frost::g, "Mean cosine of scattering.").range(-0.99, 0.99),
        parameter("roughness", &Frost::roughness, "Of the ice's face. GGX alpha is its square.")
            .range(0, 1),
    };
    std::ranges::copy(FrostFront::shared_parameters(), std::back_inserter(parameters));
    return parameters;
}

IceLayer Frost::at(const Site& site) const {
    float depth = thickness.scalar_at(site);
    depth *= depth > 0 ? cover(site) : 0;
    if (const float share = depth > 0 ? unevenness.scalar_at(site) : 0; share > 0) {
        const double size = site.host != nullptr ? max_component(site.host->bounds.size()) : 1;
        depth *= 1 + share * gathering_at(site.object * (crystals / size));
    }
    if (!(depth > 0)) {
        return {};
    }
    return {depth,
            {Rgb{sigma_s.scalar_at(site)}, sigma_a.at(site), Rgb{g.scalar_at(site)}},
            square(roughness.scalar_at(site)) * std::min(depth / relief_height, 1.0F)};
}

}  // namespace pellucid
