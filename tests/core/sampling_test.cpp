#include <set>
#include "tests/support/catch.h"

#include "core/io/image_file.h"
#include "core/lights/light.h"
#include "core/sampling/distribution.h"
#include "core/sampling/sampler.h"
#include "tests/support/chi_square.h"
#include "tests/support/files.h"
#include "tests/support/statistics.h"

namespace pellucid {
namespace {

using testing::chi_square;
using testing::chi_square_limit;
using testing::chi_square_on_sphere;

Lights make_light(const std::string& json, const std::filesystem::path& file = "test.json") {
    return light_catalog().read(Node::parse(json, file))({});
}

void check_light_sampling(const Light& light, Vec3 axis) {
    const auto sample = [&](Random& random) {
        return light.sample({}, random.uniform2()).to_light;
    };
    const auto density = [&](Vec3 direction) { return light.emission({{}, direction}).density; };
    CHECK(chi_square_on_sphere(sample, density, axis, 40'000) < chi_square_limit);
}

/// A dim sky that brightens to the right and upward, with a lamp across the map's seam.
void write_sky(const testing::ScratchFolder& folder) {
    std::vector<float> values;
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 64; ++x) {
            const bool is_lamp = (x == 0 || x == 63) && y == 10;
            values.push_back(is_lamp ? 500 : static_cast<float>(x + 32 - y) / 64);
        }
    }
    static_cast<void>(folder.write("sky.exr", encode_exr(64, 32, {{"Y", values}}, {})));
}

TEST_CASE("the chi-square test rejects a density that is 5% off", "[sampling]") {
    const auto sample = [](Random& random) { return Cone{}.sample(random.uniform2()); };
    CHECK(chi_square_on_sphere(sample, [](Vec3) { return 1 / (4 * pi); }) < chi_square_limit);
    CHECK(chi_square_on_sphere(sample, [](Vec3 v) { return (1 + 0.1 * v.x) / (4 * pi); }) >
          chi_square_limit);
}

TEST_CASE("cosine and disc samples have their densities", "[sampling]") {
    CHECK(chi_square_on_sphere([](Random& random) { return sample_cosine(random.uniform2()); },
                               [](Vec3 v) { return std::max(v.z, 0.0F) / pi; }) < chi_square_limit);
    // A uniform disc, lifted onto the hemisphere, is cosine distributed.
    const auto lifted = [](Random& random) {
        const Vec3 point = sample_unit_disc(random.uniform2());
        return Vec3{point.x, point.y, safe_sqrt(1 - squared_length(point))};
    };
    CHECK(chi_square_on_sphere(lifted, [](Vec3 v) { return std::max(v.z, 0.0F) / pi; }) <
          chi_square_limit);
}

TEST_CASE("a distribution picks bins by their weights, and never an empty one", "[sampling]") {
    std::vector<double> weights(300);
    for (std::size_t bin = 5; bin < 290; ++bin) {
        weights[bin] = bin == 100 ? 2000 : static_cast<double>(bin % 7);
    }
    const Distribution distribution(weights);
    constexpr int count = 200'000;
    std::vector<double> observed(weights.size());
    Random random(1);
    for (int i = 0; i < count; ++i) {
        ++observed[distribution.sample(random.uniform()).bin];
    }
    for (double& weight : weights) {
        weight *= count / distribution.total();
    }
    CHECK(chi_square(observed, weights) < chi_square_limit);
    CHECK(distribution.sample(0).bin == 5);
    CHECK(distribution.sample(largest_below_one).bin == 289);
}

TEST_CASE("any 256 samples from the start put one point in each of 16 by 16 cells", "[sampling]") {
    std::array<std::set<int>, 3> cells;
    for (std::uint32_t index = 0; index < 256; ++index) {
        Sampler sampler(7, index);
        sampler.draw1();
        const auto [x, y, z, w] = sampler.draw<4>();
        cells[0].insert(static_cast<int>(x * 16) * 16 + static_cast<int>(y * 16));
        cells[1].insert(static_cast<int>(z * 256));
        cells[2].insert(static_cast<int>(w * 256));
    }
    for (const std::set<int>& filled : cells) {
        CHECK(filled.size() == 256);
    }
}

TEST_CASE("over sequences, one sample's numbers are uniform and independent", "[sampling]") {
    constexpr int count = 200'000;
    std::vector<double> observed(4096);
    for (int sequence = 0; sequence < count; ++sequence) {
        Sampler sampler(sequence, 5);
        const auto [a, b, c, d] = sampler.draw<4>();
        int cell = 0;
        for (const float u : {a, b, c, d, sampler.branch(0).draw1(), sampler.draw1()}) {
            cell = 4 * cell + static_cast<int>(4 * u);
        }
        ++observed[cell];
    }
    CHECK(chi_square(observed, std::vector(4096, count / 4096.0)) < chi_square_limit);
}

TEST_CASE("each light is sampled with the density that it reports", "[sampling][lights]") {
    const std::string json = GENERATE(
        R"({"type": "environment", "radiance": 2})",
        R"({"type": "distant", "direction": [0, 0, -1], "angle": 50})",
        R"({"type": "distant", "direction": [0.01, 0, -1], "angle": 4})",
        R"({"type": "point", "position": [1, 0, 5], "radius": 2})",
        R"({"type": "spot", "position": [1, 0, 5], "look_at": [0, 1, 0], "radius": 2})",
        R"({"type": "rectangle", "position": [1, 0, 3], "look_at": [0, 2, 0], "size": [4, 2]})");
    CAPTURE(json);
    check_light_sampling(*make_light(json).front(), {0, 0, 1});
}

TEST_CASE("a map's parts are sampled by their densities, and add up to the map",
          "[sampling][lights]") {
    const testing::ScratchFolder folder;
    write_sky(folder);
    const Lights parts =
        make_light(R"({"type": "environment", "file": "sky.exr"})", folder / "scene.json");
    REQUIRE(parts.size() == 2);
    check_light_sampling(*parts[0], {0, 0, 1});
    check_light_sampling(*parts[1], parts[1]->outline({})->cone.axis);

    const auto seen = [&](Vec3 direction) {
        return parts[0]->emission({{}, direction}).radiance[0] +
               parts[1]->emission({{}, direction}).radiance[0];
    };
    // On the horizon y is 15.5; -Z is at x = 31.5 and +X at 47.5. The lamp is behind, at +Z.
    CHECK(seen({0, 0, -1}) == Approx((31.5 + 16.5) / 64));
    CHECK(seen({1, 0, 0}) == Approx((47.5 + 16.5) / 64));
    const float from_top = pi * 10.5F / 32;
    CHECK(seen({0, std::cos(from_top), std::sin(from_top)}) == Approx(500).epsilon(1e-4));
}

TEST_CASE("each light gives the irradiance that its settings state", "[lights]") {
    // Under the centre of a square of side 2 h at height h: 4 / sqrt(2) * atan(1 / sqrt(2)).
    const auto [json, expected] = GENERATE(table<std::string, double>({
        {R"({"type": "environment", "radiance": 2, "scale": 0.5})", pi},
        {R"({"type": "distant", "direction": [0, 0, -2], "irradiance": 3, "angle": 0})", 3},
        {R"({"type": "distant", "direction": [0, 0, -1], "irradiance": 3, "angle": 120})", 3},
        {R"({"type": "point", "position": [0, 0, 5], "intensity": 50})", 2},
        {R"({"type": "point", "position": [0, 0, 5], "intensity": 50, "radius": 4})", 2},
        {R"({"type": "spot", "position": [0, 0, 5], "direction": [0, 0, -1], "intensity": 50})", 2},
        {R"({"type": "rectangle", "position": [0, 0, 3], "direction": [0, 0, -1], "size": 6})",
         1.740839},
    }));
    CAPTURE(json);
    const LightPointer light = make_light(json).front();
    testing::RunningMean irradiance;
    Random random(1);
    for (int i = 0; i < 400'000; ++i) {
        const LightSample sample = light->sample({}, random.uniform2());
        irradiance.add(sample.irradiance[0] * std::max(sample.to_light.z, 0.0F));
    }
    CHECK_THAT(irradiance.result(), testing::HasMean(expected, 0.01));
}

TEST_CASE("a spot is dark outside its cone, and a rectangle from behind", "[lights]") {
    const std::string json = GENERATE(
        R"({"type": "spot", "position": [2.2, 0, 5], "direction": [0, 0, -1], "angle": 45})",
        R"({"type": "rectangle", "position": [0, 0, 3], "direction": [0, 0, 1], "size": 6})");
    CHECK(is_black(make_light(json).front()->sample({}, {0.3F, 0.6F}).irradiance));
}

}  // namespace
}  // namespace pellucid
