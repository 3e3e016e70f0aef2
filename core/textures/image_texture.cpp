#include "core/image/pyramid.h"
#include "core/textures/layout.h"

namespace pellucid {
namespace {

class ImagePattern final : public Pattern {
public:
    ImagePattern(Image image, Edge edge, Rgb scale, Layout layout)
        : image_(std::move(image), edge), edge_(edge), scale_(scale), layout_(std::move(layout)) {}

    [[nodiscard]] Rgb at(const Site& site, const Footprint& blur) const override {
        const Vec3d point = layout_.point(site, blur);
        const Vec3 width = layout_.width(blur);
        return scale_ * image_.at({within(point.x), within(1 - point.y)}, {width.x, width.y});
    }
    [[nodiscard]] Footprint grain(const Host* host) const override {
        return layout_.grain({image_.texel().x, image_.texel().y, infinity}, host);
    }

private:
    /// Whole copies go before the rounding to float, so that far ones are as sharp as the first.
    [[nodiscard]] float within(double copies) const {
        return static_cast<float>(edge_ == Edge::repeat ? copies - std::floor(copies) : copies);
    }

    Pyramid image_;
    Edge edge_;
    Rgb scale_;
    Layout layout_;
};

struct ImageSettings : Placed {
    enum class Decoding { srgb, linear, by_use };
    std::filesystem::path file;
    Rgb scale{1.0F};
    Vec2 tiles{1, 1};
    Edge edge = Edge::repeat;
    Decoding encoding = Decoding::by_use;

    static Description<ImageSettings> describe() {
        using S = ImageSettings;
        return {
            .name = "image",
            .summary = "An image over the unit square of UV, or of X and Y, with 0 at its bottom.",
            .parameters = {
                parameter("file", &S::file, "An EXR, HDR, PNG or JPEG file.").required(),
                parameter("scale", &S::scale, "Multiplies the values."),
                parameter("tiles", &S::tiles, "Copies per unit, across and up.").positive(1e6),
                choice("edge", &S::edge, {"repeat", "clamp"}, "What lies beyond the image."),
                choice("encoding", &S::encoding, {"srgb", "linear", "by_use"},
                       "Of a PNG or JPEG. `by_use` is sRGB for a colour, else linear."),
            }};
    }

    [[nodiscard]] PatternPointer build(const Node& node, Encoding by_use) const {
        const Encoding asked = encoding == Decoding::srgb ? Encoding::srgb : Encoding::linear;
        Image image = node["file"].blaming(
            [&] { return read_image(file, encoding == Decoding::by_use ? by_use : asked); });
        return std::make_shared<ImagePattern>(std::move(image), edge, scale,
                                              Layout(*this, PerAxis({tiles.x, tiles.y, 1})));
    }
};

}  // namespace

void add_image_texture(TextureCatalog& catalog) { catalog.add<ImageSettings>(); }

}  // namespace pellucid
