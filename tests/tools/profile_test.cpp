#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include "tests/support/catch.h"

#include "core/io/file.h"
#include "materials/profiles/burley.h"
#include "materials/profiles/measures.h"
#include "tests/support/command.h"
#include "tests/support/files.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;
using Numbers = std::vector<double>;

struct Profiling {
    testing::ScratchFolder folder;

    [[nodiscard]] testing::Outcome run(const std::string& arguments) const {
        return testing::run_pellucid(
            fmt::format("profile {} --json -o {}", arguments, (folder / "out").string()));
    }
};

TEST_CASE_METHOD(Profiling, "profile matches an analogue walk, annulus by annulus", "[profile]") {
    // From 1.6 to 30 million photons, so their own noise is at most a quarter of the variance here.
    const auto [sigma_s, sigma_a, g, eta, total, edges, energy] =
        GENERATE(table<double, double, double, double, double, Numbers, Numbers>({
            {2.62,
             0.0041,
             0.0,
             1.5,
             0.7674852,
             {0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24},
             {0.030379, 0.022639, 0.037097, 0.048114, 0.044235, 0.067217, 0.059851, 0.097763,
              0.074397, 0.099417, 0.059574, 0.063391, 0.029292, 0.022916, 0.0071763, 0.0036038}},
            {0.88,
             0.17,
             0.0,
             1.3,
             0.2096303,
             {0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8},
             {0.013912, 0.011528, 0.018929, 0.021913, 0.017275, 0.022476, 0.017548, 0.025897,
              0.017864, 0.021424, 0.010648, 0.0078061, 0.0018651}},
            {0.9,
             0.1,
             0.0,
             1.0,
             0.4149475,
             {0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12},
             {0.020738, 0.018489, 0.032508, 0.04096, 0.034271, 0.046718, 0.037109, 0.054826,
              0.037467, 0.044614, 0.022506, 0.017662, 0.0049292, 0.0018295}},
            {4.95,
             0.05,
             0.8,
             1.4,
             0.358076,
             {0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12},
             {0.0052922, 0.0050325, 0.010095, 0.015244, 0.015633, 0.026285, 0.02609, 0.048698,
              0.041662, 0.061274, 0.038888, 0.038923, 0.014923, 0.0081094}},
        }));
    CAPTURE(sigma_s);
    const Json side = Json::parse(
        run(fmt::format(
                R"('{{"sigma_s": {}, "sigma_a": {}, "g": {}}}' --ior {} --edges {} --walks 131072 --gaussians 2)",
                sigma_s, sigma_a, g, eta, fmt::join(edges, ",")))
            .output)["reflected"];
    CHECK(side["total"][1].get<double>() == Approx(total).epsilon(0.006));
    double squared_scores = 0;
    for (std::size_t i = 0; i < energy.size(); ++i) {
        const double doubt = side["standard_error"][i][1];
        CHECK(doubt < 0.06 * energy[i]);
        squared_scores += square((side["energy"][i][1].get<double>() - energy[i]) / doubt);
    }
    CHECK(squared_scores < 2.9 * static_cast<double>(energy.size()));  // Once in 1,000 by chance.
    CHECK(side["models"].size() == 8);
    CHECK_THAT(read_file(folder / "out" / "profile.svg"), Contains("better_dipole"));
    CHECK_THAT(read_file(folder / "out" / "profile.csv"),
               Contains("reflected,walk,green,0.05,0.1,"));
}

TEST_CASE_METHOD(Profiling, "a slab's profiles add up to its published totals", "[profile]") {
    // Van de Hulst's slab: optical thickness 2, albedo 0.9, g 0.75 and no boundary.
    const Json result = Json::parse(
        run(R"('{"sigma_s": 9, "sigma_a": 1, "g": 0.75}' --ior 1 --thickness 0.2 --walks 262144 --gaussians 2)")
            .output);
    const double unscattered = result["unscattered"][0];
    CHECK(unscattered == Approx(std::exp(-2)).epsilon(0.005));
    CHECK(result["reflected"]["total"][0].get<double>() == Approx(0.09739).epsilon(0.015));
    CHECK(result["transmitted"]["total"][0].get<double>() + unscattered ==
          Approx(0.66096).epsilon(0.004));
}

TEST_CASE("the fit of Burley's d finds a stretched profile's", "[profile]") {
    const Rgb d = fit_burley(stretched(burley_profile({2, 0.5F, 0.01F}), {1, 3, 0.7F}));
    CHECK(d[0] == Approx(2).epsilon(1e-3));
    CHECK(d[1] == Approx(1.5).epsilon(1e-3));
    CHECK(d[2] == Approx(0.007).epsilon(1e-3));
}

TEST_CASE_METHOD(Profiling, "profile refuses bad input before it writes", "[profile]") {
    const auto [arguments, message] = GENERATE(table<std::string, std::string>({
        {"marbel", R"(did you mean "marble")"},
        {"marble --edges 2,1", "rising radii"},
        {"marble --ior 9", "/ior"},
        {R"('{"type": "glass"}')", R"(no "medium")"},
        {"missing.json", "missing.json"},
    }));
    const testing::Outcome outcome = run(arguments);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Contains(message));
    CHECK(!std::filesystem::exists(folder / "out"));
}

}  // namespace
}  // namespace pellucid
