#include "core/parameters/catalog.h"
#include "core/image/pyramid.h"
#include "core/io/image_file.h"
#include "core/texture.h"

namespace pellucid {
namespace {

using PatternPointer = std::shared_ptr<const Pattern>;

class ImagePattern final : public Pattern {
public:
    ImagePattern(Image image, Rgb scale, Vec2 tiles, Edge edge)
        : image_(std::move(image), edge), scale_(scale), tiles_(tiles) {}

    [[nodiscard]] Rgb at(const Site& site, const Footprint& blur) const override {
        return scale_ * image_.at({site.uv.x * tiles_.x, 1.0F - site.uv.y * tiles_.y},
                                  {blur.uv.x * tiles_.x, blur.uv.y * tiles_.y});
    }
    [[nodiscard]] Footprint grain(const Host* /*host*/) const override {
        return {{image_.texel().x / tiles_.x, image_.texel().y / tiles_.y}, infinity, infinity};
    }

private:
    Pyramid image_;
    Rgb scale_;
    Vec2 tiles_;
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

ScalarTexture Format<ScalarTexture>::read(const Node& node, const Range& range) {
    if (node.is_list()) {
        node.fail_expecting("one number, or a texture");
    }
    return read_texture<ScalarTexture>(node, range, Encoding::linear);
}
std::string Format<ScalarTexture>::show(const ScalarTexture& value) {
    return Format<float>::show(value.scalar_average());
}

const std::vector<TypeInfo>& texture_types() { return catalog().types(); }

bool has_texture(const Node& value) {  // NOLINT(misc-no-recursion): nesting is limited.
    if (value.is_object()) {
        return value.has("file") ||
               std::ranges::any_of(value.keys(),
                                   [&](const std::string& key) {  // NOLINT(misc-no-recursion)
                                       return has_texture(value[key]);
                                   });
    }
    return value.is_list() && std::ranges::any_of(value.items(), has_texture);
}

bool has_uv_texture(const Node& value) { return has_texture(value); }

}  // namespace pellucid
