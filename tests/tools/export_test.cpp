#include "tools/export/export.h"

#include <fmt/core.h>

#include "tests/support/catch.h"

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/image_file.h"
#include "tests/support/command.h"
#include "tests/support/files.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;

Json exported(const std::string& material, const std::string& target,
              const std::string& units = "m") {
    const testing::ScratchFolder folder;
    const Report report = export_material(
        {{folder.write("skin.json", material)}, target, folder / "out", "", units}, {});
    Json manifest = Json::parse(read_file(folder / "out" / (target + ".json")));
    CHECK(manifest == Json::parse(report.json));
    for (const char* key : {"target", "version", "units", "color_encoding"}) {
        CHECK_FALSE(manifest[key].get<std::string>().empty());
    }
    return manifest;
}

double product(const Json& fields, const char* color, int channel, const char* scale) {
    return fields[color][channel].get<double>() * fields[scale].get<double>();
}

TEST_CASE("HDRP gets Burley's d in mm", "[export]") {
    const std::string model = GENERATE(
        R"("type": "screen_burley", "d": [2, 1, 0.5])", R"("type": "burley", "d": [2, 1, 0.5])",
        R"("type": "separable", "profile": {"type": "burley", "d": 1}, "profile_scale": [2, 1, 0.5])");
    const Json fields =
        exported(R"({"albedo": 0.6, "ior": 1.3, )" + model + "}", "hdrp", "cm")["fields"];
    for (int channel = 0; channel < 3; ++channel) {
        CHECK(product(fields, "scatteringDistance", channel, "scatteringDistanceMultiplier") ==
              Approx(std::ldexp(2, -channel)).epsilon(0.005));
    }
    CHECK(fields["worldScale"] == 0.01);
    CHECK(fields["ior"] == 1.3);
    CHECK(fields["_BaseColor"][0] == 0.6);
}

TEST_CASE("HDRP's d follows a kernel that ignores the profile", "[export]") {
    const auto d_for = [](double width) {
        return exported(
                   fmt::format(
                       R"({{"type": "separable", "albedo": 1, "kernel": "jimenez_2012", "width": {}}})",
                       width),
                   "hdrp")["fields"]["scatteringDistanceMultiplier"]
            .get<double>();
    };
    CHECK(d_for(6) == Approx(3 * d_for(2)));
}

TEST_CASE("path tracers get the mean free path in their own units", "[export]") {
    const std::string material = R"({"type": "random_walk", "ior": 1.4,
        "medium": {"color": [0.8, 0.5, 0.2], "radius": [4, 2, 1], "g": 0.3}})";
    const Json openpbr = exported(material, "openpbr", "cm")["fields"];
    CHECK(product(openpbr, "subsurface_radius_scale", 1, "subsurface_radius") == Approx(0.2));
    CHECK(openpbr["subsurface_scatter_anisotropy"] == 0.3);
    CHECK(openpbr["subsurface_color"][1].get<double>() ==
          Approx(0.5 / (1 - square(0.4 / 2.4))).epsilon(1e-3));

    const Json cycles = exported(material, "cycles");
    CHECK(product(cycles["fields"], "Subsurface Radius", 2, "Subsurface Scale") == Approx(0.001));
    CHECK(cycles["alternatives"].front()["Subsurface Scale"].get<double>() ==
          Approx(0.004 * 4 * pi));
}

TEST_CASE("OpenPBR's other colour is the one that van de Hulst's formula inverts", "[export]") {
    // His own fit for a single-scattering albedo of 0.96, at which s is 0.2.
    const Json manifest = exported(
        R"({"type": "random_walk", "medium": {"sigma_s": 0.96, "sigma_a": 0.04}})", "openpbr");
    CHECK(manifest["alternatives"].front()["subsurface_color"][0].get<double>() ==
          Approx((1 - 0.2) * (1 - 0.139 * 0.2) / (1 + 1.17 * 0.2)).epsilon(1e-3));
}

TEST_CASE("a ball's and a slab's baked maps hold their curvature and thickness, upright",
          "[export]") {
    const testing::ScratchFolder folder;
    const auto material =
        folder.write("skin.json", R"({"type": "screen_burley", "albedo": 1, "d": 1})");
    const auto bake = [&](const std::filesystem::path& file, const char* map) {
        static_cast<void>(
            export_material({{material}, "hdrp", folder / "out", "", "cm", file.string(), 32}, {}));
        return read_image(folder / "out" / map, Encoding::linear);
    };
    const auto ball =
        folder.write("ball.json", R"({"units": "cm", "materials": {"wax": {"type": "diffuse"}},
        "camera": {"type": "perspective", "position": [0, 0, 9], "look_at": [0, 0, 0]},
        "shapes": [{"type": "sphere", "radius": 2, "material": "wax"}]})");
    CHECK(average(bake(ball, "curvature.exr"))[0] == Approx(1.0 / 20).epsilon(1e-3));

    // A sheet with v along Y, above floors that lie 1 mm below its low half and 3 mm below the
    // rest.
    const auto step =
        folder.write("step.obj",
                     "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                     "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1/1 2/2 3/3 4/4\n"
                     "v 0 0 -.1\nv 9 0 -.1\nv 9 4 -.1\nv 0 4 -.1\nf 8/1 7/1 6/1 5/1\n"
                     "v 0 4 -.3\nv 9 4 -.3\nv 9 9 -.3\nv 0 9 -.3\nf 12/1 11/1 10/1 9/1\n");
    const Image thickness = bake(step, "thickness.exr");
    CHECK(thickness.at(16, 6)[0] == Approx(3).epsilon(0.01));
    CHECK(thickness.at(16, 26)[0] == Approx(1).epsilon(0.01));
    CHECK(read_image(folder / "out/hdrp_thickness.exr", Encoding::linear).at(16, 6)[0] ==
          Approx(3 / 16.56).epsilon(0.01));
}

TEST_CASE("export refuses what has no meaning, and writes nothing", "[export]") {
    const auto [material, options, message] =
        GENERATE(table<std::string, std::string, std::string>({
            {R"({"type": "glass"})", "--to glsl", "no profile to export"},
            {R"({"type": "lambert", "albedo": 1})", "--to hdrp", "how far its light spreads"},
            {R"({"type": "wrap", "albedo": 1})", "--to glsl", "depend on the shape"},
            {R"({"type": "separable", "albedo": 1, "tap": 3})", "--to glsl", "skin.json: /tap"},
            {R"({"type": "separable", "albedo": 1})", "--to gls", "glsl"},
            {R"({"type": "separable", "albedo": 1})", "--to hdrp --units ft", "--units"},
            {R"({"type": "separable", "albedo": 1})", "--to hdrp --bake absent.obj", "cannot read"},
        }));
    const testing::ScratchFolder folder;
    const testing::Outcome outcome = testing::run_pellucid(
        fmt::format("export '{}' {} -o '{}'", folder.write("skin.json", material).string(), options,
                    (folder / "out").string()));
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Contains(message));
    CHECK_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_CASE("the exported HLSL and GLSL compile, whatever the material is called", "[export]") {
    if (std::system("command -v glslangValidator >/dev/null") != 0) {
        REQUIRE(std::getenv("CI") == nullptr);
        WARN("skipped: glslangValidator is not installed");
        return;
    }
    const std::string model = GENERATE(
        R"("type": "burley", "d": 1)", R"("type": "screen_burley", "transmittance": "burley")",
        R"("type": "wrap", "constants": "gpu_gems", "transmittance": "jimenez")");
    const bool is_hlsl = GENERATE(true, false);
    const testing::ScratchFolder folder;
    const auto file = folder.write("*\\\n#error x\\.json", R"({"albedo": 1, )" + model + "}");
    static_cast<void>(export_material({{file}, is_hlsl ? "hlsl" : "glsl", folder / "out"}, {}));
    int passes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "out")) {
        if (const std::string name = entry.path().string();
            name.ends_with(".ps.hlsl") || name.ends_with(".frag")) {
            const int status = std::system(
                fmt::format("cd '{}' && glslangValidator {} '{}' >log", (folder / "").string(),
                            is_hlsl ? "-D -V -S frag -e main --auto-map-bindings" : "", name)
                    .c_str());
            INFO(read_file(folder / "log"));
            CHECK(status == 0);
            ++passes;
        }
    }
    CHECK(passes > 0);
}

}  // namespace
}  // namespace pellucid
