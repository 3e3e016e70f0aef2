#include "core/texture.h"

#include "core/image/image.h"
#include "core/sampling/random.h"

namespace pellucid {
namespace {

class ScaledPattern final : public Pattern {
public:
    ScaledPattern(Texture source, Rgb factor) : source_(std::move(source)), factor_(factor) {}

    [[nodiscard]] Rgb at(const Site& site, const Footprint& blur) const override {
        return source_.at(site, blur) * factor_;
    }
    [[nodiscard]] Footprint grain(const Host* host) const override { return source_.grain(host); }

private:
    Texture source_;
    Rgb factor_;
};

/// Sites on no shape: all over the unit square of UV, and far and wide in space.
std::vector<Site> blind_survey() {
    // A Fibonacci lattice covers the square evenly, and does not alias with a grid of texels.
    constexpr int count = 10946;
    constexpr int stride = 6765;
    Random random;
    const auto anywhere = [&] { return 2000 * (random.uniform() - 0.5); };
    std::vector<Site> sites;
    for (int i = 0; i < count; ++i) {
        const Vec2 cell{static_cast<float>(i), static_cast<float>(i * stride % count)};
        const Vec3d point{anywhere(), anywhere(), anywhere()};
        sites.push_back({(cell + Vec2{0.5F, 0.5F}) * (1.0F / count), point, point});
    }
    return sites;
}

}  // namespace

Texture::Texture(std::shared_ptr<const Pattern> pattern, const Range& range)
    : pattern_(std::move(pattern)),
      low_(static_cast<float>(range.low + (range.excludes_low ? 1e-6 : 0))),
      high_(static_cast<float>(range.high)) {}

Texture Texture::scaled(Rgb factor, float ceiling) const {
    if (pattern_ && factor == Rgb{1.0F} && high_ <= ceiling) {
        return *this;
    }
    return pattern_ ? Texture(std::make_shared<ScaledPattern>(*this, factor), {.high = ceiling})
                    : Texture(min(constant_ * factor, ceiling));
}

Rgb Texture::average(Survey survey) const {
    if (!varies()) {
        return constant_;
    }
    const auto needs_shape = [&] {
        const Footprint own = grain(survey.front().host);
        return std::min(own.object, own.world) < infinity || own.uv != grain(nullptr).uv;
    };
    static const std::vector<Site> blind = blind_survey();
    RgbMean mean;
    for (const Site& site : !survey.empty() && needs_shape() ? survey : Survey(blind)) {
        mean.add(at(site));
    }
    return mean.value();
}

}  // namespace pellucid
