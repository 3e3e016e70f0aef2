// The web page of a comparison: the files in page/, with the numbers and pictures put in.

#include <Imath/half.h>
#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <zlib.h>

#include "core/image/sheet.h"
#include "tools/compare/page_files.h"
#include "tools/compare/results.h"

namespace pellucid {
namespace {

std::string deflated(std::vector<Bytef> bytes) {
    z_stream stream{};
    // Noise has no repeats to search for, so only runs are.
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK) {
        throw std::bad_alloc();
    }
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = bytes.data();
    stream.avail_in = bytes.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

/// Without the padding, which browsers do not need.
std::string base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() * 8 + 5) / 6, '\0');
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t at = i * 6 / 8;
        const unsigned pair =
            static_cast<unsigned char>(bytes[at]) << 8U |
            (at + 1 < bytes.size() ? static_cast<unsigned char>(bytes[at + 1]) : 0);
        text[i] = digits[pair >> (10 - i * 6 % 8) & 63U];
    }
    return text;
}

/// A value for each pixel, as a JSON string that `unpack` in pictures.js reads. Each is a 16-bit
/// float, less the bits of the one before. All low bytes come before all high ones.
template <class Value>
std::string packed_plane(std::size_t pixels, Value value_at) {
    std::vector<Bytef> bytes(2 * pixels);
    std::uint16_t last = 0;
    for (std::size_t i = 0; i < pixels; ++i) {
        const std::uint16_t bits =
            Imath::half(std::clamp<float>(value_at(i), -HALF_MAX, HALF_MAX)).bits();
        const std::uint16_t step = bits - std::exchange(last, bits);
        bytes[i] = step & 0xFFU;
        bytes[pixels + i] = step >> 8U;
    }
    return '"' + base64(deflated(std::move(bytes))) + '"';
}

/// Red, green and blue in multiples of `unit`, and then FLIP.
std::string packed_pictures(const Results& results, float unit) {
    constexpr std::size_t planes_each = 4;
    std::vector<std::string> planes(planes_each * results.entries.size());
    tbb::parallel_for(std::size_t{0}, planes.size(), [&](std::size_t index) {
        const Entry& entry = results.entries[index / planes_each];
        const int channel = static_cast<int>(index % planes_each);
        planes[index] = packed_plane(entry.flip_map.pixels.size(), [&](std::size_t i) {
            return channel < 3 ? entry.rendering.picture.mean.pixels[i][channel] / unit
                               : entry.flip_map.pixels[i];
        });
    });
    return fmt::format("[{}]", fmt::join(planes, ","));
}

/// Each pixel has a bit for each region that it is in.
std::string packed_regions(const Results& results) {
    std::vector<unsigned char> bits(results.reference().flip_map.pixels.size());
    for (std::size_t kind = 0; kind < results.regions.pixels.size(); ++kind) {
        for (const std::size_t pixel : results.regions.pixels[kind]) {
            bits[pixel] |= 1U << kind;
        }
    }
    return packed_plane(bits.size(), [&](std::size_t i) { return bits[i]; });
}

/// The sRGB bytes of a map's colours, from `least` to 1.
template <class Map>
std::string palette(float least, Map map) {
    Grid<float> values(255, 1);
    for (int i = 0; i < values.width; ++i) {
        values.pixels[i] = mix(least, 1.0F, static_cast<float>(i) / (values.width - 1));
    }
    std::vector<long> bytes;
    for (const Rgb colour : map(values).pixels) {
        for (const float channel : colour.channels) {
            bytes.push_back(std::lround(255 * linear_to_srgb(channel)));
        }
    }
    return fmt::format("[{}]", fmt::join(bytes, ","));
}

/// In JSON a "<" can only be in a string, where this keeps it from ending the script element.
std::string script_safe(std::string_view json) {
    std::string safe;
    for (const char letter : json) {
        safe += letter == '<' ? "\\u003c" : std::string(1, letter);
    }
    return safe;
}

}  // namespace

std::string to_page(const Results& results) {
    const Scene& scene = results.scene();
    const Estimate& truth = results.reference().rendering.picture;
    const float level = mean(mean_over(truth.mean, results.scored));
    const float unit = std::exp2(std::round(std::log2(level)));
    const auto standard_error = [&](std::size_t i) {
        return std::sqrt(mean(truth.variance.pixels[i])) / unit;
    };
    const auto signed_map = [](const Grid<float>& values) { return signed_error_map(values, 1); };
    const std::string data = fmt::format(
        R"({{"report":{},"scene":{},"file":{},"version":"{}","width":{},"height":{},"exposure":{},)"
        R"("filmic":{},"smoothing":{},"level":{},"unit":{},"signedPalette":{},"flipPalette":{},)"
        R"("regionBits":{},"standardError":{},"planes":{}}})",
        script_safe(to_json(results)), script_safe(scene.source.dump()),
        script_safe(in_quotes(scene.source.files().front().filename().string())), version(),
        truth.mean.width, truth.mean.height, scene.tone.exposure,
        scene.tone.curve == ToneCurve::filmic, results.smoothing(), level, unit,
        palette(-1, signed_map), palette(0, flip_map), packed_regions(results),
        packed_plane(truth.mean.pixels.size(), standard_error), packed_pictures(results, unit));

    using namespace page_files;
    return fmt::format(fmt::runtime(compare_html), fmt::arg("style", page_css),
                       fmt::arg("data", data),
                       fmt::arg("script", fmt::format("{}{}{}{}{}{}", elements_js, pictures_js,
                                                      tables_js, charts_js, viewer_js, main_js)));
}

}  // namespace pellucid
