#include <fmt/core.h>

#include "core/io/image_file.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace pellucid {
namespace {

using Catch::Contains;
using testing::TestScene;

/// A matt sheet 1 mm square that fills the view, with the folder's files in reach.
struct Sheet : TestScene {
    testing::ScratchFolder folder;

    Sheet() { shapes = R"([{"type": "rectangle", "material": "subject"}])"; }

    [[nodiscard]] std::string texture(const std::string& name, const std::string& bytes) const {
        return fmt::format(R"({{"type": "image", "edge": "clamp", "file": {}}})",
                           in_quotes(folder.write(name, bytes).string()));
    }
};

TEST_CASE("a fault in a scene is named with its place and its cure", "[scenes]") {
    const auto [change, message] = GENERATE(table<std::string, std::string>({
        {R"(/materials/subject={"type": "wrap", "warp": 1})",
         R"(test.json: /materials/subject/warp: "wrap" has no parameter "warp"; did you mean "wrap"?)"},
        {"/materials/subject/type=random_walk",
         R"(/materials/subject: "random_walk" needs a "medium")"},
        {R"(/materials/subject={"type": "dipole", "medium": "marbel"})",
         R"(did you mean "marble"?)"},
        {"/materials/subject/color=[1,2,0]",
         "/color/1: expected a number from 0 to 1, but found 2"},
        {R"(/materials/subject/color={"type": "image", "file": "no.png"})",
         "/color/file: no.png: cannot read"},
        {R"(/materials/subject={"type": "random_walk", "medium": {}})", "expected a preset"},
        {"/units=inch", "/units: there is no unit \"inch\"; choose from mm, cm, m"},
        {"/ligths=[]", "did you mean \"lights\""},
        {"/film/width=2.5", "expected a whole number"},
        {R"(/film={"width": 60000, "height": 60000})", "limit of"},
        {"/camera/up=[0,0,1]", "/camera/up: the camera looks along"},
        {R"(/camera={"type": "perspective"})", "needs \"position\""},
        {"/lights/0/file=a.hdr", R"(either "radiance" or "file")"},
        {R"(/lights/0={"type": "distant", "direction": [0, 0, 0]})", "all zeros"},
        {"/shapes/0/material=other", "/shapes/0/material: there is no material"},
        {R"(/shapes/0/transform=[{"rotate": 3}])", "/transform/0: expected one step"},
        {R"(/shapes/0/transform=[{"scale": [1, 0, 1]}])", "not zero"},
        {R"(/render={"spp": 1, "spp": 2})", R"(/spp: the key "spp" is given twice)"},
        {R"(/lights=[{}, {"a": [0, {"b": 1, "b": 1}]}])", "/1/a/1/b: the key"},
        {R"(/lights=[{"radiance": 1e999}])", "/0/radiance: number overflow"},
        {R"(/materials/subject={"type": "random_walk", "medium": {"sigma_s": 1, "sigma_a": [0, -1, 0]}})",
         "/medium/sigma_a/1: expected a number"},
        {"/lights/0/radiance=-1", "/lights/0/radiance: expected a number at least 0"},
        {"/version=0", "/version: expected a number from 1"},
        {R"(/render={"spp": 1,})", "line 1, column 11"},
    }));
    CHECK_THROWS_WITH(TestScene{.overrides = {change}}.load(), Contains(message));
}

TEST_CASE("a scene of a later version is refused as such, whatever else it holds", "[scenes]") {
    CHECK_NOTHROW(TestScene{.overrides = {"/version=1"}}.load());
    const TestScene later{.overrides = {"/novelty=1", "/gltf/novelty=1", "/version=2"}};
    CHECK_THROWS_WITH(later.load(),
                      Contains("test.json: /version: this is version 2 of the scene"));
}

TEST_CASE("a scene far off its medium's scale says so, with the likely fix", "[scenes]") {
    const auto [units, size, material, note] =
        GENERATE(table<std::string, double, std::string, std::string>({
            {"mm", 0.25, R"("skin")", R"(set "units": "m", which makes them 250 mm)"},
            {"mm", 1.8, R"("burley", "medium": "marble")", "nearly clear"},
            {"m", 250, R"("random_walk", "medium": "skin1")",
             R"(set "units": "mm", which makes them 250 mm)"},
            {"m", 2.5e-4, R"("random_walk", "medium": "skin1")", R"(a "scale" of 1000)"},
            {"m", 0.25, R"("random_walk", "medium": "skin1")", ""},
            {"mm", 0.25, R"("random_walk", "medium": {"sigma_s": 500, "sigma_a": 1})", ""},
            {"m", 250, R"("random_walk", "medium": {"sigma_s": 1e-4, "sigma_a": 0})", ""},
            {"mm", 0.25, R"("glass")", ""},
        }));
    const TestScene scene{
        .material = fmt::format(R"({{"type": {}}})", material),
        .shapes = fmt::format(
            R"([{{"type": "box", "size": [{0}, {0}, {0}], "material": "subject"}}])", size),
        .overrides = {"/units=" + units}};
    std::vector<std::string> notes = scene.load().notes;
    std::erase_if(notes, [](const std::string& line) {
        return line.find("/materials/subject: the scale looks wrong") == std::string::npos;
    });
    CAPTURE(units, size, material, notes);
    REQUIRE(notes.size() == (note.empty() ? 0 : 1));
    CHECK((note.empty() || notes[0].find(note) != std::string::npos));
}

TEST_CASE_METHOD(Sheet, "negative texels of an environment map count as none", "[scenes]") {
    const auto lit_by = [&](float dark) {
        lights = fmt::format(
            R"([{{"type": "environment", "file": {}}}])",
            in_quotes(
                folder.write("a.exr", encode_exr(2, 2, {{"Y", {1, dark, dark, 2}}}, {})).string()));
        return render().picture.mean.pixels;
    };
    CHECK(lit_by(-0.004F) == lit_by(0));
}

TEST_CASE("a light inside a body is refused", "[scenes]") {
    const TestScene scene{.material = R"({"type": "glass"})",
                          .lights = R"([{"type": "point", "position": [0, 0, -1]}])"};
    CHECK_THROWS_WITH(scene.load(), Contains("/lights/0: the light is inside /shapes/0"));
}

TEST_CASE("a scene may have a byte-order mark, comments, CRLF and 64.0", "[scenes]") {
    const Scene scene = load_scene(Node::parse(
        "\xEF\xBB\xBF// Note\r\n{\"units\": \"CM\", /* Note */\r\n\"render\": {\"spp\": 64.0},\r\n"
        R"("camera": {"type": "perspective", "position": [0, 0, 1], "look_at": [0, 0, 0]}})",
        "test.json"));
    CHECK(scene.settings.spp == 64);
    CHECK(scene.mm_per_unit == 10);
}

TEST_CASE("transforms apply in order, in a right-handed space", "[scenes]") {
    // A unit box is stretched along X, moved along X, and turned so that X points up.
    const TestScene scene{.shapes = R"([{"type": "box", "material": "subject", "transform":
        [{"scale": [2, 1, 1]}, {"translate": [1, 0, 0]}, {"rotate": 90, "axis": [0, 0, 5]}]}])"};
    const Bounds bounds = scene.load().world.geometry().bounds();
    CHECK(length(bounds.low - Vec3{-0.5F, 0, -0.5F}) < 1e-6F);
    CHECK(length(bounds.high - Vec3{0.5F, 2, 0.5F}) < 1e-6F);
}

TEST_CASE("a point light's distance is in scene units", "[scenes]") {
    const TestScene scene{
        .lights = R"([{"type": "point", "position": [0, 0, 100], "intensity": 20000}])",
        .spp = 1,
        .overrides = {fmt::format("/units={}", GENERATE("mm", "m"))}};
    CHECK(scene.render().picture.overall_mean()[0] == Approx(0.8 * 2 / pi).epsilon(1e-3));
}

TEST_CASE("a perspective camera has its vertical field of view, and a lens its blur", "[scenes]") {
    // A black sheet 2 by 4 covers the upper right of the view; the view is 20 by 10 at its
    // distance.
    TestScene scene{
        .material = R"({"type": "diffuse", "color": 0})",
        .shapes =
            R"([{"type": "rectangle", "size": [2, 4], "material": "subject", "transform": [{"translate": [1, 2, 0]}]}])",
        .camera =
            R"({"type": "perspective", "position": [0, 0, 5], "look_at": [0, 0, 0], "fov": 90})",
        .side = 10,
        .spp = 4096,
        .overrides = {"/film/width=20"}};
    const Rendering sharp = scene.render();
    CHECK(sharp.picture.overall_mean()[0] == Approx(1 - 8.0 / 200).epsilon(1e-4));
    CHECK(sharp.picture.mean.at(11, 1)[0] < 1e-3F);
    CHECK(sharp.guides.at(11, 1).depth == Approx(5));
    CHECK(sharp.guides.at(11, 1).normal == Vec3{0, 0, 1});

    scene.overrides.emplace_back("/camera/aperture=1");
    CHECK(scene.render().picture.mean.at(9, 2)[0] > 0.999F);
    // Focused at infinity, a point spreads to a disc of radius r = 1/2, which takes 2 r / (3 pi) of
    // the next pixel.
    scene.overrides.emplace_back("/camera/focus_distance=1e6");
    CHECK(scene.render().picture.mean.at(9, 2)[0] == Approx(1 - 1 / (3 * pi)).margin(0.01));
}

TEST_CASE_METHOD(Sheet, "a colour texture is sRGB, and upright", "[scenes]") {
    Image image(2, 2);
    image.at(0, 0) = {0.2158605F, 0, 1};  // Byte 128.
    material =
        fmt::format(R"({{"type": "diffuse", "color": {}}})", texture("a.png", encode_png(image)));
    const Rendering rendering = render();
    CHECK(rendering.picture.mean.at(0, 0)[0] == Approx(0.2158605).epsilon(1e-4));
    CHECK(rendering.guides.at(0, 0).albedo[2] == Approx(1));
    CHECK(is_black(rendering.picture.mean.at(0, 7)));

    shapes = fmt::format(
        R"([{{"type": "mesh", "material": "subject", "file": {}}}])",
        in_quotes(folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").string()));
    CHECK_THROWS_WITH(load(), Contains("/shapes/0: the mesh has no UVs"));
}

TEST_CASE_METHOD(Sheet, "a radius map that is too dense in places is refused", "[scenes]") {
    shapes = R"([{"type": "box", "size": [10, 10, 10], "material": "subject"}])";
    material = fmt::format(R"({{"type": "random_walk", "medium": {{"color": 1, "radius": {}}}}})",
                           texture("r.exr", encode_exr(4, 1, {{"Y", {0, 0, 1, 1}}}, {})));
    CHECK_THROWS_WITH(load(), Contains("mean free paths across"));
}

TEST_CASE_METHOD(Sheet, "normal and bump maps are linear, and tilt the right way", "[scenes]") {
    // Byte 188 is 0.7373 as data; bytes 128 and 255 are 0.502 and 1.
    const std::string normals = texture("n.png", encode_png(Image(1, 1, {0.2158605F, 0.5029F, 1})));
    material = fmt::format(R"({{"type": "diffuse", "normal_map": {}}})", normals);
    CHECK(length(render().guides.at(4, 4).normal - normalize(Vec3{0.0039F, 0.4745F, 1})) < 1e-3F);

    // The height rises 0.1 mm for each quarter of a mm to the right.
    const std::string ramp = texture("b.exr", encode_exr(4, 1, {{"Y", {0, 0.1F, 0.2F, 0.3F}}}, {}));
    material = fmt::format(R"({{"type": "diffuse", "bump": {}}})", ramp);
    CHECK(length(render().guides.at(4, 4).normal - normalize(Vec3{-0.4F, 0, 1})) < 1e-3F);
}

TEST_CASE("about 95% of means lie within two standard errors", "[scenes][statistical]") {
    // Half a half-space of albedo 0.9 behind an index of 1.5 (Giovanelli), and half sky, so that
    // there is an edge for the low-discrepancy samples to do well on.
    const Scene scene =
        TestScene{
            .material =
                R"({"type": "random_walk", "ior": 1.5, "medium": {"sigma_s": 900, "sigma_a": 100}})",
            .shapes = R"([{"type": "box", "size": [400, 400, 10], "material": "subject",
                                                 "transform": [{"translate": [207, 0, -5]}]}])",
            .camera =
                R"({"type": "orthographic", "position": [0, 0, 10], "look_at": [0, 0, 0], "height": 140})",
            .side = 3}
            .load();
    const double expected = 0.55 + 0.45 * 0.2599186;
    constexpr int seeds = 600;
    int within = 0;
    RenderSettings settings;
    settings.spp = GENERATE(40, 128);
    for (settings.seed = 0; settings.seed < seeds; ++settings.seed) {
        const Estimate picture = render(scene.world, scene.view, settings).picture;
        within += std::abs(picture.overall_mean()[0] - expected) < 2 * picture.standard_error()[0]
                      ? 1
                      : 0;
    }
    // Errors that were 20% off would give 89% or 98.4%.
    CHECK(100.0 * within / seeds == Approx(95).margin(3));
}

}  // namespace
}  // namespace pellucid
