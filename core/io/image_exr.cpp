// EXR, through OpenEXR.

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfRgbaFile.h>
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "core/error.h"
#include "core/io/exr_bytes.h"
#include "core/io/exr_parts.h"
#include "core/io/file.h"
#include "core/io/image_decoders.h"
#include "core/io/image_file.h"

namespace pellucid {
namespace {

Image blank_image(const Imath::Box2i& window) { return {window.size().x + 1, window.size().y + 1}; }

/// Where in a file the picture is.
struct ExrPicture {
    int part = 0;
    std::vector<std::string> channels;  // Red, green and blue, or one for grey.
};

/// The layers of all parts that have three colours, as "View.Combined.R" and its two others are.
std::vector<ExrPicture> colour_layers(const Imf::MultiPartInputFile& file) {
    std::vector<ExrPicture> layers;
    for (int part = 0; part < file.parts(); ++part) {
        const Imf::ChannelList& channels = file.header(part).channels();
        for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
            const std::string name = channel.name();
            const std::string layer = name.substr(0, name.rfind('.') + 1);
            for (const auto& [red, green, blue] :
                 {std::array{"R", "G", "B"}, {"r", "g", "b"}, {"red", "green", "blue"}}) {
                if (name == layer + red && channels.findChannel(layer + green) != nullptr &&
                    channels.findChannel(layer + blue) != nullptr) {
                    layers.push_back({part, {name, layer + green, layer + blue}});
                }
            }
        }
    }
    return layers;
}

/// By the names that Blender, Arnold, Houdini, Nuke and Unreal give it.
bool is_beauty(const ExrPicture& layer) {
    const std::string name = lower_case("." + layer.channels[0]);
    return std::ranges::any_of(
        std::array{".combined.", ".beauty.", ".rgba.", ".rgb.", ".c.", ".finalimage."},
        [&](const char* usual) { return name.find(usual) != std::string::npos; });
}

ExrPicture find_picture(const Imf::MultiPartInputFile& file) {
    const Imf::ChannelList& channels = file.header(0).channels();
    std::vector<ExrPicture> layers = colour_layers(file);
    const auto plain = std::ranges::find_if(layers, [](const ExrPicture& layer) {
        return layer.channels[0].find('.') == std::string::npos;
    });
    if (plain != layers.end() && plain->part == 0) {
        return *plain;
    }
    // Beside X, a Y is part of a vector.
    if (channels.findChannel("Y") != nullptr && channels.findChannel("X") == nullptr) {
        return {0, {"Y"}};
    }
    if (plain != layers.end()) {
        return *plain;
    }
    if (layers.size() == 1) {
        return layers.front();
    }
    if (std::ranges::count_if(layers, is_beauty) == 1) {
        return *std::ranges::find_if(layers, is_beauty);
    }

    std::vector<std::string> names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        names.emplace_back(channel.name());
    }
    if (names.size() == 2) {
        std::erase(names, "A");
    }
    if (names.size() == 1 && layers.empty()) {
        return {0, names};
    }
    throw InputError(
        fmt::format("the channels are {}; save the picture as R, G and B, as Y, or as one channel",
                    fmt::join(names, ", ")));
}

Image read_channels(std::string_view bytes, const ExrPicture& picture, const Imath::Box2i& window) {
    Image image = blank_image(window);
    Imf::FrameBuffer frame;
    for (int channel = 0; channel < std::ssize(picture.channels); ++channel) {
        frame.insert(picture.channels[channel],
                     Imf::Slice::Make(Imf::FLOAT, &image.at(0, 0)[channel], window, sizeof(Rgb)));
    }
    constexpr int band = 256;  // The most rows that any method compresses together.
    const tbb::blocked_range bands(0, (image.height + band - 1) / band);
    tbb::parallel_for(bands, [&](const tbb::blocked_range<int>& some) {
        ExrBytes stream(bytes);
        Imf::MultiPartInputFile file(stream);
        Imf::InputPart part(file, picture.part);
        part.setFrameBuffer(frame);
        part.readPixels(window.min.y + some.begin() * band,
                        window.min.y + std::min(some.end() * band, image.height) - 1);
    });

    if (picture.channels.size() == 1) {
        for (Rgb& pixel : image.pixels) {
            pixel = Rgb{pixel[0]};
        }
    }
    return image;
}

/// Only OpenEXR's RGBA interface rebuilds colour from subsampled chroma. It works in 16-bit floats,
/// as these files do, so other files must not go through it.
Image read_luminance_chroma(Imf::IStream& stream, const Imath::Box2i& window) {
    Image image = blank_image(window);
    std::vector<Imf::Rgba> halves(image.pixels.size());

    stream.seekg(0);
    Imf::RgbaInputFile file(stream);
    file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, image.width);
    file.readPixels(window.min.y, window.max.y);

    std::ranges::transform(halves, image.pixels.begin(), [](const Imf::Rgba& pixel) {
        return Rgb{pixel.r, pixel.g, pixel.b};
    });
    return image;
}

}  // namespace

Image decode_exr(std::string_view bytes) {
    try {
        check_exr_headers(bytes);
        ExrBytes stream(bytes);
        const Imf::MultiPartInputFile file(stream);
        if (file.header(0).channels().findChannel("RY") != nullptr) {
            return read_luminance_chroma(stream, file.header(0).dataWindow());
        }
        const ExrPicture picture = find_picture(file);
        return read_channels(bytes, picture, file.header(picture.part).dataWindow());
    } catch (const Iex::BaseExc& error) {
        // The library names the stream, which has no name, before it gives the cause.
        const std::string_view preamble_end = "\"\". ";
        std::string_view cause = error.what();
        if (const auto at = cause.rfind(preamble_end); at != std::string_view::npos) {
            cause.remove_prefix(at + preamble_end.size());
        }
        throw InputError(
            fmt::format("not a complete, valid EXR file ({}); copy or export it again", cause));
    }
}

std::string encode_exr(int width, int height, const std::vector<ExrChannel>& channels,
                       const std::map<std::string, std::string>& attributes) {
    std::vector<ExrPart> parts{{.name = "", .width = width, .height = height}};
    parts[0].attributes = attributes;
    for (const auto& [name, values] : channels) {
        parts[0].channels[name] = values;
    }
    return encode_exr(parts);
}

}  // namespace pellucid
