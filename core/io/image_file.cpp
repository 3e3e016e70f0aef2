#include "core/io/image_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/image/tone.h"
#include "core/io/file.h"
#include "core/io/held_files.h"
#include "core/io/image_decoders.h"
#include "core/io/mapped_file.h"

namespace pellucid {
namespace {

constexpr std::int64_t most_pixels = std::int64_t{1} << 28;  // 3 GiB of Rgb

/// stb goes by the content, and would read other formats too, with conventions of their own.
void require_signature(std::string_view bytes, const std::string& extension) {
    const bool is_png = extension == ".png";
    if (!bytes.starts_with(is_png ? "\x89PNG" : "\xFF\xD8")) {
        throw InputError(fmt::format("not a {} file; give it the extension of its real format",
                                     is_png ? "PNG" : "JPEG"));
    }
}

Image decode(std::string_view bytes, const std::string& extension, Encoding encoding) {
    if (extension == ".exr") {
        return decode_exr(bytes);
    }
    if (extension == ".hdr") {
        return decode_hdr(bytes);
    }
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
        require_signature(bytes, extension);
        return decode_png_or_jpeg(bytes, encoding);
    }
    throw InputError(fmt::format(
        "\"{}\" is not a known image extension; use .exr, .hdr, .png, .jpg or .jpeg", extension));
}

}  // namespace

void require_finite(const Image& image) {
    const auto is_bad = [](float value) { return !std::isfinite(value); };
    const auto first = std::ranges::find_if(
        image.pixels, [&](Rgb texel) { return std::ranges::any_of(texel.channels, is_bad); });
    if (first == image.pixels.end()) {
        return;
    }
    std::int64_t count = 0;
    for (const Rgb texel : image.pixels) {
        count += std::ranges::count_if(texel.channels, is_bad);
    }
    const std::int64_t index = first - image.pixels.begin();
    throw InputError(fmt::format(
        "pixel ({}, {}) from the top left is ({}); its {} x {} pixels hold {} NaN or infinite "
        "values, so replace them with finite ones",
        index % image.width, index / image.width, fmt::join(first->channels, ", "), image.width,
        image.height, count));
}

void require_sensible_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) {
        throw InputError(
            fmt::format("the image is {} x {} pixels; it needs at least one", width, height));
    }
    if (width > most_pixels / height) {
        throw InputError(
            fmt::format("the image is {} x {} pixels, and the limit is {}; scale it down", width,
                        height, most_pixels));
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
    const MappedFile file(path);
    try {
        Image image = decode(file.bytes(), extension_of(path), encoding);
        require_finite(image);
        return image;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace pellucid
