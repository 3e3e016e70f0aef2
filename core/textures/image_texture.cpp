#include "core/image/pyramid.h"
#include "core/io/gltf/file.h"
#include "core/io/image_decoders.h"
#include "core/textures/layout.h"

namespace pellucid {
namespace {

enum class Beyond { repeat, clamp, mirror, as_across };

class ImagePattern final : public Pattern {
public:
    ImagePattern(Image image, Beyond across, Beyond up, Rgb scale, Layout layout)
        : image_(std::move(image),
                 across == Beyond::repeat && up == across ? Edge::repeat : Edge::clamp),
          across_(across),
          up_(up),
          scale_(scale),
          layout_(std::move(layout)) {}

    [[nodiscard]] Rgb at(const Site& site, const Footprint& blur) const override {
        const Vec3d point = layout_.point(site, blur);
        const Vec3 width = layout_.width(blur);
        return scale_ *
               image_.at({within(point.x, across_), 1 - within(point.y, up_)}, {width.x, width.y});
    }
    [[nodiscard]] Footprint grain(const Host* host) const override {
        return layout_.grain({image_.texel().x, image_.texel().y, infinity}, host);
    }

private:
    /// Whole copies go before the rounding to float, so that far ones are as sharp as the first.
    static float within(double copies, Beyond beyond) {
        if (beyond == Beyond::mirror) {
            const double past = copies - 2 * std::floor(copies / 2);
            return static_cast<float>(1 - std::abs(1 - past));
        }
        return static_cast<float>(beyond == Beyond::repeat ? copies - std::floor(copies) : copies);
    }

    Pyramid image_;
    Beyond across_;
    Beyond up_;
    Rgb scale_;
    Layout layout_;
};

struct ImageSettings : Placed {
    enum class Decoding { srgb, linear, by_use };
    enum class Channel { red, green, blue, all };
    std::filesystem::path file;
    std::optional<int> embedded;
    Rgb scale{1.0F};
    Vec2 tiles{1, 1};
    Beyond edge = Beyond::repeat;
    Beyond edge_up = Beyond::as_across;
    Channel channel = Channel::all;
    Decoding encoding = Decoding::by_use;

    static Description<ImageSettings> describe() {
        using S = ImageSettings;
        return {
            .name = "image",
            .summary = "An image over the unit square of UV, or of X and Y, with 0 at its bottom.",
            .parameters = {
                parameter("file", &S::file, "An EXR, HDR, PNG or JPEG file.").required(),
                parameter("embedded", &S::embedded,
                          "If `file` is a glTF: the index of an image in it.")
                    .range(0),
                choice("channel", &S::channel, {"red", "green", "blue", "all"},
                       "Takes one channel for all three."),
                parameter("scale", &S::scale, "Multiplies the values."),
                parameter("tiles", &S::tiles, "Copies per unit, across and up.").positive(1e6),
                choice("edge", &S::edge, {"repeat", "clamp", "mirror"},
                       "What lies beyond the image."),
                choice("edge_up", &S::edge_up, {"repeat", "clamp", "mirror"},
                       "The same above and below it. Default: as `edge`."),
                choice("encoding", &S::encoding, {"srgb", "linear", "by_use"},
                       "Of a PNG or JPEG. `by_use` is sRGB for a colour, else linear."),
            }};
    }

    [[nodiscard]] Image read(const Node& node, Encoding decoding) const {
        if (is_gltf(file) != embedded.has_value()) {
            node.fail(R"(a glTF "file" and "embedded" go together; give both or neither)");
        }
        if (!embedded) {
            return node["file"].blaming([&] { return read_image(file, decoding); });
        }
        const std::shared_ptr<const GltfFile> gltf = open_gltf(node["file"]);
        return node["embedded"].blaming(
            [&] { return decode_png_or_jpeg(embedded_image(*gltf, *embedded), decoding); });
    }

    [[nodiscard]] PatternPointer build(const Node& node, Encoding by_use) const {
        const Encoding asked = encoding == Decoding::srgb ? Encoding::srgb : Encoding::linear;
        Image image = read(node, encoding == Decoding::by_use ? by_use : asked);
        if (channel != Channel::all) {
            for (Rgb& texel : image.pixels) {
                texel = Rgb{texel[static_cast<int>(channel)]};
            }
        }
        return std::make_shared<ImagePattern>(std::move(image), edge,
                                              edge_up == Beyond::as_across ? edge : edge_up, scale,
                                              Layout(*this, PerAxis({tiles.x, tiles.y, 1})));
    }
};

}  // namespace

void add_image_texture(TextureCatalog& catalog) { catalog.add<ImageSettings>(); }

}  // namespace pellucid
