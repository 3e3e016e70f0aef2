#include <fmt/core.h>

#include "core/image/pyramid.h"
#include "core/io/image_file.h"
#include "core/textures/cells.h"
#include "core/textures/host.h"
#include "core/textures/noise.h"
#include "materials/frost_front.h"
#include "tests/integrators/props.h"

namespace pellucid {
namespace {

template <class Kind = DataTexture>
Texture read(const std::string& json) {
    return Format<Kind>::read(Node::parse(json, "test.json"), {});
}

Vec3d anywhere(Random& random, double width) {
    return Vec3d{random.uniform() - 0.5, random.uniform() - 0.5, random.uniform() - 0.5} * width;
}

const Site somewhere{{0.3F, 0.85F}, {0.37, -1.21, 2.05}, {1e7 + 0.05, 2, 3}};

TEST_CASE("noise is 0.5 on the lattice and on average, smooth, and within 0 and 1", "[textures]") {
    Random random;
    testing::RunningMean mean;
    float least = 1;
    float most = 0;
    float steepest = 0;
    for (int i = 0; i < 20000; ++i) {
        const Vec3d point = anywhere(random, 400);
        const Vec3d whole{std::round(point.x), std::round(point.y), std::round(point.z)};
        mean.add(noise(point));
        least = std::min(least, noise(point));
        most = std::max(most, noise(point));
        // Across the wall of a cell, where a wrong hash or fade would show.
        steepest = std::max(steepest, std::abs(noise({whole.x + 1e-3, point.y, point.z}) -
                                               noise({whole.x - 1e-3, point.y, point.z})) /
                                          2e-3F);
        if (i < 100) {
            REQUIRE(noise(whole) == 0.5F);
        }
    }
    CHECK_THAT(mean.result(), testing::HasMean(0.5, 0.01));
    CHECK((least >= 0 && least < 0.15F && most <= 1 && most > 0.85F));
    CHECK(steepest < 0.51F);  // No gradient has a component above 1, and the range is halved.
}

TEST_CASE("each texture follows its formula, with the listings' defaults", "[textures]") {
    const double s = somewhere.uv.x;
    const double t = somewhere.uv.y;
    const Vec3d p = somewhere.object;
    double fbm = 0;
    double turbulence = 0;
    for (int i = 0; i < 6; ++i) {
        fbm += i < 5 ? std::pow(0.5, i) * (2 * noise(p * 5 * std::pow(5, i)) - 1) : 0;
        turbulence += std::abs(0.5 - noise(p * 4 * std::pow(2, i))) / std::pow(2, i);
    }
    const double d = std::hypot(0.5 - s, 0.5 - t);
    const double angle = std::atan2(t - 0.5, s - 0.5) / pi;
    const std::vector<std::pair<std::string, double>> cases{
        {R"("fbm")", fbm},
        {R"("turbulence")", turbulence},
        {R"("noise", "space": "uv", "frequency": [100, 25])", noise({s * 100, t * 25, 0})},
        {R"("ripple")", std::sin(2 * pi * d * 5) * std::sin(2 * pi * 5 * angle)},
        {R"("ripple", "freq1": 2, "freq2": 3, "phase1": 1, "phase2": 2)",
         std::sin(2 * pi * d * 2 + 1) * std::sin(2 * pi * 3 * angle + 2)},
        {R"("sine")", std::sin(s * 2 * pi * 3)},
        {R"("sine", "space": "world", "frequency": 1)", std::sin(2 * pi * 0.05)},
        {R"("sine", "direction": [3, 4, 0], "phase": 1)",
         std::sin(6 * pi * (0.6 * s + 0.8 * t) + 1)},
        {R"("sine", "warp": [0.25, 0, 0])", std::cos(s * 2 * pi * 3)},
        {R"("sine", "transform": [{"rotate": 90, "axis": [0, 0, 1]}, {"translate": [0, 0.1, 0]}])",
         std::sin(6 * pi * (t - 0.1))},
        {R"("checker", "a": 3, "b": 5)", 3},                     // Square (2, 6).
        {R"("checker", "space": "object", "frequency": 2)", 1},  // Cube (0, -3, 4).
        {R"("gradient", "from": [0, 0.5], "to": [0, 1], "a": 1, "b": 3)", 2.4},
        {R"("gradient", "form": "radial", "from": [0, 0.45], "to": [2, 0.45])", 0.25},
        {R"("gradient", "space": "world")", 1},
        {R"("cells", "space": "uv", "jitter": 0)", std::hypot(0.2, 0.35)},
        {R"("cells", "space": "uv", "jitter": 0, "output": "edge")",
         std::hypot(0.2, 0.65) - std::hypot(0.2, 0.35)},
        {R"("mix", "a": 2, "b": 12, "amount": {"type": "gradient"})", 5},
        {R"("smoothstep", "input": 3, "from": 2, "to": 6)", 5.0 / 32},
        {R"("smoothstep", "input": 3, "from": 3, "to": 3)", 1},
        {R"("quantise", "input": 0.65)", 0.75},
        {R"("ramp", "input": 3, "positions": [0, 2, 6], "values": [9, 1, 5])", 2},
        {R"("abs", "input": {"type": "subtract", "a": 2, "b": 7})", 5},
        {R"("add", "a": {"type": "multiply", "a": 2, "b": 7}, "b": {"type": "divide", "a": 1, "b": 4})",
         14.25},
        {R"("max", "a": {"type": "min", "a": 2, "b": 7}, "b": {"type": "divide", "a": 1, "b": 0})",
         2},
        {R"("power", "a": -2, "b": 3)", -8},
        {R"("power", "a": -2, "b": 0.5)", 0},
        {R"("message", "fallback": 7)", 7},
    };
    for (const auto& [json, expected] : cases) {
        CAPTURE(json);
        CHECK(read(R"({"type": )" + json + "}").scalar_at(somewhere) ==
              Approx(expected).margin(2e-5));
    }
}

TEST_CASE("cells are as far apart as their density says", "[textures]") {
    // With one point to a unit cube, the balls of radius r about them fill 4/3 pi r^3 of space,
    // less the few that overlap. And a distance changes no faster than the point moves.
    Random random;
    testing::RunningMean filled;
    float fastest = 0;
    for (int i = 0; i < 200000; ++i) {
        const Vec3d point = anywhere(random, 300);
        const Cells::Nearest here = Cells{}.nearest(point);
        filled.add((here.distance < 0.3F ? 1 : 0) + (here.next < 0.3F ? 1 : 0));
        if (i < 20000) {
            const Cells::Nearest there = Cells{}.nearest(point + Vec3d{0.03, 0.04, 0});
            fastest = std::max({fastest, std::abs(here.distance - there.distance),
                                std::abs(here.next - there.next)});
        }
    }
    CHECK_THAT(filled.result(), testing::HasMean(4 * pi / 3 * 0.027, 0.025));
    CHECK(fastest < 0.0501F);
}

TEST_CASE("a wide blur leaves a texture's mean, and a narrow one changes nothing", "[textures]") {
    const std::string type = GENERATE("noise", "fbm", "turbulence", "cells", "sine", "checker");
    const Texture texture = read(fmt::format(R"({{"type": "{}", "space": "object"}})", type));
    CAPTURE(type);
    CHECK(texture.scalar_at(somewhere, {.object = 10}) ==
          Approx(texture.scalar_average()).margin(type == "turbulence" ? 0.004 : 0.015));
    CHECK(texture.scalar_at(somewhere, {{9, 9}, 1e-6F, 9}) == Approx(texture.scalar_at(somewhere)));
}

TEST_CASE("mip levels keep the mean of an image of any size", "[textures]") {
    Image image(7, 5);
    image.at(6, 4) = Rgb{35.0F};
    CHECK(Pyramid(image, Edge::repeat).at({0.2F, 0.3F}, {2, 2})[0] == Approx(1));

    Image stripes(8, 8);
    for (int y = 0; y < 8; ++y) {
        stripes.at(0, y) = Rgb{1.0F};
    }
    const Pyramid pyramid(stripes, Edge::clamp);
    CHECK(pyramid.at({0, 0.5F}, {})[0] == 1);
    CHECK(pyramid.at({0, 0.5F}, {0.25F, 0})[0] == Approx(0.5));
    CHECK(pyramid.at({0, 0.5F}, {0, 0.5F})[0] == Approx(0.25));
}

TEST_CASE("an image inside another texture is a colour only where that one is", "[textures]") {
    const testing::ScratchFolder folder;
    const std::string image =
        fmt::format(R"({{"type": "image", "file": {}}})",
                    in_quotes(folder.write("a.png", encode_png(Image(1, 1, Rgb{0.2158605F})))
                                  .string()));  // Byte 128.
    const std::string doubled = fmt::format(R"({{"type": "multiply", "a": {}, "b": 2}})", image);
    CHECK(read<Texture>(doubled).scalar_at({}) == Approx(2 * 0.2158605));
    CHECK(read<DataTexture>(doubled).scalar_at({}) == Approx(2 * 128 / 255.0));
    CHECK(read<Texture>(fmt::format(R"({{"type": "mix", "amount": {}}})", image)).scalar_at({}) ==
          Approx(128 / 255.0));
}

TEST_CASE("a message is read where the surface was before it moved", "[textures]") {
    Host host;
    host.messages["hump"] = read(R"({"type": "gradient", "space": "world"})");
    const Site site{{}, {0.25, 0, 0}, {0.75, 0, 0}, &host};
    CHECK(read(R"({"type": "message", "fallback": 7})").scalar_at(site) == Approx(0.25));
    CHECK(read(R"({"type": "message", "name": "other", "fallback": 7})").scalar_at(site) == 7);
}

TEST_CASE("frost creeps up from nothing to everything, and never recedes", "[textures][frost]") {
    const Host host{.bounds = {{-5, 10, -5}, {5, 30, 5}}};
    FrostFront front;
    const auto cover = [&](float growth, Vec3d point) {
        front.growth = ScalarTexture(growth);
        return front.cover({.object = point, .host = &host});
    };
    Random random;
    std::array<int, 2> at_middle{};  // Bare points and frosted ones.
    for (int i = 0; i < 500; ++i) {
        const Vec3d point = anywhere(random, 10);
        const Vec3d within{point.x, 20 + 2 * point.y, point.z};
        const float growth = random.uniform();
        REQUIRE(cover(1e-4F, within) < 1e-3F);
        REQUIRE(cover(1 - 1e-4F, within) > 0.999F);
        REQUIRE(cover(growth * 0.98F, within) <= cover(growth, within));
        REQUIRE(cover(0.5F, {point.x, 16, point.z}) == 1);
        REQUIRE(cover(0.5F, {point.x, 24, point.z}) == 0);
        ++at_middle[cover(0.5F, {point.x, 19.7, point.z}) > 0.5F ? 1 : 0];
    }
    CHECK(std::min(at_middle[0], at_middle[1]) > 50);
}

}  // namespace
}  // namespace pellucid
