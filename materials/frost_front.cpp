#include "materials/frost_front.h"

#include "core/sampling/random.h"
#include "core/textures/cells.h"
#include "core/textures/host.h"
#include "core/textures/octaves.h"

namespace pellucid {
namespace {

/// Frost thickens over this share of the shape's height, behind its front.
constexpr float thickening = 0.05F;

/// How early ice comes to a point, from 0 to 1, where crystals are one unit apart. Each crystal
/// is a star: ice runs out from its seed along needles, and then fills in between them.
float crystal_lead(Vec3d point, std::uint32_t seed) {
    const Cells::Nearest star = Cells{.seed = seed}.nearest(point);
    // Needles depend on the direction from the seed alone. They lie in a few planes of the star's
    // own, which any surface cuts in straight lines.
    Random random(star.bits);
    float off_needle = infinity;
    for (int needle = 0; needle < 5; ++needle) {
        const Vec3 across =
            Vec3{random.uniform(), random.uniform(), random.uniform()} - Vec3{0.5F, 0.5F, 0.5F};
        off_needle =
            std::min(off_needle, std::abs(dot(star.offset, normalize_or(across, {0, 0, 1}))));
    }
    return std::clamp(1 - 0.6F * star.distance - 6 * off_needle, 0.0F, 1.0F);
}

/// How far the front lags at a point, from 0 to 1.
float lag_at(Vec3d point) {
    const float drifts =
        std::clamp(0.5F + 0.8F * Octaves{3, 2.3F, 0.5F, 7}.fbm(point * 0.3), 0.0F, 1.0F);
    return 1 -
           (0.5F * drifts + 0.32F * crystal_lead(point, 1) + 0.18F * crystal_lead(point * 2.9, 2));
}

/// The least and the greatest height of a shape along a direction, in object space.
std::pair<double, double> extent_of(const Host* host, Vec3d up) {
    if (host == nullptr || host->bounds.empty()) {
        return {0, 1};
    }
    const double middle = dot(host->bounds.centre(), up);
    const double half = dot(host->bounds.size(), abs(up)) / 2;
    return {middle - half, middle + half};
}

class CoverPattern final : public Pattern {
public:
    explicit CoverPattern(FrostFront front) : front_(std::move(front)) {}

    [[nodiscard]] Rgb at(const Site& site, const Footprint& /*blur*/) const override {
        return Rgb{front_.cover(site)};
    }
    [[nodiscard]] Footprint grain(const Host* host) const override {
        const auto [low, high] = extent_of(host, front_.growth_direction.unit);
        Footprint own = no_grain;
        own.object = std::max(static_cast<float>(high - low), 1e-9F) / (256 * front_.crystals);
        return finer(own, front_.growth.grain(host));
    }

private:
    FrostFront front_;
};

}  // namespace

std::vector<Parameter<FrostFront>> FrostFront::shared_parameters() {
    using S = FrostFront;
    return {
        parameter("growth", &S::growth, "From bare at 0 to frosted all over at 1.").range(0, 1),
        parameter("growth_direction", &S::growth_direction, "The way it creeps, in object space."),
        parameter("raggedness", &S::raggedness, "The depth of its front, over the shape's height.")
            .range(0, 4),
        parameter("crystals", &S::crystals, "How many of the front's crystals span that height.")
            .range(1, 1e4),
    };
}

float FrostFront::cover(const Site& site) const {
    const float grown = growth.scalar_at(site);
    if (grown == 0 || grown == 1) {
        return grown;
    }
    const auto [low, high] = extent_of(site.host, growth_direction.unit);
    // A sheet that lies across the direction has no height, and frosts over in patches.
    const double size = site.host != nullptr ? max_component(site.host->bounds.size()) : 1;
    const bool has_height = high - low > 1e-4 * size;
    const double scale = has_height ? high - low : size;
    const auto height = static_cast<float>((dot(site.object, growth_direction.unit) - low) / scale);
    const float behind = grown * ((has_height ? 1.0F : 0.0F) + raggedness + thickening) - height;
    if (behind <= 0 || behind >= raggedness + thickening) {
        return behind <= 0 ? 0 : 1;
    }
    return smoothstep(0, thickening,
                      behind - raggedness * lag_at(site.object * (crystals / scale)));
}

Texture FrostFront::cover() const {
    const float grown = growth.scalar_at({});
    if (!growth.varies() && (grown == 0 || grown == 1)) {
        return Texture(grown);
    }
    return {std::make_shared<CoverPattern>(*this), {0, 1}};
}

}  // namespace pellucid
