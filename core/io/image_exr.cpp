// EXR, through OpenEXR.

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/io/exr_parts.h"
#include "core/io/image_decoders.h"
#include "core/io/image_file.h"

namespace pellucid {
namespace {

Image blank_image(const Imath::Box2i& window) {
    const std::int64_t width = std::int64_t{window.max.x} - window.min.x + 1;
    const std::int64_t height = std::int64_t{window.max.y} - window.min.y + 1;
    require_sensible_size(width, height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

/// The channels that hold the picture: red, green and blue, or one for grey.
std::vector<std::string> picture_channels(const Imf::ChannelList& channels) {
    std::vector<std::string> names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        names.emplace_back(channel.name());
    }
    const auto has = [&](const char* name) { return channels.findChannel(name) != nullptr; };
    if (has("R") && has("G") && has("B")) {
        return {"R", "G", "B"};
    }
    if (has("Y")) {
        return {"Y"};
    }
    if (names.size() == 2) {
        std::erase(names, "A");
    }
    if (names.size() == 1) {
        return names;
    }
    throw InputError(
        fmt::format("the channels are {}; save the picture as R, G and B, as Y, or as one channel",
                    fmt::join(names, ", ")));
}

Image read_channels(Imf::MultiPartInputFile& file) {
    const Imath::Box2i window = file.header(0).dataWindow();
    const std::vector<std::string> names = picture_channels(file.header(0).channels());
    Image image = blank_image(window);

    Imf::FrameBuffer frame;
    for (int channel = 0; channel < std::ssize(names); ++channel) {
        frame.insert(names[channel],
                     Imf::Slice::Make(Imf::FLOAT, &image.at(0, 0)[channel], window, sizeof(Rgb)));
    }
    Imf::InputPart part(file, 0);
    part.setFrameBuffer(frame);
    part.readPixels(window.min.y, window.max.y);

    if (names.size() == 1) {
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

Image decode_exr(const std::string& bytes) {
    Imf::StdISStream stream;
    stream.str(bytes);
    try {
        Imf::MultiPartInputFile file(stream);
        const Imf::Header& header = file.header(0);
        return header.channels().findChannel("RY") != nullptr
                   ? read_luminance_chroma(stream, header.dataWindow())
                   : read_channels(file);
    } catch (const Iex::BaseExc& error) {
        // The library names the stream, which has no name, before it gives the cause.
        const std::string_view preamble_end = "\"(string)\". ";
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
