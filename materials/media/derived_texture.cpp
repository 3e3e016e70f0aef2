#include "materials/media/derived_texture.h"

namespace pellucid {
namespace {

class DerivedPattern final : public Pattern {
public:
    DerivedPattern(std::vector<Texture> sources, std::function<Rgb(const Site&)> at)
        : sources_(std::move(sources)), at_(std::move(at)) {}

    [[nodiscard]] Rgb at(const Site& site, const Footprint& /*blur*/) const override {
        return at_(site);
    }
    [[nodiscard]] Footprint grain(const Host* host) const override {
        Footprint finest = no_grain;
        for (const Texture& source : sources_) {
            finest = finer(finest, source.grain(host));
        }
        return finest;
    }

private:
    std::vector<Texture> sources_;
    std::function<Rgb(const Site&)> at_;
};

}  // namespace

Texture derived_texture(const std::vector<Texture>& sources, std::function<Rgb(const Site&)> at) {
    if (std::ranges::none_of(sources, &Texture::varies)) {
        return Texture(at({}));
    }
    return {std::make_shared<DerivedPattern>(sources, std::move(at)), {0, 1}};
}

}  // namespace pellucid
