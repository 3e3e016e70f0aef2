// HDR, PNG and JPEG, through stb.

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "core/error.h"
#include "core/image/tone.h"
#include "core/io/image_decoders.h"
#include "core/io/image_file.h"

namespace pellucid {
namespace {

/// Feeds stb a file's bytes, and notes whether it wanted more than there are. Left to itself, stb
/// invents the missing pixels of a truncated HDR file, or loops for ever.
struct Source {
    std::string_view unread;
    bool ran_out = false;

    static int read(void* self, char* out, int wanted) {
        Source& source = *static_cast<Source*>(self);
        if (source.unread.empty()) {
            source.ran_out = true;
            *out = '\x81';  // In HDR, a run of one pixel. Zero is a run of none, hence the loop.
            return 1;
        }
        const auto given = static_cast<int>(source.unread.copy(out, wanted));
        source.unread.remove_prefix(given);
        // A large request may be stb reading ahead; one for a single HDR pixel must be met in full.
        source.ran_out |= given < wanted && wanted <= 4;
        return given;
    }

    static void skip(void* self, int count) {
        std::string_view& unread = static_cast<Source*>(self)->unread;
        unread.remove_prefix(std::min<std::size_t>(count, unread.size()));
    }

    static int at_end(void* self) { return static_cast<Source*>(self)->unread.empty() ? 1 : 0; }
};

constexpr stbi_io_callbacks callbacks{Source::read, Source::skip, Source::at_end};

/// Runs one of stb's loaders, and passes every value it yields through `to_linear`.
template <class Loader, class Conversion>
Image decode(std::string_view bytes, std::string_view format, Loader load, Conversion to_linear) {
    const auto invalid = [format](std::string_view cause) {
        return InputError(fmt::format("not a complete, valid {} file ({}); copy or export it again",
                                      format, cause));
    };
    int width = 0;
    int height = 0;
    int stored_channels = 0;
    Source header{bytes};
    if (stbi_info_from_callbacks(&callbacks, &header, &width, &height, &stored_channels) == 0) {
        throw invalid("its header is unreadable, or describes an unsupported kind or size");
    }
    require_sensible_size(width, height);

    Source source{bytes};
    auto* const values = load(&callbacks, &source, &width, &height, &stored_channels, STBI_rgb);
    const std::unique_ptr<void, void (*)(void*)> owner(values, stbi_image_free);
    if (source.ran_out) {
        throw invalid("it ends early");
    }
    if (values == nullptr) {
        const char* const reason = stbi_failure_reason();
        throw invalid(reason != nullptr ? reason : "its pixels are unreadable");
    }

    Image image(width, height);
    const auto* next = values;
    for (Rgb& pixel : image.pixels) {
        for (float& channel : pixel.channels) {
            channel = to_linear(*next++);
        }
    }
    return image;
}

/// stb would convert between HDR and integer pixels silently, with a gamma of its own.
bool holds_hdr(std::string_view bytes) {
    Source source{bytes};
    return stbi_is_hdr_from_callbacks(&callbacks, &source) != 0;
}

std::uint8_t to_srgb_byte(float linear) {
    return linear > 0 ? std::lround(255.0F * linear_to_srgb(std::min(linear, 1.0F))) : 0;
}

}  // namespace

Image decode_hdr(std::string_view bytes) {
    if (!holds_hdr(bytes)) {
        throw InputError("not a Radiance HDR file; give it the extension of its real format");
    }
    return decode(bytes, "HDR", stbi_loadf_from_callbacks, [](float value) { return value; });
}

Image decode_png_or_jpeg(std::string_view bytes, Encoding encoding) {
    // stb widens 8 bits to 16 exactly, so one table serves both depths.
    std::vector<float> linear(65536);
    for (int code = 0; code < std::ssize(linear); ++code) {
        const float value = static_cast<float>(code) / 65535.0F;
        linear[code] = encoding == Encoding::srgb ? srgb_to_linear(value) : value;
    }
    return decode(bytes, "PNG or JPEG", stbi_load_16_from_callbacks,
                  [&linear](std::uint16_t code) { return linear[code]; });
}

std::string encode_png(const Image& display) {
    std::vector<std::uint8_t> codes;
    codes.reserve(3 * display.pixels.size());
    for (const Rgb& pixel : display.pixels) {
        for (const float channel : pixel.channels) {
            codes.push_back(to_srgb_byte(channel));
        }
    }

    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    if (codes.empty() || stbi_write_png_to_func(append, &bytes, display.width, display.height, 3,
                                                codes.data(), 3 * display.width) == 0) {
        throw std::runtime_error(
            fmt::format("cannot encode a PNG of {} x {} pixels", display.width, display.height));
    }
    return bytes;
}

}  // namespace pellucid
