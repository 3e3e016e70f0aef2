// Meshes that are open, reversed or overlapping still hold a medium as the clean body would.

#include <fmt/core.h>

#include "core/error.h"
#include "tests/integrators/known_values.h"
#include "tests/integrators/models.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

using Catch::Contains;

/// A globe without the faces north of 45 degrees.
Mesh open_globe() {
    constexpr int segments = 24;
    Mesh mesh = globe(2, 12, segments);
    mesh.triangles.erase(mesh.triangles.begin(), mesh.triangles.begin() + 5 * segments);
    return mesh;
}

Mesh without_lid(Mesh box) {
    box.triangles.resize(box.triangles.size() - 2);
    return box;
}

TEST_CASE("an open mesh holds its medium, and the repair is reported", "[open][statistical]") {
    const ScratchFolder folder;
    const double ior = GENERATE(1.0, 1.4);
    const double angle = GENERATE(0.0, 60.0, 180.0);
    CAPTURE(ior, angle);
    const Scene scene = TestScene{.material = random_walk(grey(1, 0), ior),
                                  .shapes = list_of({mesh_shape(folder, open_globe())}),
                                  .camera = view_from(angle, 3)}
                            .load();
    REQUIRE(scene.notes.size() == 1);
    CHECK_THAT(scene.notes[0], Contains("/shapes/0") && Contains("capped 1 hole"));
    check_mean(scene, Rgb{1.0F}, 0.002);
}

TEST_CASE("a hole far from the light does not change a medium's look", "[open][statistical]") {
    const ScratchFolder folder;
    Mesh mesh = boxes({{{-90, -110, -50}, {100, 70, 0}}});
    mesh.triangles.erase(mesh.triangles.begin(), mesh.triangles.begin() + 4);  // Base and one side.
    const TestScene scene{.material = random_walk(grey(0.9F, 0.1F), 1.5),
                          .shapes = list_of({mesh_shape(folder, mesh)}),
                          .lights = list_of({sun(45)})};
    check_mean(scene.load(), Rgb{half_space::lit_at_45_in_glass}, 0.01);
}

TEST_CASE("a cap makes no glint", "[open]") {
    const ScratchFolder folder;
    const Mesh closed = boxes({{{-5, -5, -5}, {5, 5, 0}}});
    TestScene scene{.material = glass(1.5, R"("sigma_a": 100)"),
                    .shapes = list_of({mesh_shape(folder, closed)})};
    check_mean(scene.load(), Rgb{0.04F}, 0.001);
    scene.shapes = list_of({mesh_shape(folder, without_lid(closed))});
    CHECK(max_channel(scene.render().picture.overall_mean()) < 1e-6F);
}

TEST_CASE("an object that is set in a hole shows, and is lit", "[open][statistical]") {
    // The medium around it is black, so it has the light straight from above and no other.
    const ScratchFolder folder;
    const Rgb color{0.2F, 0.5F, 0.8F};
    const TestScene scene{
        .material = glass(1, R"("sigma_a": 100)"),
        .shapes = list_of({mesh_shape(folder, without_lid(boxes({{{-5, -5, -5}, {5, 5, 0}}}))),
                           sheet(-1, 2, "eye")}),
        .lights = list_of({sun(0, GENERATE(0.0, 30.0))}),
        .overrides = {named("eye", diffuse(color))}};
    check_mean(scene.load(), color / pi, 0.003);
}

TEST_CASE("no light is lost between a hole and the object in it", "[open][statistical]") {
    const ScratchFolder folder;
    const std::string eye = GENERATE(diffuse(Rgb{1.0F}), glass(1.5));
    TestScene scene{.material = random_walk(grey(1, 0), 1.4),
                    .shapes = list_of({mesh_shape(folder, open_globe()),
                                       R"({"type": "sphere", "material": "eye", "priority": 1,
                                           "transform": [{"translate": [0, 0, 0.7]}]})"}),
                    .camera = view_from(20, 3),
                    .overrides = {named("eye", eye)}};
    for (const std::string& lights : furnaces(folder)) {
        CAPTURE(eye, lights);
        scene.lights = lights;
        check_mean(scene.load(), Rgb{1.0F}, 0.01);
    }
}

TEST_CASE("a lone quad cannot hold a medium, and the error names it", "[open]") {
    const ScratchFolder folder;
    Mesh quad;
    quad.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    quad.triangles = {{0, 1, 2}, {0, 2, 3}};
    const TestScene scene{
        .material = GENERATE(random_walk(grey(1, 1), 1.4), glass(1.5)),
        .shapes = list_of({box({1, 1, 1}), std::array{mesh_shape(folder, quad),
                                                      sheet(2, 1, "subject")}[GENERATE(0, 1)]})};
    CHECK_THROWS_AS(scene.load(), InputError);
    CHECK_THROWS_WITH(scene.load(), Contains("/shapes/1") && Contains("no volume"));
}

TEST_CASE("two spheres of one mesh absorb as their union", "[union]") {
    // The axis runs through 3 mm of it. Counting the overlap twice would make that 4.
    const ScratchFolder folder;
    Mesh mesh = globe(1, 32, 16);
    append(mesh, globe(1, 32, 16), {0, 0, -1});
    const TestScene scene{
        .material = GENERATE(glass(1, R"("sigma_a": 1)"), random_walk(grey(1e-4F, 1), 1)),
        .shapes = list_of({mesh_shape(folder, mesh)}),
        .camera = view_from(0, 0.004)};
    check_mean(scene.load(), Rgb{std::exp(-3.0F)}, 0.003);
}

/// Ways to make up a wide slab between z = 0 and z = -depth, with joints in view.
std::vector<BoundsD> slab_in_parts(const std::string& joint, double depth) {
    const auto layer = [&](double top, double bottom, double reach) {
        return BoundsD{{-reach, -reach - 30, -bottom * depth}, {reach + 70, reach, -top * depth}};
    };
    const auto strip = [&](double left, double right, double reach) {
        return BoundsD{{left, -reach, -depth}, {right, reach, 0}};
    };
    const std::map<std::string, std::vector<BoundsD>> ways{
        {"overlapping layers", {layer(0, 0.6, 100), layer(0.05, 1, 90)}},
        {"one within another", {layer(0, 1, 100), {{-0.3, -5, -0.7}, {5, 5, -0.2}}}},
        {"touching layers", {layer(0, 0.05, 100), layer(0.05, 1, 90)}},
        {"layers that share corners", {layer(0, 0.05, 100), layer(0.05, 1, 100)}},
        {"overlapping strips", {strip(-100, 0.3, 100), strip(-0.3, 100, 90)}},
        {"touching strips", {strip(-100, 0.1, 100), strip(0.1, 100, 90)}},
    };
    return ways.at(joint);
}

TEST_CASE("parts of one mesh scatter as their union", "[union][statistical]") {
    const ScratchFolder folder;
    const std::string joint =
        GENERATE("overlapping layers", "one within another", "touching layers",
                 "layers that share corners", "overlapping strips", "touching strips");
    CAPTURE(joint);
    // The slab's values are by adding-doubling.
    const TestScene thin{.material = random_walk(grey(0.9F, 0.1F), 1.3),
                         .shapes = list_of({mesh_shape(folder, boxes(slab_in_parts(joint, 1)))}),
                         .lights = split_furnace(folder)};
    check_mean(thin.load(), {0.2269467F, 0.5473492F, 0.7742959F}, 0.015);

    const TestScene thick{.material = random_walk(grey(0.9F, 0.1F), 1.5),
                          .shapes = list_of({mesh_shape(folder, boxes(slab_in_parts(joint, 20)))}),
                          .lights = list_of({sun(45)})};
    check_mean(thick.load(), Rgb{half_space::lit_at_45_in_glass}, 0.015);
}

TEST_CASE("a sphere looks the same however it is wound", "[winding][statistical]") {
    const ScratchFolder folder;
    const auto [stride, keys] = GENERATE(table<std::size_t, std::string>({
        {1, R"("shading": "smooth")"},
        {10, R"("shading": "smooth")"},
        {0, R"("shading": "smooth", "transform": [{"scale": [-1, 1, 1]}])"},
    }));
    const bool has_normals = GENERATE(true, false);
    CAPTURE(stride, keys, has_normals);
    Mesh mesh = globe(5, 48, 96);
    for (std::size_t face = 0; stride > 0 && face < mesh.triangles.size(); face += stride) {
        std::swap(mesh.triangles[face][1], mesh.triangles[face][2]);
    }
    if (!has_normals) {
        mesh.normals.clear();
    }
    // Photons traced forwards give 3.596 mm^2/sr, and the view is of 100 mm^2.
    const TestScene scene{.material = random_walk(grey(0.88F, 0.17F), 1.3),
                          .shapes = list_of({mesh_shape(folder, mesh, keys)}),
                          .lights = list_of({sun(120)}),
                          .camera = view_from(90, 10)};
    check_mean(scene.load(), Rgb{0.0359608F}, 0.015);
}

}  // namespace
}  // namespace pellucid::testing
