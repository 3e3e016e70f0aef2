// Units, distances and coefficients at the edges of what floats can hold.

#include <fmt/core.h>

#include "core/error.h"
#include "tests/integrators/known_values.h"
#include "tests/integrators/models.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

struct Setting {
    std::string units = "mm";
    double mm_per_unit = 1;
    Vec3d place{};    // Of the point in view, in mm.
    double tilt = 0;  // Of the face's normal. A tilted face is rounded in every coordinate.
    float sigma_t = 1;
};

TEST_CASE("a half-space looks the same at any scale and place", "[scale][statistical]") {
    const auto [units, mm_per_unit, place, tilt, sigma_t] = GENERATE(values<Setting>({
        {.units = "cm", .mm_per_unit = 10},
        {.units = "m", .mm_per_unit = 1000},
        {.units = "m", .mm_per_unit = 1000, .place = {6e4, -5e4, 7e4}, .tilt = 35},
        {.sigma_t = 1000},
        {.place = {6e4, -5e4, 7e4}, .tilt = 35, .sigma_t = 1000},
        {.tilt = 35, .sigma_t = 0.05F},
    }));
    const auto [ior, angle, radiance] = GENERATE(table<double, double, float>(
        {{1, 0, half_space::lit_from_above}, {1.5, 45, half_space::lit_at_45_in_glass}}));
    CAPTURE(units, place.x, tilt, sigma_t, ior);

    const double mm = 1 / mm_per_unit;
    const Vec3d centre = place * mm;
    const TestScene scene{
        .material = random_walk(grey(0.9F * sigma_t, 0.1F * sigma_t), ior),
        .shapes = fmt::format(
            R"([{{"type": "box", "size": {}, "material": "subject", "transform": [
                  {{"translate": {}}}, {{"rotate": {}, "axis": [0, 1, 0]}}, {{"translate": {}}}]}}])",
            json_of(Vec3d{2000, 2000, 1000} * mm), json_of(Vec3d{100, 30, -500} * mm), tilt,
            json_of(centre)),
        // A point 100 m away, since its intensity goes by the scene's units.
        .lights =
            fmt::format(R"([{{"type": "point", "position": {}, "intensity": {}}}])",
                        json_of(centre + towards(tilt + angle) * (1e5 * mm)), square(1e5 * mm)),
        .camera = view_from(tilt, mm, centre),
        .overrides = {fmt::format(R"(/units="{}")", units)}};
    check_mean(scene.load(), Rgb{radiance}, 0.01);
}

/// A scene may be refused only if its walks would be too long to finish.
std::optional<Rendering> render_unless_refused(const TestScene& scene, bool may_be_refused) {
    try {
        return scene.render();
    } catch (const InputError& error) {
        CAPTURE(error.what());
        CHECK(may_be_refused);
        return std::nullopt;
    }
}

TEST_CASE("extreme media are finite, and make no light", "[corners]") {
    const float albedo = GENERATE(0.0F, 1e-6F, 1.0F);
    const float g = GENERATE(-0.99F, 0.0F, 0.99F);
    const double ior = GENERATE(1.0, 1.0001, 2.4);
    const float free_path = GENERATE(1e-6F, 1.0F, 1e3F);
    const double roughness = GENERATE(0.0, 0.5);
    CAPTURE(albedo, g, ior, free_path, roughness);

    // Red and green are lit by a furnace, and blue by a light of size zero.
    const ScratchFolder folder;
    const TestScene scene{
        .material = random_walk(grey(albedo / free_path, (1 - albedo) / free_path, g), ior,
                                fmt::format(R"("roughness": {})", roughness)),
        .shapes = list_of({mesh_shape(folder, globe(1, 6, 8), R"("shading": "smooth")")}),
        .lights =
            list_of({R"({"type": "environment", "radiance": [1, 1, 0]})", sun(40, 0, {0, 0, 1})}),
        .camera = view_from(70, 1.5),
        .spp = 32};
    if (const auto rendering = render_unless_refused(scene, albedo / free_path > 1e3F)) {
        const Estimate& picture = rendering->picture;
        CHECK(std::ranges::all_of(picture.mean.pixels, [](Rgb pixel) {
            return is_finite(pixel) && min_channel(pixel) >= 0;
        }));
        // Roulette can lift a mean over 1 by chance.
        CHECK(picture.overall_mean()[0] <= 1.001F + 6 * picture.standard_error()[0]);
        CHECK((albedo < 1 || picture.overall_mean()[0] > 0.95F));
    }
}

}  // namespace
}  // namespace pellucid::testing
