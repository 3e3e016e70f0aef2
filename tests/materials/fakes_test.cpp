#include <fmt/core.h>

#include "materials/profiles/gaussians.h"
#include "materials/shading/preintegration.h"
#include "tests/materials/fake_stage.h"

// The fakes that shade one point at a time.

namespace pellucid {
namespace {

using namespace testing;

TEST_CASE("wrap's gain keeps the albedo of a flat patch, however far it wraps", "[fakes]") {
    const TestScene scene{
        .material =
            R"({"type": "wrap", "ior": 1, "albedo": 0.5, "wrap": 0.6, "tint": [0.4, 0, 0], "shadow_bias": 0})"};
    CHECK_THAT(scene.measure(0.005)[0], HasMean(0.5, 0.005));
}

TEST_CASE("lambert and wrap follow their formulas over the terminator of a ball", "[fakes]") {
    // Green's: W = (cos + 0.2) / 1.2, plus 0.15 in red times a band that peaks at W = 0.3.
    const auto [degrees, lambert, red, green] = GENERATE(table<float, float, float, float>({
        {0, 1, 1, 1},
        {60, 0.5, 0.584670, 0.583333},
        {90, 0, 0.254115, 0.166667},
        {97, 0, 0.083238, 0.065109},
        {105, 0, 0, 0},
    }));
    CAPTURE(degrees);
    check_near(mean_of(under_sun(white_fake("lambert"), sphere(5), degrees)), Rgb{lambert}, 1e-3);
    check_near(
        mean_of(under_sun(white_fake("wrap", R"("constants": "gpu_gems")"), sphere(5), degrees)),
        {red, green, green}, 1e-3);
}

TEST_CASE("a fake keeps real shadows, and is lit by other surfaces unless told not", "[fakes]") {
    // A sheet shades the patch from the sun; a white wall beside it, in full sun, fills half its
    // sky.
    TestScene scene{
        .material = R"({"type": "wrap", "ior": 1, "albedo": 0.01, "shadow_bias": 100})",
        .lights = list_of({sun(45, 0, Rgb{pi})}),
        .overrides = {
            named("white", diffuse(Rgb{1.0F})), named("black", diffuse({})),
            R"(/shapes/-={"type": "rectangle", "size": 2, "material": "black", "transform": [{"translate": [20, 0, 20]}]})"}};
    CHECK(is_black(mean_of(scene)));
    scene.overrides.emplace_back(
        R"(/shapes/-={"type": "rectangle", "size": 1e5, "material": "white",
        "transform": [{"rotate": 90, "axis": [0, 1, 0]}, {"translate": [-30, 0, 0]}]})");
    CHECK_THAT(scene.measure(0.02)[1], HasMean(0.01 * 0.5 * std::sqrt(0.5), 0.02));

    scene.overrides.emplace_back("/render/direct_only=true");
    CHECK(is_black(mean_of(scene)));
    scene.material = random_walk(grey(50, 5), 1.3);
    scene.overrides.emplace_back("/shapes/1/size=10");
    CHECK(is_black(mean_of(scene)));
}

TEST_CASE("the pre-integrated table has the values of a separate quadrature", "[fakes]") {
    using Domain = CurvatureTable::Domain;
    const auto [domain, facing, small, large] = GENERATE(table<Domain, Rgb, Rgb, Rgb>({
        {Domain::ring,
         {0.9719, 0.9966, 0.9983},
         {0.0470, 0.0259, 0.0206},
         {0.0098, 0.0052, 0.0041}},
        {Domain::marginal_ring,
         {0.8416, 0.9912, 0.9969},
         {0.1547, 0.0411, 0.0265},
         {0.0356, 0.0083, 0.0053}},
        {Domain::sphere,
         {0.7883, 0.9833, 0.9938},
         {0.1281, 0.0406, 0.0264},
         {0.0353, 0.0082, 0.0053}},
    }));
    const CurvatureTable falloff(gaussians_profile(deon_skin()), domain);
    check_near(falloff.at(Rgb{1.0F}, 1 / 2.0F), facing, 4e-4);
    check_near(falloff.at({}, 1 / 2.0F), small, 3e-4);
    check_near(falloff.at({}, 1 / 10.0F), large, 2e-4);
    check_near(falloff.at({0.3F, 0.001F, -0.001F}, 0), {0.3F, 0.001F, 0}, 1e-6);
}

TEST_CASE("preintegrated finds a ball's curvature in each of its ways", "[fakes]") {
    const std::string source =
        GENERATE(R"("curvature_from": "mesh")", R"("curvature_from": "screen")",
                 R"("curvature": 0.25, "curvature_scale": 2)");
    CAPTURE(source);
    const std::string material = white_fake("preintegrated", source);
    check_near(mean_of(under_sun(material, sphere(2), 0)), {0.7883, 0.9833, 0.9938}, 1e-3);
    check_near(mean_of(under_sun(material, sphere(2), 90)), {0.1281, 0.0406, 0.0264}, 1e-3);
}

TEST_CASE("a filtered shadow is a disc's segment, and the penumbra table undoes it", "[fakes]") {
    const auto row = [](const std::string& material) {
        TestScene scene = shadow_edge(material, 20, 20);
        scene.spp = material.find("lambert") == std::string::npos ? 128 : 2048;
        return scene.render().picture.mean;
    };
    const Image filtered = row(white_fake("lambert", R"("shadow_width": 16)"));
    const Image scattered =
        row(white_fake("preintegrated", R"("shadow_width": 16, "profile_scale": [1, 8, 12])"));
    for (int pixel = 0; pixel < 20; ++pixel) {
        CAPTURE(pixel);
        const float x = std::clamp((static_cast<float>(pixel) - 9.5F) / 8, -1.0F, 1.0F);
        check_near(filtered.at(pixel, 0),
                   Rgb{0.5F - (x * std::sqrt(1 - x * x) + std::asin(x)) / pi}, 0.01);
        // The noise of the filter's 32 taps blurs the edge a little more.
        if (std::abs(x) > 0.1F) {
            check_near(scattered.at(pixel, 0),
                       {skin_edge(8 * x)[0], skin_edge(x)[1], skin_edge(8 * x / 12)[2]}, 0.02);
        }
    }
}

TEST_CASE("blurred_normals gives red the smoothest normal", "[fakes]") {
    // Stripes half a mm wide lean 30 degrees either way. The sun is 50 degrees from the mean
    // normal.
    const ScratchFolder folder;
    const auto leaning = [](float degrees) {
        return Rgb{std::sin(radians(degrees)) + 1, 1, std::cos(radians(degrees)) + 1} / 2;
    };
    Image stripes(64, 1);
    for (int x = 0; x < 64; ++x) {
        stripes.at(x, 0) = leaning(x / 2 % 2 == 0 ? 30 : -30);
    }
    const auto shade = [&](const std::string& more) {
        TestScene scene =
            under_sun(white_fake("blurred_normals",
                                 fmt::format(R"("normal_map": {{"type": "image", "file": {}}}, {})",
                                             write_image(folder, "stripes.exr", stripes), more)),
                      sheet(0, 16, "subject"), 50);
        scene.camera = view_from(0, 1, {0.25, 0, 0});
        return mean_of(scene);
    };
    const auto lit = [](float degrees) { return std::cos(radians(50 - degrees)); };
    check_near(shade(R"("normal_blur": 4, "normal_blend": [1, 0.5, 0])"),
               {lit(0), lit(15), lit(30)}, 2e-3);
    check_near(
        shade(fmt::format(R"("normal_blend": 0, "green_normal_map": {})", json_of(leaning(-20)))),
        {lit(30), lit(-20), lit(30)}, 2e-3);
    const Rgb by_profile = shade(R"("profile_scale": 2)");
    CHECK(by_profile[0] == Approx(lit(0)).margin(0.01));
    CHECK(by_profile[0] < by_profile[1]);
    CHECK(by_profile[1] < by_profile[2]);
}

TEST_CASE("transmittance follows its authors' formulas through a slab", "[fakes]") {
    const std::string type =
        GENERATE("wrap", "blurred_normals", "preintegrated", "separable", "screen_burley");
    CAPTURE(type);
    const auto through = [&](const std::string& keys) {
        return mean_of(under_sun(white_fake(type, keys), slab(0, -1.5), 150));
    };
    const float cosine = std::sqrt(0.75F);
    const auto jimenez = [](float t) {
        Rgb total;
        for (const auto& [variance, weight] : deon_skin()) {
            total += weight * std::exp(-t * t / variance);
        }
        return total;
    };
    const auto burley = [&](float t) {
        const Rgb x = Rgb{t} / Rgb{2, 1, 0.5F};
        return (exp(-x) + exp(-x / 3) * 3) * (cosine / 4);
    };
    const std::string by_burley =
        R"("transmittance": "burley", "profile": {"type": "burley", "d": [2, 1, 0.5]})";
    CHECK(is_black(through(R"("shadow_bias": 0)")));
    check_near(through(R"("transmittance": "jimenez", "shadow_bias": 0)"), jimenez(1.5F / cosine),
               3e-3);
    check_near(through(by_burley + R"(, "thickness": 3, "shadow_bias": 0)"), burley(3), 2e-3);
    if (type == "separable") {
        check_near(through(by_burley + R"(, "thickness_from": "bake")"), burley(1.5F), 2e-3);
    }
}

TEST_CASE("translucency bakes a slab's thinness, and glows towards the light", "[fakes]") {
    // Cosine-weighted chords of a slab t thick give a mean 1 - chord / reach of (1 - t / reach)^2.
    TestScene scene = under_sun(
        white_fake("translucency",
                   R"("resolution": 96, "reach": 4, "tint": [1, 0.5, 0], "scale": 2, "power": 3,
                                      "distortion": 0.25, "ambient": 0.1)"),
        slab(0, -1), 160);
    scene.overrides.emplace_back("/camera/height=200");
    scene.side = 16;
    const float lobe = 2 * std::pow(std::cos(radians(20.0F)) - 0.25F, 3.0F) + 0.1F;
    check_near(mean_of(scene), Rgb{1, 0.5F, 0} * (lobe * square(0.75F)), 4e-3);
}

TEST_CASE("gather measures the lit share of its samples", "[fakes]") {
    SECTION("a ball smudges a shadow by the volume of its cap") {
        TestScene scene = shadow_edge(white_fake("gather", R"("radius": 4, "gain": 1)"), 10, 10);
        scene.spp = 4096;
        const Image row = scene.render().picture.mean;
        for (int pixel = 0; pixel < 10; ++pixel) {
            const float x = std::clamp((static_cast<float>(pixel) - 4.5F) / 4, -1.0F, 1.0F);
            check_near(row.at(pixel, 0), Rgb{(2 - 3 * x + x * x * x) / 8}, 0.008);
        }
    }
    SECTION("a wall that casts no shadow on the point still darkens it") {
        TestScene scene =
            under_sun(white_fake("gather", R"("radius": 4, "gain": 1)"), slab(0, -50));
        scene.overrides.emplace_back(
            R"(/shapes/-={"type": "box", "size": [40, 40, 40], "material": "subject",
                                                   "transform": [{"translate": [22, 0, 0]}]})");
        CHECK_THAT(scene.measure(0.01)[0], HasMean((2 + 1.5 - 0.125) / 8, 0.01));
    }
    SECTION("a sample above a ball is lit past the terminator, until the ball hides it") {
        // From a height h, the horizon dips by acos(5 / (5 + h)): 24.6, 33.6, 39.7 and 44.4
        // degrees.
        const auto [keys, lit] = GENERATE(table<std::string, float>({
            {R"("method": "single", "offset": 1)", 0},
            {R"("method": "single", "offset": 1.5)", 1},
            {R"("method": "normal", "offset": 0.5, "radius": 2, "samples": 4)", 0.5},
            // That is 37 degrees at h = 1.2607.
            {R"("method": "random_normal", "radius": 2)", 0.18483},
            {R"("method": "random_normal", "radius": 2, "gaussian": true)", 0.10371},
            {R"("shadows": false)", 1},
        }));
        CAPTURE(keys);
        TestScene scene = under_sun(white_fake("gather", keys + R"(, "gain": 1)"), sphere(5), 127);
        scene.spp = 1024;
        check_near(mean_of(scene), Rgb{lit}, 0.004);
    }
    SECTION("a peach has fuzz at its rim, over ordinary shading") {
        TestScene scene = under_sun(
            white_fake(
                "gather",
                R"("method": "single", "gain": 1, "color": [1, 0.5, 0], "diffuse": 0.5, "fresnel": 2)"),
            sheet(0, 9, "subject"), 30);
        scene.camera = view_from(60, 1);
        check_near(mean_of(scene), Rgb{0.25F, 0.125F, 0} + Rgb{std::sqrt(0.75F) / 2}, 1e-4);
    }
}

TEST_CASE("Kelemen's coat has the value of its formula", "[fakes]") {
    // The light is at 50 degrees and the viewer at -30, so the half vector is at 10.
    TestScene scene = under_sun(
        R"({"type": "lambert", "albedo": 0, "ior": 1.4, "coat": "kelemen", "coat_strength": 0.18})",
        sheet(0, 9, "subject"), 50);
    scene.camera = view_from(-30, 1);
    const auto cosine = [](float degrees) { return std::cos(radians(degrees)); };
    const float beckmann =
        std::exp(-square(std::tan(radians(10.0F)) / 0.3F)) / (0.09F * std::pow(cosine(10), 4.0F));
    const float schlick = 1 / 36.0F + 35 / 36.0F * std::pow(1 - cosine(40), 5.0F);
    check_near(mean_of(scene),
               Rgb{0.18F * beckmann * schlick / square(2 * cosine(40)) * cosine(50)}, 1e-5);
}

TEST_CASE("a fake's rough coat lets out as much as the walk's does", "[fakes]") {
    // Under a white fake, what the coat does not reflect it lets through.
    TestScene scene{.material = R"({"type": "lambert", "albedo": 1, "ior": 1.5, "roughness": 0.6})",
                    .camera = view_from(GENERATE(0.0, 80.0), 1)};
    CHECK_THAT(scene.measure(0.004)[0], HasMean(1, 0.004));
}

TEST_CASE("a fake refuses keys that contradict each other", "[fakes]") {
    const auto [type, keys, message] = GENERATE(table<std::string, std::string, std::string>({
        {"lambert", R"("coat_slope": 0.3)", "/coat_slope: this has no effect"},
        {"wrap", R"("thickness": 2)", "/thickness: this has no effect"},
        {"separable", R"("falloff": 1)", "/falloff: this has no effect"},
        {"gather", R"("profile": "burly")", R"(did you mean "burley")"},
        {"gather", R"("profile": {"type": "burley", "dd": 1})", "/profile/dd"},
        {"gather", R"("profile": {"type": "glass"})", "diffusion model"},
        {"gather", R"("profile": "measured")", R"(needs a "medium")"},
        {"preintegrated", R"("integral": "ring", "profile": {"type": "burley", "d": 1})",
         "diverges"},
    }));
    CHECK_THROWS_WITH(under_sun(white_fake(type, keys), sheet(0, 1, "subject")).load(),
                      Catch::Contains(message));
}

}  // namespace
}  // namespace pellucid
