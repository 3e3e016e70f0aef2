#include "tools/compare/diff.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "core/image/flip.h"
#include "core/image/sheet.h"
#include "core/io/file.h"
#include "core/io/image_file.h"
#include "tools/compare/frame.h"
#include "tools/render.h"

namespace pellucid {
namespace {

using Json = nlohmann::ordered_json;

void check_request(const DiffRequest& request) {
    constexpr double coarsest = 10;  // Below this, FLIP's feature filters fall between pixels.
    constexpr double finest = 500;
    if (const auto ppd = request.pixels_per_degree; ppd && (*ppd < coarsest || *ppd > finest)) {
        throw InputError(
            fmt::format("--ppd {}: expected a number from {} to {}", *ppd, coarsest, finest));
    }
    if (!request.map.empty()) {
        require_picture_name(request.map);
        require_writable(request.map);
        require_not_frame(request.reference, request.map);
        require_not_frame(request.test, request.map);
    }
}

double rms_difference(const Image& a, const Image& b) {
    double total = 0;
    for (std::size_t pixel = 0; pixel < a.pixels.size(); ++pixel) {
        for (int channel = 0; channel < 3; ++channel) {
            total += square(double{a.pixels[pixel][channel]} - b.pixels[pixel][channel]);
        }
    }
    return std::sqrt(total / (3.0 * static_cast<double>(a.pixels.size())));
}

/// FLIP's own summary. Its quartiles weigh each pixel by its error.
Json pooled(std::vector<float> errors) {
    const double total = std::accumulate(errors.begin(), errors.end(), 0.0);
    const auto [least, greatest] = std::ranges::minmax(errors);
    std::array<float, 3> quartiles{};
    for (int i = 0; i < 3; ++i) {
        // Halves the range that holds it, which is quicker than sorting.
        double wanted = total * (i + 1) / 4;
        std::span<float> range(errors);
        while (range.size() > 1) {
            const std::size_t half = range.size() / 2;
            std::ranges::nth_element(range, range.begin() + half);
            const double below = std::accumulate(range.begin(), range.begin() + half, 0.0);
            range = below > wanted ? range.first(half) : range.subspan(half);
            wanted -= below > wanted ? 0 : below;
        }
        quartiles[i] = range.front();
    }
    return {{"flip", total / static_cast<double>(errors.size())},
            {"flip_range", {least, greatest}},
            {"flip_weighted_quartiles", quartiles}};
}

std::string encode_map(const std::filesystem::path& file, const Image& reference, const Image& test,
                       const Grid<float>& flip) {
    if (extension_of(file) == ".png") {
        return encode_png(flip_map(flip));
    }
    std::vector<ExrChannel> channels{{"R", {}}, {"G", {}}, {"B", {}}, {"flip", flip.pixels}};
    for (int i = 0; i < 3; ++i) {
        std::ranges::transform(test.pixels, reference.pixels,
                               std::back_inserter(channels[i].values),
                               [i](Rgb a, Rgb b) { return a[i] - b[i]; });
    }
    return encode_exr(flip.width, flip.height, channels, {});
}

}  // namespace

Report diff(const DiffRequest& request, const Audience& audience) {
    check_request(request);
    const Image reference = read_image(request.reference, Encoding::srgb);
    const Image test = read_frame(request.test, reference.width, reference.height, "the reference");

    std::vector<std::string> warnings = frame_faults(test, reference, {});
    const bool is_hdr = holds_radiance(request.reference) && holds_radiance(request.test);
    if (holds_radiance(request.reference) != holds_radiance(request.test)) {
        warnings.emplace_back(
            "one image holds radiance and the other display colours, so any tone curve counts as "
            "error; save both as EXR");
    }
    for (const std::string& warning : warnings) {
        audience.tell(fmt::format("{}: {}", request.test, warning));
    }

    const auto ppd =
        static_cast<float>(request.pixels_per_degree.value_or(default_pixels_per_degree));
    const Exposures exposures = is_hdr ? flip_exposures(reference.pixels) : Exposures{};
    const Grid<float> flip =
        is_hdr ? hdr_flip(reference, test, exposures, ppd) : ldr_flip(reference, test, ppd);
    if (!request.map.empty()) {
        write_file(request.map, encode_map(request.map, reference, test, flip));
    }

    const double rmse = rms_difference(test, reference);
    const Rgb level = average(reference);
    const double error = rmse == 0 ? 0 : rmse / std::abs(mean(level));
    const Rgb bias = ratio_or_zero(average(test) - level, level);
    Json json{{"rmse", rmse}, {"error", error}, {"bias", bias.channels}};
    json.update(pooled(flip.pixels));
    json["flip_mode"] = is_hdr ? "HDR" : "LDR";
    if (is_hdr) {
        json["flip_exposures"] = {
            {"first", exposures.first}, {"last", exposures.last}, {"count", exposures.count}};
    }
    json["warnings"] = warnings;
    return {fmt::format("rmse   {:.6g}\nerror  {:.6g}\nbias   {:+.4f}\nflip   {:.6f} ({})\n", rmse,
                        error, fmt::join(bias.channels, " "), json["flip"].get<double>(),
                        is_hdr ? "HDR" : "LDR"),
            json.dump(), excess_error(request.test, error, request.max_error)};
}

}  // namespace pellucid
