#include "tests/integrators/photons.h"

#include <fmt/core.h>

#include "tests/integrators/models.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

/// A prism along Y whose section is a lopsided V. It opens towards +Z.
Mesh trough() {
    const std::vector<std::pair<double, double>> section{{0, -2},   {3, 1},    {1.8, 2},
                                                         {0, -0.2}, {-1, 1.5}, {-2.5, 0.8}};
    Mesh mesh;
    for (const double y : {-2.0, 2.0}) {
        for (const auto& [x, z] : section) {
            mesh.positions.push_back({x, y, z});
        }
    }
    for (std::uint32_t i = 0; i < 6; ++i) {
        const std::uint32_t next = (i + 1) % 6;
        mesh.triangles.insert(mesh.triangles.end(), {{i, i + 6, next + 6}, {i, next + 6, next}});
    }
    for (std::uint32_t i = 1; i < 5; ++i) {
        mesh.triangles.insert(mesh.triangles.end(), {{0, i, i + 1}, {6, i + 7, i + 6}});
    }
    return mesh;
}

std::string camera_of(const Lens& lens) {
    const double half_fov = std::atan(lens.field / 2 / length(lens.position - lens.target));
    return fmt::format(
        R"({{"type": "perspective", "position": {}, "look_at": {}, "fov": {}, "aperture": {}}})",
        json_of(lens.position), json_of(lens.target), 2 * half_fov / radians(1.0F),
        2 * lens.radius);
}

void check_against_photons(const std::vector<Lens>& lenses, int count, double tolerance) {
    // One arm shades the other, which gets light that has come through the first or off it.
    const PhotonScene setup{.mesh = trough(),
                            .ior = 1.4,
                            .sigma_s = 1.2,
                            .sigma_a = 0.04,
                            .g = 0.3,
                            .light = {6, 1.5, 4}};
    const std::vector<Measured> radiances = trace_photons(setup, lenses, count);

    const ScratchFolder folder;
    TestScene scene{
        .material = random_walk(grey(setup.sigma_s, setup.sigma_a, setup.g), setup.ior),
        .shapes = list_of({mesh_shape(folder, setup.mesh)}),
        .lights = fmt::format(R"([{{"type": "point", "position": {}}}])", json_of(setup.light))};
    for (std::size_t i = 0; i < lenses.size(); ++i) {
        CAPTURE(i, radiances[i]);
        scene.camera = camera_of(lenses[i]);
        check_mean(scene.load(), radiances[i], tolerance);
    }
}

TEST_CASE("photons traced forwards agree on a non-convex body", "[photons][statistical]") {
    const Lens lit_arm{{1.5, 0, 20}, {1.5, 0, 1}, 16, 3.5};
    check_against_photons({lit_arm}, 6'000'000, 0.02);
}

TEST_CASE("photons traced forwards agree on its dim sides", "[.slow][statistical]") {
    const Lens shaded_arm{{-1.5, 0, 20}, {-1.5, 0, 1}, 16, 3.5};
    const Lens underside{{-14, 0, -14}, {0, 0, 0}, 16, 5};
    const Lens one_end{{3, 20, 1}, {0, 2, 0}, 16, 5};
    check_against_photons({shaded_arm, underside, one_end}, 12'000'000, 0.02);
}

}  // namespace
}  // namespace pellucid::testing
