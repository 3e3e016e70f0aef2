#pragma once

#include <memory>

#include "core/parameters/format.h"

namespace pellucid {

struct TypeInfo;

/// Something that varies over a surface.
class Pattern {
public:
    virtual ~Pattern() = default;
    [[nodiscard]] virtual Rgb at(Vec2 uv) const = 0;
    /// The size in UV of its finest detail.
    [[nodiscard]] virtual Vec2 grain() const = 0;
};

/// A colour, constant or patterned. An 8- or 16-bit image behind it is read as sRGB.
class Texture {
public:
    Texture() = default;
    explicit Texture(Rgb constant) : constant_(constant) {}
    /// The pattern's values are held within the range.
    Texture(std::shared_ptr<const Pattern> pattern, const Range& range);

    [[nodiscard]] Rgb at(Vec2 uv) const {
        return pattern_ ? min(max(pattern_->at(uv), low_), high_) : constant_;
    }
    [[nodiscard]] float scalar_at(Vec2 uv) const { return mean(at(uv)); }
    /// This times a factor, but nowhere above `ceiling`.
    [[nodiscard]] Texture scaled(Rgb factor, float ceiling) const;
    /// The mean over the unit square of UV.
    [[nodiscard]] Rgb average() const { return constant_; }
    [[nodiscard]] const Pattern* pattern() const { return pattern_.get(); }

private:
    Rgb constant_;
    std::shared_ptr<const Pattern> pattern_;
    float low_ = 0;
    float high_ = 0;
};

/// A texture of anything but colour. An image behind it is read as linear.
struct DataTexture : Texture {
    using Texture::Texture;
};

PELLUCID_DECLARE_FORMAT(Texture, "colour or texture");
PELLUCID_DECLARE_FORMAT(DataTexture, "numbers or texture");

const std::vector<TypeInfo>& texture_types();

}  // namespace pellucid
