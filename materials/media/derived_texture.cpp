#include "materials/media/derived_texture.h"

namespace pellucid {
namespace {

class DerivedPattern final : public Pattern {
public:
    DerivedPattern(std::function<Rgb(Vec2)> at, Vec2 grain) : at_(std::move(at)), grain_(grain) {}

    [[nodiscard]] Rgb at(Vec2 uv) const override { return at_(uv); }
    [[nodiscard]] Vec2 grain() const override { return grain_; }

private:
    std::function<Rgb(Vec2)> at_;
    Vec2 grain_;
};

}  // namespace

Texture derived_texture(const std::vector<Texture>& sources, std::function<Rgb(Vec2)> at) {
    Vec2 grain{infinity, infinity};
    for (const Texture& source : sources) {
        if (const Pattern* pattern = source.pattern()) {
            grain = {std::min(grain.x, pattern->grain().x), std::min(grain.y, pattern->grain().y)};
        }
    }
    if (grain.x == infinity) {
        return Texture(at({}));
    }
    return {std::make_shared<DerivedPattern>(std::move(at), grain), {0, 1}};
}

}  // namespace pellucid
