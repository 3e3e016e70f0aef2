#include <fmt/format.h>

#include "core/io/image_file.h"
#include "integrators/probe.h"
#include "materials/diffusion/diffusion_model.h"
#include "materials/profiles/beam_diffusion.h"
#include "materials/profiles/burley.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Catch::WithinRel;
using testing::HasMean;
using testing::TestScene;

constexpr std::array models{"dipole",    "gaussians",      "better_dipole",
                            "multipole", "beam_diffusion", "burley"};
constexpr auto overhead_light =
    R"([{"type": "distant", "direction": [0, 0, -1], "irradiance": 1, "angle": 0}])";

/// Stands in for the walk with a formula, since measuring a lossless medium takes seconds.
class QuickWorkshop final : public Workshop {
public:
    [[nodiscard]] Profile measure(const Layers& layers, const Boundary& boundary) const override {
        return beam_diffusion_profile(layers[0].medium, boundary.ior);
    }
    [[nodiscard]] const Geometry& geometry() const override {
        static const Geometry nothing({});
        return nothing;
    }
    [[nodiscard]] std::vector<std::uint32_t> shapes() const override { return {}; }
    [[nodiscard]] float radius_of_curvature() const override { return 500; }
    [[nodiscard]] float mean_chord() const override { return 667; }
    [[nodiscard]] Survey survey() const override { return {}; }
    void warn(const std::string& /*doubt*/) const override {}

    [[nodiscard]] Material build(const std::string& json) const {
        return material_catalog().read(Node::parse(json, "test.json"))(*this);
    }
};

void check_mean(const TestScene& scene, Rgb expected, double tolerance) {
    const auto measured = scene.measure(tolerance);
    for (int channel = 0; channel < 3; ++channel) {
        CHECK_THAT(measured[channel], HasMean(expected[channel], tolerance));
    }
}

/// The share of Burley's profile beyond a radius, in units of d.
float burley_beyond(float radius) { return (std::exp(-radius) + 3 * std::exp(-radius / 3)) / 4; }

TEST_CASE("a dipole in a furnace shows its closed-form total", "[diffusion][statistical]") {
    // Marble's index of 1.5 mirrors 4% along the normal, and 9.178% of diffuse light.
    const auto [keys, a, let_out] = GENERATE(table<std::string, float, float>({
        {R"("exit": "conserving")", 3.9595F, 1},
        {R"("exit": "paper")", 3.9595F, 1 - 0.09178F},
        {R"("boundary": "diffuse")", 1.0032F, 1},
    }));
    CAPTURE(keys);
    const Rgb sigma_s{2.19F, 2.62F, 3.0F};
    const Rgb albedo = sigma_s / (sigma_s + Rgb{0.0021F, 0.0041F, 0.0071F});
    const Rgb q = sqrt(3 * (Rgb{1.0F} - albedo));
    const Rgb total = albedo / 2 * (Rgb{1.0F} + exp(-4 * a / 3 * q)) * exp(-q);
    check_mean({.material = R"({"type": "dipole", "medium": "marble", )" + keys + "}"},
               Rgb{0.04F} + total * (0.96F * let_out), 0.003);
}

TEST_CASE("single scattering is exact under a flat face", "[diffusion][statistical]") {
    // The third is albedo Ft Ft p cos / (eta^2 (1 + cos')), with the light 60 degrees off.
    const auto [ior, g, direction, radiance] = GENERATE(table<float, float, std::string, float>({
        {1, 0, "[0, 0, -1]", 0.03581F},
        {1.4F, 0, "[0, 0, -1]", 0.01727F},
        {1.4F, 0.5F, "[1.7320508, 0, -1]", 0.0023837F},
    }));
    const TestScene scene{
        .material = fmt::format(
            R"({{"type": "dipole", "single_scattering": true, "albedo": 0, "ior": {},
                 "medium": {{"sigma_s": [0.45, 0.9, 2.7], "sigma_a": [0.05, 0.1, 0.3], "g": {}}}}})",
            ior, g),
        .lights = overhead_light,
        .overrides = {"/lights/0/direction=" + direction}};
    check_mean(scene, Rgb{radiance}, 0.003);
}

TEST_CASE("Gaussians given by their weights show their sum", "[diffusion][statistical]") {
    TestScene scene{.material = R"({"type": "gaussians", "ior": 1, "variances": [0.1, 4],
                                    "weights": [[0.1, 0.2, 0.5], [0.7, 0.2, 0]]})"};
    check_mean(scene, {0.8F, 0.4F, 0.5F}, 0.003);
    scene.overrides = {"/materials/subject/weights=[0.6, 0.6]"};
    CHECK_THROWS_WITH(scene.load(), Contains("/weights") && Contains("more than 1"));
}

// The exact total of this half-space is 0.41495, which is 8% above the dipole's.
TEST_CASE("models that measure their total have the exact one", "[diffusion][statistical]") {
    const Scene blank = TestScene{}.load();
    for (const std::string keys : {R"("type": "burley")", R"("type": "gaussians")",
                                   R"("type": "gaussians", "profile": "deon_skin")",
                                   R"("type": "multipole", "total": "measured")"}) {
        CAPTURE(keys);
        const Scene scene = blank.with_material(
            "subject", "{" + keys + R"(, "ior": 1, "medium": {"sigma_s": 0.9, "sigma_a": 0.1}})");
        CHECK_THAT(mean(scene.world.materials[0].albedo.average()), WithinRel(0.41495, 0.005));
    }
}

TEST_CASE("a shadow's edge is the profile's edge response", "[diffusion][statistical]") {
    const float into_shadow = GENERATE(-1.0F, 0.25F, 2.0F);  // mm
    TestScene scene{.material = R"({"type": "burley", "ior": 1, "albedo": 0.8, "d": [2, 1, 0.7]})",
                    .lights = overhead_light};
    scene.overrides = {
        "/camera/height=0.001", R"(/materials/black={"type": "diffuse", "color": 0})",
        fmt::format(R"(/shapes=[{{"type": "rectangle", "size": 400, "material": "subject"}},
                                {{"type": "rectangle", "size": 400, "material": "black",
                                  "transform": [{{"translate": [{}, 0, 20]}}]}}])",
                    200 - into_shadow)};

    // In each direction, the edge is its distance over a cosine away.
    const auto lit = [&](float d) {
        constexpr int steps = 256;
        float across = 0;
        for (int i = 0; i < steps; ++i) {
            const float cosine = std::cos((i + 0.5F) / steps * pi / 2);
            across += burley_beyond(std::abs(into_shadow) / (d * cosine)) / (2 * steps);
        }
        return into_shadow > 0 ? across : 1 - across;
    };
    check_mean(scene, per_channel(lit, Rgb{2, 1, 0.7F}) * (0.8F / pi), 0.01);
}

// On a sphere, as on a plane, the area within a distance r of a point is pi r^2. A slab's far face
// holds the rings beyond its thickness.
TEST_CASE("probes find every part of a curved or a thin body", "[diffusion][statistical]") {
    TestScene scene{.material = R"({"type": "burley", "ior": 1, "albedo": 0.5, "d": [2, 1, 0.5]})"};
    const auto beyond = [](float r) { return per_channel(burley_beyond, r * Rgb{0.5F, 1, 2}); };
    SECTION("a sphere in a furnace") {
        scene.shapes = R"([{"type": "sphere", "radius": 2, "material": "subject"}])";
        check_mean(scene, (Rgb{1.0F} - beyond(4)) / 2, 0.005);
    }
    SECTION("a slab lit from behind") {
        scene.shapes = R"([{"type": "box", "size": [400, 400, 2], "material": "subject"}])";
        scene.lights = overhead_light;
        scene.overrides = {"/lights/0/direction=[0, 0, 1]"};
        check_mean(scene, beyond(2) / (2 * pi), 0.01);
    }
}

TEST_CASE("a profile narrower than rounding keeps its light", "[diffusion][statistical]") {
    check_mean({.material = R"({"type": "burley", "ior": 1, "albedo": 0.5, "d": [0, 1e-5, 1e-3]})",
                .shapes = R"([{"type": "sphere", "radius": 500, "material": "subject"}])",
                .overrides = {"/camera/position=[600, 600, 600]", "/camera/height=300"}},
               Rgb{0.5F}, 0.005);
}

TEST_CASE("probes count each of a plane's long, thin triangles once", "[diffusion][statistical]") {
    std::string obj;
    constexpr int strips = 1024;
    for (int i = 0; i <= strips; ++i) {
        obj += fmt::format("v {0} -1024 0\nv {0} 512 0\nv {0} 1024 0\n", 2 * i - strips);
    }
    for (int i = 1; i < 3 * strips; i += i % 3 == 1 ? 1 : 2) {
        obj += fmt::format("f {0} {1} {2}\nf {0} {2} {3}\n", i, i + 3, i + 4, i + 1);
    }
    const testing::ScratchFolder folder;
    const TestScene plane{
        .material = R"({"type": "burley", "ior": 1, "albedo": 0.5, "d": 3})",
        .shapes = fmt::format(R"([{{"type": "mesh", "file": {}, "material": "subject"}}])",
                              in_quotes(folder.write("plane.obj", obj).string()))};
    check_mean(plane, Rgb{0.5F}, 0.003);

    // This far out, a profile of no width rounds every probe onto the edge or the corner itself.
    const Scene scene = plane.load();
    const Profile narrow = burley_profile(Rgb{});
    for (const Vec3 shared : {Vec3{600, 700, 0}, Vec3{601, 768, 0}, Vec3{600, 512, 0}}) {
        constexpr int count = 256;
        double total = 0;
        for (int i = 0; i < count; ++i) {
            Sampler sampler(1, i);
            const auto end =
                probe(scene.world.geometry(), 0, {shared, {0, 0, 1}, {0, 0, 1}, {}, 1e-6F}, narrow,
                      Rgb{1.0F}, Rgb{1.0F}, sampler);
            total += end ? mean(end->weight) : 0;
        }
        CHECK_THAT(total / count, WithinRel(1, 0.01));
    }
}

TEST_CASE("every diffusion model shows a textured albedo", "[diffusion][statistical]") {
    const testing::ScratchFolder folder;
    const std::vector<float> halves{0.2F, 0.2F, 0.7F, 0.7F};
    const auto file = folder.write(
        "halves.exr", encode_exr(4, 1, {{"R", halves}, {"G", halves}, {"B", halves}}, {}));
    const std::string model = GENERATE(from_range(models));
    CAPTURE(model);
    TestScene scene{.material = fmt::format(R"({{"type": "{}", "medium": "ketchup", "ior": 1,
                                     "albedo": {{"type": "image", "file": {}}}}})",
                                            model, in_quotes(file.string())),
                    .shapes = R"([{"type": "rectangle", "size": 4000, "material": "subject"}])",
                    .side = 2,
                    .spp = 16384,
                    .overrides = {"/camera/height=2000", "/shapes/0/size=[2000, 8000]"}};
    const Image picture = scene.render().picture.mean;
    // A pixel spans two texels, and an eighth of its light is blended in from the other half.
    CHECK_THAT(mean(picture.at(0, 0)), WithinRel(0.2 + 0.5 / 8, 0.01));
    CHECK_THAT(mean(picture.at(1, 0)), WithinRel(0.7 - 0.5 / 8, 0.01));
}

TEST_CASE("a textured medium varies a model's own total", "[diffusion]") {
    struct Ramp final : Pattern {
        [[nodiscard]] Rgb at(const Site& site, const Footprint& /*blur*/) const override {
            return {site.uv.x, site.uv.x / 2, 0};
        }
        [[nodiscard]] Footprint grain(const Host* /*host*/) const override {
            return {{0.01F, 1}, infinity, infinity};
        }
    };
    struct Painted final : Filling {
        [[nodiscard]] Layers at(const Site& /*site*/) const override { return {}; }
        [[nodiscard]] Layers typical(Survey /*survey*/) const override { return {}; }
        [[nodiscard]] std::optional<Texture> color() const override {
            return Texture(std::make_shared<Ramp>(), {0, 1});
        }
    };
    DiffusionModel model;
    model.medium = {1, [](const Boundary& /*boundary*/) { return std::make_shared<Painted>(); }};
    const Texture albedo =
        model.with_profile(burley_profile(Rgb{1.0F}).with_total({0.6F, 0.2F, 0.1F}), {}).albedo;
    CHECK_THAT(albedo.at({{0.25F, 0}})[0], WithinRel(0.3, 1e-3));
    CHECK_THAT(albedo.at({{1, 0}})[1], WithinRel(0.4, 1e-3));
    CHECK(albedo.at({{1, 0}})[0] == 1);
    CHECK(albedo.at({{1, 0}})[2] == 0);
}

TEST_CASE("a diffusion model says when a medium is too clear for it", "[diffusion]") {
    const auto slab = [](const std::string& model, const std::string& medium) {
        return TestScene{
            .material = fmt::format(R"({{"type": "{}", "medium": {}}})", model, medium),
            .overrides = {"/shapes/0/size=[5000, 5000, 50]"}};
    };
    for (const char* model : models) {
        CHECK_THROWS_WITH(slab(model, R"({"sigma_a": 0.0019, "sigma_s": 6e-6})").load(),
                          Contains("/materials/subject") && Contains("out of its range") &&
                              Contains("random_walk"));
    }
    const Scene doubtful = slab("dipole", R"({"sigma_s": [0.02, 1, 1]})").load();
    REQUIRE(doubtful.notes.size() == 1);
    CHECK_THAT(doubtful.notes[0], Contains("/materials/subject") && Contains("its range"));

    for (const char* ordinary : {R"("ketchup")", R"("espresso")", R"("skin1")"}) {
        CHECK(slab("dipole", ordinary).load().notes.empty());
    }
    TestScene marble = slab("dipole", R"("marble")");
    marble.overrides = {R"(/shapes=[{"type": "test_piece", "material": "subject"}])"};
    CHECK(marble.load().notes.empty());
}

// The body is a sphere, on which a flat profile cannot gain energy.
TEST_CASE("diffusion models are sane in the corners, or refuse", "[diffusion]") {
    Scene scene = TestScene{.shapes = R"([{"type": "sphere", "radius": 500, "material": "subject",
                                           "transform": [{"translate": [30, 20, -500]}]}])",
                            .side = 4}
                      .load();
    const auto check = [&](const char* model, float g, float ior, float radius) {
        CAPTURE(model, g, ior, radius);
        const Rgb albedo{0, 1e-6F, 1};
        const std::string json = fmt::format(
            R"({{"type": "{}", "ior": {}, "medium": {{"sigma_s": [{}], "sigma_a": [{}], "g": {}}}}})",
            model, ior, fmt::join((albedo / radius).channels, ", "),
            fmt::join(((Rgb{1.0F} - albedo) / radius).channels, ", "), g);
        if (radius > 667) {
            CHECK_THROWS_WITH(QuickWorkshop().build(json), Contains("out of its range"));
            return;
        }
        scene.world.materials[0] = QuickWorkshop().build(json);
        const Rendering rendering = render(scene.world, scene.view, scene.settings);
        const Rgb seen = rendering.picture.overall_mean();
        CHECK(rendering.lost_paths == 0);
        CHECK(min_channel(seen) >= 0);
        CHECK(max_channel(seen - 4 * rendering.picture.standard_error()) <= 1.0001F);
        CHECK(seen[2] > 0.1F);
    };
    for (const char* model : models) {
        for (const float g : {-0.99F, 0.0F, 0.99F}) {
            for (const float ior : {1.0F, 1.0001F, 2.4F}) {
                for (const float radius : {1e-6F, 1.0F, 1e3F}) {
                    check(model, g, ior, radius);
                }
            }
        }
    }
}

}  // namespace
}  // namespace pellucid
