#include "core/io/image_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/image/tone.h"
#include "core/io/file.h"
#include "core/io/held_files.h"
#include "core/io/image_decoders.h"

namespace pellucid {
namespace {

constexpr std::int64_t most_pixels = std::int64_t{1} << 28;  // 3 GiB of Rgb

Image decode(const std::string& bytes, const std::string& extension, Encoding encoding) {
    if (extension == ".exr") {
        return decode_exr(bytes);
    }
    if (extension == ".hdr") {
        return decode_hdr(bytes);
    }
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
        return decode_png_or_jpeg(bytes, encoding);
    }
    throw InputError(fmt::format(
        "\"{}\" is not a known image extension; use .exr, .hdr, .png, .jpg or .jpeg", extension));
}

}  // namespace

void require_finite(const Image& image) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Rgb texel = image.at(x, y);
            if (!std::ranges::all_of(texel.channels, [](float c) { return std::isfinite(c); })) {
                throw InputError(fmt::format(
                    "pixel ({}, {}) from the top left is ({}, {}, {}); replace NaN and infinite "
                    "values with finite ones",
                    x, y, texel[0], texel[1], texel[2]));
            }
        }
    }
}

void require_sensible_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) {
        throw InputError(
            fmt::format("the image is {} x {} pixels; it needs at least one", width, height));
    }
    if (width > most_pixels / height) {
        throw InputError(fmt::format("the image is {} x {} pixels; scale it down to {} or fewer",
                                     width, height, most_pixels));
    }
}

Image read_image(const std::filesystem::path& path, Encoding encoding) {
    if (const auto held = find_held(path)) {
        Image image = content_of<Image>(*held);
        if (encoding == Encoding::srgb && extension_of(path) == ".png") {
            std::ranges::for_each(image.pixels, [](Rgb& pixel) { pixel = srgb_to_linear(pixel); });
        }
        return image;
    }
    const std::string bytes = read_file(path);
    try {
        Image image = decode(bytes, extension_of(path), encoding);
        require_finite(image);
        return image;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace pellucid
