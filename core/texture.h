#pragma once

#include <memory>

#include "core/parameters/format.h"
#include "core/site.h"

namespace pellucid {

struct TypeInfo;

/// The grain of a pattern that is the same everywhere.
constexpr Footprint no_grain{{infinity, infinity}, infinity, infinity};

constexpr Footprint finer(const Footprint& a, const Footprint& b) {
    return {{std::min(a.uv.x, b.uv.x), std::min(a.uv.y, b.uv.y)},
            std::min(a.object, b.object),
            std::min(a.world, b.world)};
}

/// Something that varies over a surface.
class Pattern {
public:
    virtual ~Pattern() = default;
    /// Detail narrower than `blur` is faded or averaged out.
    [[nodiscard]] virtual Rgb at(const Site& site, const Footprint& blur) const = 0;
    /// A step that resolves its finest detail on a shape: a texel, or a small part of the shortest
    /// wave. It is infinite in a space that the pattern does not depend on. `host` may be null.
    [[nodiscard]] virtual Footprint grain(const Host* host) const = 0;
};

/// A colour, constant or patterned. An 8- or 16-bit image behind it is read as sRGB.
class Texture {
public:
    Texture() = default;
    explicit Texture(Rgb constant) : constant_(constant) {}
    explicit Texture(float constant) : constant_(constant) {}
    /// The pattern's values are held within the range.
    Texture(std::shared_ptr<const Pattern> pattern, const Range& range);

    /// Detail narrower than `blur` is faded or averaged out.
    [[nodiscard]] Rgb at(const Site& site, const Footprint& blur = {}) const {
        return pattern_ ? min(max(pattern_->at(site, blur), low_), high_) : constant_;
    }
    [[nodiscard]] float scalar_at(const Site& site, const Footprint& blur = {}) const {
        return as_scalar(at(site, blur));
    }
    [[nodiscard]] bool varies() const { return pattern_ != nullptr; }
    [[nodiscard]] Footprint grain(const Host* host) const {
        return pattern_ ? pattern_->grain(host) : no_grain;
    }
    /// This times a factor, but nowhere above `ceiling`.
    [[nodiscard]] Texture scaled(Rgb factor, float ceiling) const;

    /// The mean over a survey, which takes thousands of look-ups. A texture of UV alone is averaged
    /// over the unit square instead, and so is any other, with all of space, if there is no survey.
    [[nodiscard]] Rgb average(Survey survey = {}) const;
    [[nodiscard]] float scalar_average(Survey survey = {}) const {
        return as_scalar(average(survey));
    }

private:
    static float as_scalar(Rgb value) { return is_grey(value) ? value[0] : mean(value); }

    Rgb constant_;
    std::shared_ptr<const Pattern> pattern_;
    float low_ = 0;
    float high_ = 0;
};

/// A texture of anything but colour. An image behind it is read as linear.
struct DataTexture : Texture {
    using Texture::Texture;
};

/// The same, for one number. Of a pattern in colour it takes the mean.
struct ScalarTexture : Texture {
    using Texture::Texture;
};

PELLUCID_DECLARE_FORMAT(Texture, "colour or texture");
PELLUCID_DECLARE_FORMAT(DataTexture, "numbers or texture");
PELLUCID_DECLARE_FORMAT(ScalarTexture, "number or texture");

const std::vector<TypeInfo>& texture_types();

/// Whether there is a texture anywhere in a value that has been read.
bool has_texture(const Node& value);
/// Whether any of them is laid out in UV.
bool has_uv_texture(const Node& value);

}  // namespace pellucid
