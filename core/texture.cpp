#include "core/texture.h"

#include "core/image/lookup.h"
#include "core/io/image_file.h"
#include "core/parameters/catalog.h"

namespace pellucid {
namespace {

using PatternPointer = std::shared_ptr<const Pattern>;

class ImagePattern final : public Pattern {
public:
    ImagePattern(Image image, Rgb scale, Vec2 tiles, Edge edge)
        : image_(std::move(image)), scale_(scale), tiles_(tiles), edge_(edge) {}

    [[nodiscard]] Rgb at(Vec2 uv) const override {
        return scale_ *
               interpolate(image_, {uv.x * tiles_.x, 1.0F - uv.y * tiles_.y}, edge_, edge_);
    }
    [[nodiscard]] Vec2 grain() const override {
        return {1.0F / (tiles_.x * static_cast<float>(image_.width)),
                1.0F / (tiles_.y * static_cast<float>(image_.height))};
    }

private:
    Image image_;
    Rgb scale_;
    Vec2 tiles_;
    Edge edge_;
};

class ScaledPattern final : public Pattern {
public:
    ScaledPattern(Texture source, Rgb factor) : source_(std::move(source)), factor_(factor) {}

    [[nodiscard]] Rgb at(Vec2 uv) const override { return source_.at(uv) * factor_; }
    [[nodiscard]] Vec2 grain() const override { return source_.pattern()->grain(); }

private:
    Texture source_;
    Rgb factor_;
};

struct ImageSettings {
    enum class Decoding { srgb, linear, by_use };
    std::filesystem::path file;
    Rgb scale{1.0F};
    Vec2 tiles{1, 1};
    Edge edge = Edge::repeat;
    Decoding encoding = Decoding::by_use;

    static Description<ImageSettings> describe() {
        using S = ImageSettings;
        return {.name = "image",
                .summary = "An image laid over the UVs, with v = 0 at its bottom.",
                .parameters = {
                    parameter("file", &S::file, "An EXR, HDR, PNG or JPEG file.").required(),
                    parameter("scale", &S::scale, "Multiplies the values."),
                    parameter("tiles", &S::tiles, "Copies per unit of u and v.").positive(1e6),
                    choice("edge", &S::edge, {"repeat", "clamp"}, "What lies beyond the image."),
                    choice("encoding", &S::encoding, {"srgb", "linear", "by_use"},
                           "Of a PNG or JPEG. `by_use` is sRGB for a colour, else linear."),
                }};
    }

    [[nodiscard]] PatternPointer build(const Node& node, Encoding by_use) const {
        const Encoding asked = encoding == Decoding::srgb ? Encoding::srgb : Encoding::linear;
        Image image = node["file"].blaming(
            [&] { return read_image(file, encoding == Decoding::by_use ? by_use : asked); });
        return std::make_shared<ImagePattern>(std::move(image), scale, tiles, edge);
    }
};

const auto& catalog() {
    static const auto types =
        Catalog<PatternPointer, Encoding>("texture type").add<ImageSettings>();
    return types;
}

template <class Kind>
Kind read_texture(const Node& node, const Range& range, Encoding encoding) {
    if (node.is_text()) {
        node.fail_expecting(R"(numbers, or a texture such as {"type": "image", "file": "a.png"})");
    }
    return node.is_object() ? Kind(catalog().read(node)(encoding), range)
                            : Kind(Format<Rgb>::read(node, range));
}

}  // namespace

Texture::Texture(std::shared_ptr<const Pattern> pattern, const Range& range)
    : pattern_(std::move(pattern)),
      low_(static_cast<float>(range.low)),
      high_(static_cast<float>(range.high)) {
    // A Fibonacci lattice covers the square evenly, and does not alias with a grid of texels.
    constexpr int count = 10946;
    constexpr int stride = 6765;
    RgbMean mean;
    for (int i = 0; i < count; ++i) {
        const Vec2 cell{static_cast<float>(i), static_cast<float>(i * stride % count)};
        mean.add(at((cell + Vec2{0.5F, 0.5F}) * (1.0F / count)));
    }
    constant_ = mean.value();
}

Texture Texture::scaled(Rgb factor, float ceiling) const {
    return pattern_ ? Texture(std::make_shared<ScaledPattern>(*this, factor), {.high = ceiling})
                    : Texture(min(constant_ * factor, ceiling));
}

Texture Format<Texture>::read(const Node& node, const Range& range) {
    return read_texture<Texture>(node, range, Encoding::srgb);
}
std::string Format<Texture>::show(const Texture& value) {
    return Format<Rgb>::show(value.average());
}

DataTexture Format<DataTexture>::read(const Node& node, const Range& range) {
    return read_texture<DataTexture>(node, range, Encoding::linear);
}
std::string Format<DataTexture>::show(const DataTexture& value) {
    return Format<Texture>::show(value);
}

const std::vector<TypeInfo>& texture_types() { return catalog().types(); }

}  // namespace pellucid
