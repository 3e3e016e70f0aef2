#include "core/io/image_file.h"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>
#include "tests/support/catch.h"

#include "core/error.h"
#include "core/io/file.h"
#include "tests/support/files.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Catch::StartsWith;
using testing::ScratchFolder;

Image read_back(std::string_view name, std::string_view bytes,
                Encoding encoding = Encoding::linear) {
    return read_image(ScratchFolder().write(name, bytes), encoding);
}

/// The message with which a file is refused, after the file's name.
std::string refusal(std::string_view name, std::string_view bytes) {
    const ScratchFolder folder;
    const std::string path = folder.write(name, bytes);
    try {
        read_image(path, Encoding::linear);
    } catch (const InputError& error) {
        CHECK_THAT(error.what(), StartsWith(path + ": "));
        return std::string(error.what()).substr(path.size());
    }
    FAIL("the file was accepted");
    return {};
}

std::string hdr_header(int width, int height) {
    return fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", height, width);
}

/// 8 x 12 pixels of (1, 0.5, 0.25): the mantissas 128, 64 and 32, times 2^(129 - 136).
std::string hdr_file(bool run_length_encoded) {
    const std::string encoded_row("\x02\x02\x00\x08\x88\x80\x88\x40\x88\x20\x88\x81", 12);
    std::string bytes = hdr_header(8, 12);
    for (int i = 0; i < (run_length_encoded ? 12 : 8 * 12); ++i) {
        bytes += run_length_encoded ? encoded_row : "\x80\x40\x20\x81";
    }
    return bytes;
}

std::string small_exr() {
    return encode_exr(2, 1,
                      {{"R", {1.0000001F, -2}},
                       {"G", {3e38F, 1e-30F}},
                       {"B", {3e38F, 0}},
                       {"variance.R", {7, 7}}},
                      {{"pellucid.seed", "forty-two"}});
}

double channel_mean(const Image& image, int channel) {
    double total = 0;
    for (const Rgb& pixel : image.pixels) {
        total += pixel[channel];
    }
    return total / static_cast<double>(image.pixels.size());
}

void check_facts(const Image& image, const nlohmann::json& facts, double margin) {
    REQUIRE(image.width == facts["width"].get<int>());
    REQUIRE(image.height == facts["height"].get<int>());
    for (int channel = 0; channel < 3; ++channel) {
        const int stored = facts["channels"].get<int>() < 3 ? 0 : channel;
        if (facts.contains("mean")) {
            CHECK(channel_mean(image, channel) ==
                  Approx(facts["mean"][stored].get<double>()).margin(margin));
        }
        if (facts.contains("top_left")) {
            CHECK(image.at(0, 0)[channel] == Approx(facts["top_left"][stored].get<double>()));
        }
    }
    const bool range_includes_alpha = facts["channels"].get<int>() == 4;
    if (facts.contains("max") && !range_includes_alpha) {
        const Rgb lowest = std::ranges::min(image.pixels, {}, min_channel);
        const Rgb highest = std::ranges::max(image.pixels, {}, max_channel);
        CHECK(min_channel(lowest) == Approx(facts["min"].get<double>()));
        CHECK(max_channel(highest) == Approx(facts["max"].get<double>()));
    }
    if (facts.contains("brightest_pixel")) {
        const auto [x, y] = facts["brightest_pixel"].get<std::array<int, 2>>();
        CHECK(max_channel(image.at(x, y)) == Approx(facts["max"].get<double>()));
    }
}

TEST_CASE("an EXR keeps every bit of its floats, and its attributes", "[image]") {
    const Image image = read_back("a.EXR", small_exr(), Encoding::srgb);
    REQUIRE(image.width == 2);
    REQUIRE(image.height == 1);
    CHECK(image.at(0, 0) == Rgb{1.0000001F, 3e38F, 3e38F});
    CHECK(image.at(1, 0) == Rgb{-2, 1e-30F, 0});
    // An attribute is stored as its name, its type, its length and its text.
    CHECK_THAT(small_exr(),
               Contains(std::string("pellucid.seed\0string\0\x09\0\0\0forty-two", 34)));
    CHECK(small_exr() == read_file(ScratchFolder().write("b.exr", small_exr())));
}

TEST_CASE("an EXR channel must have a value for each pixel", "[image]") {
    CHECK_THROWS_AS(encode_exr(2, 2, {{"R", {1, 2, 3}}}, {}), std::invalid_argument);
}

TEST_CASE("a lone EXR channel is grey, and an ambiguous pair is refused", "[image]") {
    CHECK(read_back("a.exr", encode_exr(1, 1, {{"Z", {3}}}, {})).at(0, 0) == Rgb{3});
    CHECK(read_back("a.exr", encode_exr(1, 1, {{"A", {1}}, {"Z", {3}}}, {})).at(0, 0) == Rgb{3});
    CHECK_THAT(refusal("a.exr", encode_exr(1, 1, {{"U", {1}}, {"V", {3}}}, {})), Contains("U, V"));
}

TEST_CASE("an EXR's picture is found among its layers", "[image]") {
    const auto with_layers = [](const std::vector<std::string>& layers) {
        std::vector<ExrChannel> channels{{"View.Depth.Z", {9}}};
        for (std::size_t i = 0; i < 3 * layers.size(); ++i) {
            channels.push_back({layers[i / 3] + "RGB" [i % 3], { static_cast<float>(i) }});
        }
        return encode_exr(1, 1, channels, {});
    };
    CHECK(read_back("a.exr", with_layers({"diffuse."})).at(0, 0) == Rgb{0, 1, 2});
    CHECK(read_back("a.exr", with_layers({"Combined.", ""})).at(0, 0) == Rgb{3, 4, 5});
    CHECK(read_back("a.exr", with_layers({"View.AO.", "View.Combined."})).at(0, 0) == Rgb{3, 4, 5});
    CHECK_THAT(refusal("a.exr", with_layers({"left.", "right."})), Contains("left.B, left.G"));
}

TEST_CASE("a value that is not finite is refused with its pixel", "[image]") {
    for (const float bad : {infinity, -infinity, std::numeric_limits<float>::quiet_NaN()}) {
        CHECK_THAT(refusal("a.exr", encode_exr(3, 2, {{"Y", {0, 0, 0, 0, 0, bad}}}, {})),
                   Contains("pixel (2, 1)"));
    }
}

TEST_CASE("a PNG holds the nearest sRGB codes", "[image]") {
    Image display(1, 2);
    display.pixels = {{0.18F, 0.5F, 0.002F}, {-1, 2, std::numeric_limits<float>::quiet_NaN()}};
    const Image codes = read_back("a.png", encode_png(display));
    CHECK(codes.at(0, 0)[0] * 255 == Approx(118));  // from 117.6
    CHECK(codes.at(0, 0)[1] * 255 == Approx(188));  // from 187.5
    CHECK(codes.at(0, 0)[2] * 255 == Approx(7));    // from 6.6
    CHECK(codes.at(0, 1) == Rgb{0, 1, 0});

    const Image decoded = read_back("a.png", encode_png(display), Encoding::srgb);
    CHECK(decoded.at(0, 0)[0] == Approx(0.181164));
    CHECK(decoded.at(0, 1) == Rgb{0, 1, 0});
}

TEST_CASE("an HDR file is linear, with or without run-length encoding", "[image]") {
    const Image image = read_back("a.hdr", hdr_file(GENERATE(false, true)), Encoding::srgb);
    CHECK(image.pixels == std::vector<Rgb>(96, Rgb{1, 0.5F, 0.25F}));
}

TEST_CASE("a file cut short at any byte is refused", "[image]") {
    const std::vector<std::pair<std::string, std::string>> files{
        {"flat.hdr", hdr_file(false)},
        {"encoded.hdr", hdr_file(true)},
        {"a.exr", small_exr()},
        {"a.png", encode_png(Image(4, 4, Rgb{0.5F}))}};
    for (const auto& [name, bytes] : files) {
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            CAPTURE(name, size);
            refusal(name, bytes.substr(0, size));
        }
    }
}

TEST_CASE("an absurd size is refused from the header alone", "[image]") {
    CHECK_THAT(refusal("a.hdr", hdr_header(16385, 16384)), Contains("scale it down"));
    CHECK_THAT(refusal("a.hdr", hdr_header(0, 4)), Contains("at least one"));

    // The data window is four little-endian integers; this sets the top byte of its last column.
    std::string exr = small_exr();
    exr[exr.find("dataWindow") + sizeof("dataWindow") + sizeof("box2i") + 4 + 11] = '\x10';
    CHECK_THAT(refusal("a.exr", exr), Contains("scale it down"));
}

TEST_CASE("a missing or misnamed image is refused", "[image]") {
    CHECK_THROWS_AS(read_image(ScratchFolder() / "absent.png", Encoding::srgb), InputError);
    CHECK_THAT(refusal("a.tiff", "II*"), Contains(".exr, .hdr, .png"));
    CHECK_THAT(refusal("a.png", hdr_file(true)), Contains("not a PNG file"));
    CHECK_THAT(refusal("a.jpg", encode_png(Image(1, 1))), Contains("not a JPEG file"));
    CHECK_THAT(refusal("a.hdr", encode_png(Image(1, 1))), Contains("not a Radiance HDR"));
    CHECK_THAT(refusal("a.exr", hdr_file(true)), Contains("valid EXR"));
}

TEST_CASE("third-party images read as other decoders read them", "[image][shared]") {
    const auto shared = testing::shared_folder();
    if (!shared) {
        return;
    }
    const auto expected =
        nlohmann::json::parse(read_file(*shared / "assets/formats/expected.json"));
    for (const auto& entry : expected["images"].items()) {
        const auto path = *shared / "assets" / entry.key();
        CAPTURE(path);
        const std::string bytes = read_file(path);
        if (entry.value().contains("nonfinite_values")) {
            CHECK_THAT(refusal("a.exr", bytes), Contains("pixel ("));
        } else {
            const double margin = path.extension() == ".jpg" ? 2e-3 : 1e-6;
            check_facts(read_image(path, Encoding::linear), entry.value(), margin);
        }
        refusal(path.filename().string(), bytes.substr(0, bytes.size() / 10));
    }
}

TEST_CASE("a JPEG cut short is refused", "[image][shared]") {
    const auto shared = testing::shared_folder();
    if (!shared) {
        return;
    }
    const std::string name = GENERATE("testorig.jpg", "testorig_progressive.jpg");
    const std::string bytes = read_file(*shared / "assets/formats/jpeg" / name);
    for (auto size = std::ssize(bytes) - 1; size > 0; size -= 97) {
        CAPTURE(name, size);
        refusal(name, bytes.substr(0, size));
    }
}

}  // namespace
}  // namespace pellucid
