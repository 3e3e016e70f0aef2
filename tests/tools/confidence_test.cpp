#include "tools/compare/confidence.h"

#include <numeric>
#include <random>
#include "tests/support/catch.h"

#include "tests/support/scenes.h"
#include "tools/scored_pixels.h"

namespace pellucid {
namespace {

constexpr int pixels = 40;
constexpr int trials = 400;

/// Pictures of a known level. Their noise is skewed, as a path tracer's is.
struct Simulation {
    std::mt19937 generator{1};
    Region region = Region(pixels);

    Simulation() { std::iota(region.begin(), region.end(), 0); }

    /// `noise` is a pixel's standard error. All channels, and each run of `blur` pixels, share it.
    Rendering picture(float level, float noise, int blur = 1) {
        Film film(pixels, 1);
        const Grid<int> samples(pixels, 1, Film::replicates);
        Rendering rendering;
        for (int replicate = 0; replicate < Film::replicates; ++replicate) {
            float deviation = 0;
            for (int x = 0; x < pixels; ++x) {
                if (x % blur == 0) {
                    deviation = -std::log((generator() + 0.5) / 0x1P32) - 1;
                }
                film.add(film.slot(x, 0, replicate), Rgb{level + 4 * noise * deviation});
            }
            rendering.replicates.push_back(film.frame(replicate, samples));
        }
        rendering.picture = film.develop(samples);
        return rendering;
    }
};

// Of 400 trials at 95%, under 365 or over 395 succeed about once in a thousand runs.

TEST_CASE_METHOD(Simulation, "an error's interval holds the truth 19 times in 20", "[confidence]") {
    const auto [reference_noise, own_noise, blur] = GENERATE(
        table<float, float, int>({{0.1F, 0.0F, 1}, {0.05F, 0.05F, 1}, {0.02F, 0.03F, 10}}));
    CAPTURE(reference_noise, own_noise, blur);
    int held = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const auto [low, high] =
            SquaredError(picture(2.4F, own_noise, blur), picture(2, reference_noise), region)
                .interval();
        held += low <= 0.2 && 0.2 <= high ? 1 : 0;
    }
    CHECK(held >= 365);
    CHECK(held <= 395);
}

TEST_CASE_METHOD(Simulation, "equals are tied, and the reference's noise hides no small gap",
                 "[confidence]") {
    int ties = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Rendering reference = picture(2, 0.1F);
        ties += static_cast<int>(
            SquaredError(picture(2.4F, 0.03F, 10), reference, region)
                .is_tied_with(SquaredError(picture(1.6F, 0.03F), reference, region)));
    }
    CHECK(ties >= 365);
    CHECK(ties <= 395);

    const Rendering reference = picture(2, 0.1F);
    const SquaredError better(picture(2.4F, 0.001F), reference, region);
    const SquaredError worse(picture(2.41F, 0.001F), reference, region);
    CHECK(better.interval()[1] > worse.root());
    CHECK(!better.is_tied_with(worse));
}

TEST_CASE("intervals hold over the seeds of real renders", "[confidence][slow]") {
    constexpr int seeds = 200;
    const Scene walk =
        testing::TestScene{
            .material = R"({"type": "random_walk", "medium": "skin1"})",
            .shapes = R"([{"type": "sphere", "radius": 6, "material": "subject"}])",
            .lights = R"([{"type": "distant", "direction": [1, 0, -1], "angle": 10},
                          {"type": "environment", "radiance": 0.05}])",
            .camera = R"({"type": "orthographic", "position": [0, 0, 10], "look_at": [0, 0, 0],
                          "height": 13})",
            .side = 20}
            .load();
    const Region region = pixels_filled(walk, std::array<std::string, 1>{"subject"});
    std::uint64_t stream = 0;
    const auto picture = [&](Scene scene, int spp) {
        scene.settings.spp = spp;
        scene.settings.stream = ++stream;
        scene.settings.keeps_replicates = true;
        return render(scene.world, scene.view, scene.settings);
    };
    const Rendering truth = picture(walk, 4096);
    std::vector<Rendering> references(seeds);
    std::ranges::generate(references, [&] { return picture(walk, 32); });

    for (const std::string type : {"wrap", "separable", "dipole"}) {
        const Scene model =
            walk.with_material("subject", R"({"medium": "skin1", "type": ")" + type + "\"}");
        const double error = SquaredError(picture(model, 4096), truth, region).root();
        int held = 0;
        int ties = 0;
        for (const Rendering& reference : references) {
            const SquaredError found(picture(model, 16), reference, region);
            held += found.interval()[0] <= error && error <= found.interval()[1] ? 1 : 0;
            ties += found.is_tied_with(SquaredError(picture(model, 16), reference, region)) ? 1 : 0;
        }
        WARN(type << ": error " << error << ", held " << held << ", tied with itself " << ties);
        CHECK(held >= 180);
        CHECK(ties >= 180);
    }
}

}  // namespace
}  // namespace pellucid
