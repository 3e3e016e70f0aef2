#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "tests/materials/fake_stage.h"
#include "tests/support/command.h"

namespace pellucid {
namespace {

using namespace testing;
using Catch::Contains;
using Json = nlohmann::json;

/// Half a ball, lit from the side, whose picture is of some material.
struct Fitting {
    ScratchFolder folder;

    [[nodiscard]] Outcome run(const std::string& material, const std::string& options) const {
        const TestScene scene{
            .material = material,
            .shapes = R"([{"type": "lathe", "material": "subject", "smooth": true, "segments": 48,
                                             "profile": [[0, -3], [2.1, -2.1], [3, 0], [2.1, 2.1], [0, 3]]}])",
            .lights = list_of({sun(70, 0, Rgb{pi})}),
            .camera = view_from(0, 4),
            .side = 24};
        return run_pellucid(
            fmt::format("fit {} --material subject --set /render/direct_only=true --paths 20000 "
                        "--json -o {} {}",
                        folder.write("scene.json", scene.json()).string(),
                        (folder / "fitted.json").string(), options));
    }
};

TEST_CASE_METHOD(Fitting, "fit recovers a fake's parameters from its own picture", "[fit]") {
    const auto [type, keys] = GENERATE(table<std::string, std::string>({
        {"wrap", R"("wrap": 0.4, "band": 0.25, "tint": [0.3, 0.15, 0.1])"},
        {"preintegrated", R"("profile_scale": [0.6, 2, 3])"},
        {"screen_burley", R"("d": [0.8, 0.5, 0.3])"},
    }));
    CAPTURE(type);
    Json known = Json::parse(white_fake(type, keys));
    known["albedo"] = {0.8, 0.4, 0.3};
    const Outcome outcome = run(known.dump(), "--model " + type);
    REQUIRE(outcome.errors.find("scene.json:") == std::string::npos);
    const Json report = Json::parse(outcome.output);
    const Json found = Json::parse(read_file(folder / "fitted.json"));
    CHECK(found == report["material"]);
    known.erase("type");
    const Json numbers = known.flatten();
    for (const auto& item : numbers.items()) {
        CAPTURE(item.key());
        CHECK(found.at(Json::json_pointer(item.key())).get<double>() ==
              Approx(item.value().get<double>()).epsilon(0.02));
    }
    CHECK(report["error_before"] > 0.2);
    CHECK(report["error_after"] < 0.01);
    CHECK(report["unseen"]["error_before"] != report["error_before"]);
    CHECK(report["unseen"]["error_after"] < 0.015);
}

TEST_CASE_METHOD(Fitting, "a fit is not darkened by its own noise, and weighs scenes alike",
                 "[fit]") {
    // Under a sky, two samples a pixel have a third of its light as noise. Relative errors from 0.4
    // and from 0.8 balance at (1 / 0.4 + 1 / 0.8) / (1 / 0.4^2 + 1 / 0.8^2) = 0.48.
    const Outcome outcome = run(
        R"({"type": "lambert", "ior": 1, "albedo": 0.4})",
        R"(--model lambert --also-set /materials/subject/albedo=0.8 --set '/lights=[{"type": "environment", "radiance": 1}]' )"
        R"(--set '/film={"width": 100, "height": 100}' --spp 16)");
    CHECK(Json::parse(outcome.output)["material"]["albedo"][1].get<double>() ==
          Approx(0.48).epsilon(0.015));
}

TEST_CASE_METHOD(Fitting, "fit refuses bad input before it writes", "[fit]") {
    const auto [options, message] = GENERATE(table<std::string, std::string>({
        {"--model wrpa", R"(did you mean "wrap")"},
        {"--model wrap --only tnit", R"(did you mean "tint")"},
        {"--model wrap --key tint", "KEY=VALUE"},
        {"--model random_walk", "no parameter to fit"},
        {"--model wrap --test missing.json", "missing.json"},
    }));
    const Outcome outcome =
        run(R"({"type": "lambert", "medium": {"sigma_s": 5, "sigma_a": 9}})", options);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Contains(message));
    CHECK(!std::filesystem::exists(folder / "fitted.json"));
}

}  // namespace
}  // namespace pellucid
