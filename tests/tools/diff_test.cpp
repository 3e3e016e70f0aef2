#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include "tests/support/catch.h"

#include "core/io/file.h"
#include "core/io/image_file.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/pictures.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;
using testing::Outcome;

/// Soft blobs that no flip maps onto themselves.
float blobs(int x, int y) {
    return 0.1F + std::exp(-static_cast<float>(square(x - 12) + square(y - 8)) / 60) +
           0.4F * std::exp(-static_cast<float>(square(x - 30) + square(y - 14)) / 30);
}

struct Pair {
    testing::ScratchFolder folder;
    std::string reference = folder.write("reference.exr", testing::grey_exr(40, 30, blobs));

    [[nodiscard]] Outcome diff(const std::function<float(int, int)>& test,
                               const std::string& more = "", int width = 40) const {
        return testing::run_pellucid(fmt::format(
            "diff {} {} --json {}", reference,
            folder.write("test.exr", testing::grey_exr(width, 30, test)).string(), more));
    }
};

TEST_CASE("diff gives the FLIP of NVIDIA's own tool", "[diff][flip]") {
    const auto shared = testing::shared_folder();
    if (!shared) {
        return;
    }
    const std::filesystem::path folder = *shared / "assets/flip";
    const Json cases = Json::parse(read_file(folder / "expected.json"))["cases"];
    for (const Json& expected : cases) {
        const Json found =
            Json::parse(testing::run_pellucid(fmt::format("diff --json '{}' '{}' --ppd {}",
                                                          (folder / expected["reference"]).string(),
                                                          (folder / expected["test"]).string(),
                                                          expected["pixels_per_degree"].dump()))
                            .output);
        const auto check = [&](const Json& value, const char* key) {
            CAPTURE(key);
            CHECK(value.get<double>() == Approx(expected[key].get<double>()).margin(0.001));
        };
        CHECK(found["flip_mode"] == expected["mode"]);
        check(found["flip"], "mean");
        check(found["flip_range"][0], "min");
        check(found["flip_range"][1], "max");
        check(found["flip_weighted_quartiles"][0], "1st_weighted_quartile");
        check(found["flip_weighted_quartiles"][1], "weighted_median");
        check(found["flip_weighted_quartiles"][2], "3rd_weighted_quartile");
        if (expected["mode"] == "HDR") {
            check(found["flip_exposures"]["first"], "start_exposure");
            check(found["flip_exposures"]["last"], "stop_exposure");
            check(found["flip_exposures"]["count"], "number_of_exposures");
        }
    }
}

TEST_CASE_METHOD(Pair, "diff measures a known difference, maps it and gates on it", "[diff]") {
    reference = folder.write("flat.exr", testing::grey_exr(40, 30, [](int, int) { return 2; }));
    const auto test = [](int x, int /*y*/) { return x < 10 ? 2.2F : 2.0F; };
    const Outcome passed = diff(test, "--max-error 0.051 -o " + (folder / "map.exr").string());
    CHECK(passed.status == 0);
    CHECK(Json::parse(passed.output)["rmse"].get<double>() == Approx(0.1));
    CHECK(read_image(folder / "map.exr", Encoding::linear).at(3, 3)[1] == Approx(0.2));

    const Outcome failed = diff(test, "--max-error 0.049");
    CHECK(failed.status == 1);
    CHECK(failed.output == passed.output);
    CHECK_THAT(failed.errors, Contains("above --max-error 0.049"));
    CHECK(diff([](int, int) { return 2; }, "--max-error 0").status == 0);
}

TEST_CASE_METHOD(Pair, "diff names the usual mistakes of a capture, and no others", "[diff]") {
    const auto errors = [&](const std::function<float(int, int)>& test) {
        return diff(test).errors;
    };
    CHECK_THAT(errors([](int x, int y) { return blobs(x, 29 - y); }),
               Contains("flipped vertically") && !Contains("factor"));
    CHECK_THAT(errors([](int x, int y) { return blobs(39 - x, y) / pi; }),
               Contains("flipped horizontally") && Contains("1 over pi"));
    CHECK_THAT(errors([](int x, int y) { return blobs(x + 1, y) * 2; }),
               Contains("constant factor") && !Contains("flipped") && !Contains(" pi"));
    CHECK_THAT(errors([](int, int) { return 0; }), Contains("black"));
    CHECK(errors(blobs).empty());
    CHECK(errors([](int x, int y) { return blobs(x + 2, y - 1); }).empty());
    CHECK(errors([](int x, int y) { return blobs(x, y) + (x > 25 ? 0.2F : 0); }).empty());
}

TEST_CASE_METHOD(Pair, "diff refuses what it cannot score", "[diff]") {
    const auto refuses = [](const Outcome& outcome, const std::string& message) {
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.errors, Contains(message));
    };
    refuses(diff(blobs, "", 41), "41 x 30 pixels, but that of the reference is 40 x 30");
    refuses(diff([](int x, int y) { return x == 3 && y == 5 ? std::nanf("") : 1; }),
            "test.exr: pixel (3, 5)");
    refuses(diff(blobs, "-o " + reference), "would be overwritten");
    refuses(diff(blobs, "--max-error nan"), "--max-error");
    refuses(diff(blobs, "--ppd 1"), "--ppd");
}

}  // namespace
}  // namespace pellucid
