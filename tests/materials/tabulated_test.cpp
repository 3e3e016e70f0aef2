#include <fmt/format.h>

#include "materials/profiles/measures.h"
#include "materials/profiles/profile_table.h"
#include "materials/subsurface.h"
#include "tests/materials/fake_stage.h"

namespace pellucid {
namespace {

using namespace testing;
using Catch::Contains;

const Rgb variances{0.6F, 0.2F, 0.05F};  // mm^2

/// Gaussians of a total of 1, as lines of a CSV file.
std::string gaussian_table() {
    std::string text = "radius, R, G, B\r\n";
    for (int i = 0; i <= 500; ++i) {
        const float radius = 0.01F * static_cast<float>(i);
        const Rgb value = exp(Rgb{-square(radius) / 2} / variances) / (variances * (2 * pi));
        text += fmt::format("{},{}\r\n", radius, fmt::join(value.channels, ","));
    }
    return text;
}

std::string tabulated_in(const ScratchFolder& folder, std::string_view table) {
    return fmt::format(R"({{"type": "tabulated", "file": {}}})",
                       in_quotes(folder.write("profile.csv", table).string()));
}

TEST_CASE("a table is linear between its radii, level inside and dark beyond", "[tabulated]") {
    // A cone of radius 2 and height h holds 4 pi h / 3, and half of that within 1 mm.
    const Profile cone = ProfileTable::parse("0 0.15\n# The rim.\n\n2 0\n").profile();
    CHECK(cone.total()[0] == Approx(0.2 * pi).epsilon(1e-6));
    CHECK(share_beyond(cone, 1)[1] == Approx(0.5).epsilon(1e-4));
    const Profile disc = ProfileTable::parse("1, 0.01, 0.02, 0\n3, 0.01, 0.02, 0").profile();
    check_near(disc.total(), Rgb{0.09F, 0.18F, 0} * pi, 1e-6);
    check_near(disc.evaluate(0.3F), {0.01F, 0.02F, 0}, 1e-6);
    check_near(disc.evaluate(3.1F), {}, 0);
}

TEST_CASE("a tabulated Gaussian softens a shadow as the error function", "[tabulated]") {
    const ScratchFolder folder;
    const std::string model = tabulated_in(folder, gaussian_table());
    TestScene scene = shadow_edge(model, 8, 2);
    scene.overrides.insert(scene.overrides.end(),
                           {"/materials/subject/ior=1", "/film/width=9", "/camera/height=0.02",
                            "/camera/position/0=0.4", "/camera/look_at/0=0.4"});
    scene.spp = 8192;
    const Rgb expected = per_channel(
        [](float variance) { return std::erfc(0.4F / std::sqrt(2 * variance)) / 2; }, variances);
    check_near(mean_of(scene), expected, 0.008);
}

TEST_CASE("every fake that takes a profile takes a table", "[tabulated]") {
    const ScratchFolder folder;
    const std::string table = tabulated_in(folder, gaussian_table());
    const std::string formula = fmt::format(
        R"({{"type": "gaussians", "variances": {}, "weights": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}})",
        json_of(variances));
    int fakes = 0;
    for (const TypeInfo& type : material_catalog().types()) {
        const auto has = [&](const char* key) {
            return std::ranges::count(type.parameters, key, &ParameterInfo::name) > 0;
        };
        if (type.kind != "fake" || !has("profile")) {
            continue;
        }
        CAPTURE(type.name);
        ++fakes;
        const auto picture = [&](const std::string& profile) {
            const std::string material =
                white_fake(type.name, fmt::format(R"("profile": {}{}, {})", profile,
                                                  has("resolution") ? R"(, "resolution": 64)" : "",
                                                  wavy_bump(folder)));
            TestScene scene = under_sun(material, sphere(2), 110);
            scene.side = 24;
            scene.overrides.emplace_back("/camera/height=4");
            return scene.render().picture.mean;
        };
        const auto distance = [own = picture(table)](const Image& other) {
            double total = 0;
            for (std::size_t i = 0; i < own.pixels.size(); ++i) {
                total += sum(square(own.pixels[i] - other.pixels[i]));
            }
            return std::sqrt(total);
        };
        CHECK(distance(picture(formula)) < 0.1 * distance(picture(R"("deon_skin")")));
    }
    CHECK(fakes >= 7);
}

TEST_CASE("a scene knows that a fake reads a table's file", "[tabulated]") {
    const ScratchFolder folder;
    const std::string table = tabulated_in(folder, "0 1\n1 0");
    const Scene scene = TestScene{.material = white_fake("wrap", R"("profile": )" + table)}.load();
    CHECK(std::ranges::count(scene.source.files(), folder / "profile.csv") > 0);
}

TEST_CASE("a bad table is refused with its place", "[tabulated]") {
    const ScratchFolder folder;
    const auto load = [](const std::string& material) {
        return TestScene{.material = material}.load();
    };
    for (const auto& [table, message] : std::vector<std::pair<std::string, std::string>>{
             {"0 1\n1 x", "line 2: expected a radius"},
             {"0 x\n1 0\n2 0", "line 1: expected a radius"},
             {"0 1\n1 0 0 0", "as many values"},
             {"1 1\n1 0", "line 2: the radius 1 is out of place"},
             {"0 -1\n1 0", "expected values from 0"},
             {"0 nan\n1 0", "expected values from 0"},
             {"r,R\n", "two radii"},
             {"0 0\n1 0", "no light"},
             {"0 1\n1 1", "is 3.142, and more than 1 makes light"}}) {
        CHECK_THROWS_WITH(load(tabulated_in(folder, table)), Contains(message));
    }
    CHECK_THROWS_WITH(load(R"({"type": "tabulated", "radii": [0, 1], "values": [1]})"),
                      Contains("give one for each"));
    CHECK_THROWS_WITH(load(R"({"type": "tabulated"})"), Contains("needs"));
}

}  // namespace
}  // namespace pellucid
