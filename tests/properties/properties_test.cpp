// What must hold of any scene. The types come from the catalogues, so a new one is tested too.

#include <set>

#include "core/lights/light.h"
#include "scenes/shapes.h"
#include "tests/properties/drawn_scene.h"
#include "tests/support/scenes.h"

namespace pellucid::testing {
namespace {

/// The means of each channel in each quarter of a picture.
using Quarters = std::array<Measured, 12>;

/// Checks that no path is lost, and that every pixel is finite and not negative.
Quarters quarters_of(const Scene& scene, int more_samples) {
    RenderSettings settings = scene.settings;
    settings.spp *= more_samples;
    settings.keeps_replicates = true;
    const Rendering rendering = render(scene.world, scene.view, settings);
    CHECK(rendering.lost_paths == 0);
    for (const Image* image : {&rendering.picture.mean, &rendering.picture.variance}) {
        CHECK(std::ranges::all_of(
            image->pixels, [](Rgb pixel) { return is_finite(pixel) && min_channel(pixel) >= 0; }));
    }

    std::array<RunningMean, 12> means;
    const int half = scene.view.width / 2;
    for (const Image& replicate : rendering.replicates) {
        for (int i = 0; i < 12; ++i) {
            double sum = 0;
            for (int pixel = 0; pixel < half * half; ++pixel) {
                sum += replicate.at(i % 2 * half + pixel % half,
                                    i / 2 % 2 * half + pixel / half)[i / 4];
            }
            means[i].add(sum / (half * half));
        }
    }
    Quarters quarters;
    std::ranges::transform(means, quarters.begin(), &RunningMean::result);
    return quarters;
}

/// Whether a claim holds of a first look at some pictures, or else of one with 32 times the
/// samples. So a rare bright path raises no alarm, and a real fault stands out the more.
bool holds_on_a_closer_look(const std::function<bool(int more_samples)>& claim) {
    return claim(1) || claim(32);
}

void check_no_gain(const Scene& furnace) {
    const bool makes_no_light = holds_on_a_closer_look([&](int more_samples) {
        return std::ranges::all_of(quarters_of(furnace, more_samples), [](Measured quarter) {
            UNSCOPED_INFO("in a furnace: " << quarter);
            return quarter.mean <= 1.002 + 5 * quarter.standard_error;
        });
    });
    CHECK(makes_no_light);
}

/// Returns the relative difference that would have been caught.
double check_alike(const Scene& scene, const Scene& twin) {
    double sensitivity = 1;
    const bool are_alike = holds_on_a_closer_look([&](int more_samples) {
        const Quarters first = quarters_of(scene, more_samples);
        const Quarters second = quarters_of(twin, more_samples);
        const double brightest = std::ranges::max(first, {}, &Measured::mean).mean;
        return std::ranges::equal(first, second, [&](Measured a, Measured b) {
            UNSCOPED_INFO(a << " against " << b);
            const double allowed =
                5 * std::hypot(a.standard_error, b.standard_error) + 0.005 * brightest;
            sensitivity = a.mean > 0 ? std::min(sensitivity, allowed / a.mean) : sensitivity;
            return std::abs(a.mean - b.mean) <= allowed;
        });
    });
    CHECK(are_alike);
    return sensitivity;
}

/// Loads it without those of the material's keys that are refused for having no effect beside the
/// others. Gives nothing if it is refused for another reason, as a medium in a sheet is.
std::optional<Scene> load_what_is_accepted(DrawnScene& drawn) {
    while (true) {
        try {
            return load_scene(drawn.parsed(drawn.json()));
        } catch (const InputError& error) {
            const std::string message = error.what();
            CHECK_THAT(message, Catch::Contains("drawn.json: /"));
            const std::string before_key = "/materials/subject/";
            const std::size_t key = message.find(before_key) + before_key.size();
            if (key < before_key.size() ||
                !drawn.drop(message.substr(key, message.find(':', key) - key))) {
                return std::nullopt;
            }
        }
    }
}

/// Draws scenes until one is accepted, and checks that. Returns what `check_alike` does.
std::optional<double> check_drawn(const TypeInfo& material, const TypeInfo& shape,
                                  const TypeInfo& light, std::uint64_t seed) {
    for (int attempt = 0; attempt < 20; ++attempt) {
        DrawnScene drawn(material, shape, light, derive(seed, attempt));
        const std::optional<Scene> scene = load_what_is_accepted(drawn);
        if (!scene) {
            continue;
        }
        INFO(drawn.json());
        if (material.kind == "physical") {
            check_no_gain(load_scene(drawn.parsed(drawn.furnace_json())));
        }
        const std::string moved = drawn.json(drawn.other_pose());
        INFO(moved);
        return check_alike(*scene, load_scene(drawn.parsed(moved)));
    }
    return std::nullopt;
}

/// In a round, each material wears one shape under one type of light, or the next shape that suits
/// it.
void check_rounds(std::size_t first, std::size_t last) {
    const std::vector<TypeInfo>& shapes = shape_catalog().types();
    const std::vector<TypeInfo>& lights = light_catalog().types();
    std::vector<TypeInfo> materials = material_catalog().types();
    std::ranges::sort(materials, {}, &TypeInfo::name);  // They register in no fixed order.

    std::set<std::string> shapes_seen;
    std::vector<double> sensitivities;
    for (std::size_t round = first; round <= last; ++round) {
        for (std::size_t i = 0; i < materials.size(); ++i) {
            CAPTURE(round, materials[i].name);
            std::optional<double> sensitivity;
            for (std::size_t next = 0; next < 2 && !sensitivity; ++next) {
                const TypeInfo& shape = shapes[(i + round + next) % shapes.size()];
                sensitivity = check_drawn(materials[i], shape, lights[(i + round) % lights.size()],
                                          derive(round, i));
                if (sensitivity) {
                    shapes_seen.insert(shape.name);
                    sensitivities.push_back(*sensitivity);
                }
            }
            CHECK(sensitivity);
        }
    }
    CHECK(shapes_seen.size() == shapes.size());
    // Noise must not be what lets the pictures agree.
    std::ranges::sort(sensitivities);
    CHECK(sensitivities.at(sensitivities.size() / 2) < 0.15);
}

TEST_CASE("drawn scenes are finite, make no light, and look the same in any units and place",
          "[properties]") {
    check_rounds(0, 0);
}

TEST_CASE("the noise of a gather turns with its shape", "[properties]") {
    TestScene scene{
        .material = R"({"type": "gather", "medium": "ketchup", "noise": 2, "noise_size": 0.7})",
        .shapes = R"([{"type": "rectangle", "size": 3, "material": "subject"}])",
        .spp = 512};
    const Scene upright = scene.load();
    scene.overrides = {R"(/shapes/0/transform=[{"rotate": 90, "axis": [0, 0, 1]}])",
                       "/camera/up=[-1,0,0]"};
    CHECK(check_alike(upright, scene.load()) < 0.1);
}

TEST_CASE("drawn scenes hold up with every material on every shape", "[.slow][properties]") {
    check_rounds(1, 6);
}

}  // namespace
}  // namespace pellucid::testing
