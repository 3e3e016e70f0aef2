#include <fmt/core.h>

#include "materials/skin/pigments.h"
#include "materials/skin/spectra.h"
#include "tests/support/media.h"
#include "tests/support/scenes.h"
#include "tests/support/spectral_skin.h"
#include "tools/candidates.h"

namespace pellucid {
namespace {

/// Skin with four maps, in which each texel holds one of the mixtures.
class MappedSkin {
public:
    MappedSkin(const std::vector<Pigments<float>>& mixtures, float roughness)
        : melanin_(texels(mixtures, &Pigments<float>::melanin)),
          material_(testing::build_material(fmt::format(
              R"({{"type": "skin", "roughness": {}, "melanin": {}, "blend": {}, "blood": {},
                   "oxygenation": {}}})",
              roughness, melanin_.json(),
              testing::Strip(texels(mixtures, &Pigments<float>::blend)).json(),
              testing::Strip(texels(mixtures, &Pigments<float>::blood)).json(),
              testing::Strip(texels(mixtures, &Pigments<float>::oxygenation)).json()))),
          solver_(material_.boundary) {}

    /// Of the layers that the walk would be given.
    [[nodiscard]] Rgb color(std::size_t texel) const {
        return solver_.color(material_.volume()->filling->at({melanin_.centre_of(texel)}));
    }
    [[nodiscard]] Rgb reported_color(std::size_t texel) const {
        return material_.albedo.at({melanin_.centre_of(texel)}) * solver_.entered();
    }
    [[nodiscard]] const Boundary& boundary() const { return material_.boundary; }

private:
    static std::vector<Rgb> texels(const std::vector<Pigments<float>>& mixtures,
                                   float Pigments<float>::*pigment) {
        std::vector<Rgb> values;
        std::ranges::transform(mixtures, std::back_inserter(values),
                               [&](const auto& mixture) { return Rgb{mixture.*pigment}; });
        return values;
    }

    testing::Strip melanin_;
    Material material_;
    StackSolver solver_;
};

TEST_CASE("skin is within 3% of a 31-band walk", "[skin][statistical]") {
    const std::vector<Pigments<float>> mixtures{{0, 0, 0, 0},
                                                {0, 0, 0.1F, 0},
                                                {0, 0, 0.1F, 1},
                                                {0.5F, 0, 0, 0},
                                                {0.5F, 0, 0.1F, 0},
                                                {0.5F, 1, 0.1F, 1},
                                                {0.012F, 0.6F, 0.015F, 0.75F},
                                                {0.09F, 0.3F, 0.002F, 0.4F}};
    const MappedSkin skin(mixtures, 0);
    for (std::size_t i = 0; i < mixtures.size(); ++i) {
        const auto [melanin, blend, blood, oxygenation] = mixtures[i];
        const auto truth = testing::walk_spectral_skin(melanin, blend, blood, oxygenation, 0.006);
        const Rgb color = skin.color(i);
        for (int channel = 0; channel < 3; ++channel) {
            CAPTURE(i, channel);
            CHECK_THAT(truth[channel], testing::HasMean(color[channel], 0.03));
        }
    }
}

TEST_CASE("skin renders in the colour of a 31-band walk", "[skin][statistical]") {
    const auto truth = testing::walk_spectral_skin(0.02, 0.5, 0.02, 0.75, 0.003);
    const auto mean_of = [&](int channel) { return static_cast<float>(truth[channel].mean); };
    testing::check_rendered_color(R"({"type": "skin", "roughness": 0, "melanin": 0.02,
                                      "blend": 0.5, "blood": 0.02, "oxygenation": 0.75})",
                                  {mean_of(0), mean_of(1), mean_of(2)}, 0.025);
}

// Here the 31 bands are solved and not walked, so that many mixtures can be held to a tight bound.
TEST_CASE("skin's tables hold over the whole range of pigments, under a rough coat", "[skin]") {
    std::vector<Pigments<float>> mixtures;
    mixtures.reserve(56);
    for (int i = 0; i < 16; ++i) {
        const auto bit = [i](int place) { return static_cast<float>(i / place % 2); };
        mixtures.push_back({0.5F * bit(1), bit(2), 0.1F * bit(4), bit(8)});
    }
    Random random(1);
    while (mixtures.size() < 56) {
        mixtures.push_back({0.5F * std::pow(random.uniform(), 4.0F), random.uniform(),
                            0.1F * std::pow(random.uniform(), 3.0F), random.uniform()});
    }
    const MappedSkin skin(mixtures, 0.55F);
    const StackSolver solver(skin.boundary(), {12, 1 << 14});
    for (std::size_t i = 0; i < mixtures.size(); ++i) {
        const auto [melanin, blend, blood, oxygenation] = mixtures[i];
        Rgb expected;
        for (int band = 0; band < band_count; ++band) {
            Layers layers;
            layers.add(
                {{epidermis_sigma_s(band), 0, 0}, {epidermis_sigma_a(band, melanin, blend), 0, 0}},
                0.25F);
            layers.add(
                {{dermis_sigma_s(band), 0, 0}, {dermis_sigma_a(band, blood, oxygenation), 0, 0}});
            expected += band_color(band) * solver.color(layers)[0];
        }
        CAPTURE(i);
        testing::check_color(skin.color(i), expected, 0.01);
        testing::check_color(skin.reported_color(i), skin.color(i), 0.005);
    }
}

TEST_CASE("skin from a colour map shows that colour", "[skin]") {
    const std::string coat = GENERATE("", R"("ior": 1,)", R"("boundary": "diffuse",)");
    std::vector<Rgb> texels{Rgb{0.0F}, Rgb{1.0F}, {0.95F, 0.01F, 0.9F}};
    for (int i = 0; i < 24; ++i) {
        texels.emplace_back(0.01F * std::pow(1.218F, static_cast<float>(i)));
    }
    const testing::Strip strip(texels);
    const Material material = testing::build_material(
        fmt::format(R"({{"type": "skin", {} "color": {}}})", coat, strip.json()));
    const StackSolver solver(material.boundary);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        CAPTURE(coat, i);
        testing::check_color(solver.color(material.volume()->filling->at({strip.centre_of(i)})),
                             min(texels[i], solver.entered()), 0.005);
    }
}

TEST_CASE("skin's presets are reddish and run from pale to dark", "[skin]") {
    Rgb lighter{1.0F};
    for (const char* preset : {"pale", "fair", "olive", "tan", "brown", "dark"}) {
        CAPTURE(preset);
        const Rgb albedo =
            testing::build_material(
                fmt::format(R"({{"type": "skin", "roughness": 0, "preset": "{}"}})", preset))
                .albedo.average();
        CHECK(albedo[0] > albedo[1]);
        CHECK(albedo[1] > albedo[2]);
        CHECK(min_channel(lighter - albedo) > 0);
        lighter = albedo;
    }
}

TEST_CASE("skin keeps its colour as a BSSRDF", "[skin][statistical]") {
    const std::string model = GENERATE("multipole", "gaussians");
    CAPTURE(model);
    testing::check_rendered_color(
        fmt::format(R"({{"type": "skin", "model": "{}", "color": [0.15, 0.1, 0.08]}})", model),
        {0.15F, 0.1F, 0.08F}, 0.03);
}

TEST_CASE("skin gives candidates its layers and its coat", "[skin]") {
    const std::string json = R"({"type": "skin", "preset": "tan", "blood": 0.05})";
    const Node written = Node::parse(json, "test.json");
    const Material skin = testing::build_material(json);
    const Material walk = testing::build_material(retyped(written, "random_walk", "--with"));
    CHECK(walk.boundary == Boundary{1.4F, 0.55F});
    CHECK(walk.volume()->filling->typical({}) == skin.volume()->filling->typical({}));
    CHECK(retyped(written, "skin", "--with") == written.dump());
    const Node marble = Node::parse(R"({"type": "dipole", "medium": "marble"})", "test.json");
    CHECK_THROWS_WITH(retyped(marble, "skin", "--with"), Catch::Contains("makes its own medium"));
}

TEST_CASE("bad skin says where it is and what would work", "[skin]") {
    const auto [keys, message] = GENERATE(table<std::string, std::string>({
        {R"("color": 0.5, "blood": 0.1)", "/subject/color: skin takes its colour from"},
        {R"("melanin": 0.7)", "/melanin: expected a number from 0 to 0.5"},
        {R"("preset": "drak")", R"(did you mean "dark"?)"},
        {R"("model": "dipole")", "random_walk, multipole, gaussians"},
        {R"("medium": "skin1")", R"("skin" has no parameter "medium")"},
    }));
    CHECK_THROWS_WITH(testing::build_material(fmt::format(R"({{"type": "skin", {}}})", keys)),
                      Catch::Contains(message));
}

}  // namespace
}  // namespace pellucid
