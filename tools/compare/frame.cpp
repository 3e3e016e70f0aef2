#include "tools/compare/frame.h"

#include <fmt/core.h>

#include <numeric>

#include "core/error.h"
#include "core/io/file.h"
#include "core/io/image_file.h"

namespace pellucid {
namespace {

struct Turn {
    bool flips_x = false;
    bool flips_y = false;
    const char* text = "";
};

constexpr std::array<Turn, 3> turns{{{false, true, "flipped vertically (upside down)"},
                                     {true, false, "flipped horizontally (mirrored)"},
                                     {true, true, "flipped both ways (turned by 180 degrees)"}}};

/// The mean colours of coarse blocks of some pixels. Noise and sharp detail average out in them.
std::vector<Rgb> blocks_of(const Image& image, const Region& pixels, const Turn& turn = {}) {
    constexpr double wanted_blocks = 1000;
    const int side = 1 + static_cast<int>(std::sqrt(std::ssize(pixels) / wanted_blocks));
    Grid<RgbMean> sums(image.width / side + 1, image.height / side + 1);
    for (const std::size_t pixel : pixels) {
        const int x = static_cast<int>(pixel % image.width);
        const int y = static_cast<int>(pixel / image.width);
        sums.at(x / side, y / side)
            .add(image.at(turn.flips_x ? image.width - 1 - x : x,
                          turn.flips_y ? image.height - 1 - y : y));
    }
    std::vector<Rgb> blocks;
    for (const RgbMean& block : sums.pixels) {
        if (is_finite(block.value())) {  // An empty block has no mean.
            blocks.push_back(block.value());
        }
    }
    return blocks;
}

/// One less the correlation of brightness. The square root keeps highlights from deciding it.
double unlikeness(const std::vector<Rgb>& a, const std::vector<Rgb>& b) {
    const auto centred = [](const std::vector<Rgb>& blocks) {
        std::vector<double> values(blocks.size());
        std::ranges::transform(blocks, values.begin(), [](Rgb c) { return safe_sqrt(mean(c)); });
        const double level = std::reduce(values.begin(), values.end()) / std::ssize(values);
        std::ranges::for_each(values, [level](double& value) { value -= level; });
        return values;
    };
    const auto dot = [](const auto& x, const auto& y) {
        return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
    };
    const std::vector<double> x = centred(a);
    const std::vector<double> y = centred(b);
    return 1 - dot(x, y) / std::sqrt(dot(x, x) * dot(y, y));
}

/// The turn that makes the frame far more like the reference, if there is one.
std::optional<Turn> find_turn(const Image& frame, const Image& reference, const Region& pixels) {
    constexpr std::size_t fewest_pixels = 16;  // Fewer could match by chance.
    const std::vector<Rgb> truth = blocks_of(reference, pixels);
    const double as_it_is = unlikeness(blocks_of(frame, pixels), truth);
    std::optional<Turn> best;
    double least = std::min(as_it_is / 4 - 0.001, 0.25);
    for (const Turn& turn : turns) {
        const double turned = unlikeness(blocks_of(frame, pixels, turn), truth);
        if (turned < least && pixels.size() >= fewest_pixels) {
            least = turned;
            best = turn;
        }
    }
    return best;
}

/// The ratio of the means, if dividing by it removes most of the difference. The nearer that it is
/// to 1, the more it must remove, since a shader may simply be a little dark.
std::optional<double> find_factor(const std::vector<Rgb>& frame, const std::vector<Rgb>& truth) {
    const auto total = [](const std::vector<Rgb>& blocks) {
        return double{sum(std::accumulate(blocks.begin(), blocks.end(), Rgb{}))};
    };
    const auto misfit = [&](double factor) {
        double difference = 0;
        for (std::size_t i = 0; i < frame.size(); ++i) {
            for (int channel = 0; channel < 3; ++channel) {
                difference += std::abs(frame[i][channel] / factor - truth[i][channel]);
            }
        }
        return difference / total(truth);
    };
    const double factor = total(frame) / total(truth);
    const double size = std::abs(std::log(factor));
    const bool is_clear = std::isfinite(size) && size > 0.05 &&
                          misfit(factor) < std::min(misfit(1) * std::min(size, 0.5), 0.35);
    return is_clear ? std::optional(factor) : std::nullopt;
}

std::string describe_factor(double factor) {
    const double size = std::max(factor, 1 / factor);
    std::string advice = "check the exposure and the lights' units";
    for (const auto& [value, name] : {std::pair{pi, "pi"}, {2 * pi, "2 pi"}, {4 * pi, "4 pi"}}) {
        if (std::abs(size / value - 1) < 0.1) {
            advice = fmt::format("that is about {}{}, so {}, and the 1/pi of diffuse reflection",
                                 factor > 1 ? "" : "1 over ", name, advice);
        }
    }
    return fmt::format("it is off by a constant factor: {:.3g} times the reference; {}", factor,
                       advice);
}

}  // namespace

bool holds_radiance(const std::filesystem::path& file) {
    return extension_of(file) == ".exr" || extension_of(file) == ".hdr";
}

Image read_frame(const std::filesystem::path& file, int width, int height,
                 std::string_view counterpart) {
    Image frame = read_image(file, Encoding::srgb);
    if (frame.width != width || frame.height != height) {
        throw InputError(fmt::format(
            "{}: its size is {} x {} pixels, but that of {} is {} x {}; make them the same size",
            file.string(), frame.width, frame.height, counterpart, width, height));
    }
    return frame;
}

void require_not_frame(const std::filesystem::path& frame, const std::filesystem::path& output) {
    if (std::error_code absent; std::filesystem::equivalent(frame, output, absent)) {
        throw InputError(fmt::format(
            "{}: this image is being scored, and would be overwritten; choose another output",
            output.string()));
    }
}

std::vector<std::string> frame_faults(const Image& frame, const Image& reference,
                                      const Region& subject) {
    Region all(reference.pixels.size());
    std::iota(all.begin(), all.end(), 0);
    const Region& pixels = subject.empty() ? all : subject;

    // The whole picture shows a turn best, unless the frame has another background.
    std::optional<Turn> turn = find_turn(frame, reference, all);
    if (!turn && !subject.empty()) {
        turn = find_turn(frame, reference, subject);
    }
    std::vector<std::string> faults;
    if (turn) {
        faults.push_back(fmt::format("it seems to be {}; save it from the top left", turn->text));
    }
    const std::vector<Rgb> blocks = blocks_of(frame, pixels, turn.value_or(Turn{}));
    const std::vector<Rgb> truth = blocks_of(reference, pixels);
    if (const std::optional<double> factor = find_factor(blocks, truth)) {
        faults.push_back(describe_factor(*factor));
    } else if (std::ranges::all_of(blocks, is_black) && !std::ranges::all_of(truth, is_black)) {
        faults.emplace_back("it is black; check that the right buffer was captured");
    }
    return faults;
}

std::string excess_error(const std::string& name, double error, std::optional<double> limit) {
    return !limit || error <= *limit
               ? ""
               : fmt::format("{}: the error is {:.4g}, above --max-error {}", name, error, *limit);
}

}  // namespace pellucid
