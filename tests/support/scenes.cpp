#include "tests/support/scenes.h"

#include <fmt/core.h>

namespace pellucid::testing {
namespace {

constexpr double most_paths = 4e7;
/// Of the tolerance: the standard errors at which a check takes its first and its second look.
constexpr double first_look = 1 / 3.1;
constexpr double second_look = 1 / 6.0;

Rendering render_losing_nothing(const Scene& scene, const RenderSettings& settings) {
    Rendering rendering = render(scene.world, scene.view, settings);
    CHECK(rendering.lost_paths == 0);
    return rendering;
}

template <class Expected>
bool agree(const PictureMean& mean, const Expected& expected, double tolerance) {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int channel) {
        return HasMean(expected[channel], tolerance).match(mean[channel]);
    });
}

template <class Expected>
void judge(const PictureMean& mean, const Expected& expected, double tolerance) {
    for (int channel = 0; channel < 3; ++channel) {
        CAPTURE(channel);
        CHECK_THAT(mean[channel], HasMean(expected[channel], tolerance));
    }
}

/// A miss may come of rare bright paths that are absent from the error bar too, so the second look
/// takes more samples whatever that says.
void look_again(PictureMean& mean, double goal) {
    mean.multiply_samples(3);
    mean.sharpen(goal);
}

/// `doubt` is the relative standard error of what is expected.
template <class Expected>
void check_against(const Scene& scene, const Expected& expected, double doubt, double tolerance) {
    PictureMean mean(scene);
    mean.sharpen(std::sqrt(square(first_look * tolerance) - square(doubt)));
    if (!agree(mean, expected, tolerance)) {
        look_again(mean, second_look * tolerance);
    }
    judge(mean, expected, tolerance);
}

}  // namespace

std::string TestScene::json() const {
    return fmt::format(
        R"({{"units": "mm", "camera": {}, "film": {{"width": {}, "height": {}}}, "render": {{"spp": {}}},
            "lights": {}, "materials": {{"subject": {}}}, "shapes": {}}})",
        camera, side, side, spp, lights, material, shapes);
}

Scene TestScene::load() const {
    const Node source = Node::parse(json(), "test.json");
    apply_overrides(source, overrides);
    return load_scene(source);
}

Rendering TestScene::render() const {
    const Scene scene = load();
    return render_losing_nothing(scene, scene.settings);
}

std::array<Measured, 3> TestScene::measure(double tolerance) const {
    PictureMean mean(load());
    mean.sharpen(tolerance / 4.2);
    return {mean[0], mean[1], mean[2]};
}

PictureMean::PictureMean(Scene scene) : scene_(std::move(scene)) {
    add_render(scene_.settings.spp);
}

void PictureMean::sharpen(double goal) {
    // An error bar from few samples is itself rough, so the count grows in bounded steps.
    constexpr double longest_step = 8;
    for (double before = 0; spp_ > before;) {
        before = spp_;
        double worst = 0;
        for (int channel = 0; channel < 3; ++channel) {
            worst = std::max(worst, (*this)[channel].relative_error());
        }
        if (worst > goal) {
            multiply_samples(std::min(1.05 * square(worst / goal), longest_step));
        }
    }
}

void PictureMean::multiply_samples(double factor) {
    const double most_spp = most_paths / (scene_.view.width * scene_.view.height);
    if (const double more = std::min(spp_ * factor, most_spp) - spp_; more > 0) {
        add_render(Film::replicates * static_cast<int>(std::ceil(more / Film::replicates)));
    }
}

Measured PictureMean::operator[](int channel) const {
    return {sums_[channel] / spp_, std::sqrt(variances_[channel]) / spp_};
}

void PictureMean::add_render(int spp) {
    scene_.settings.spp = spp;
    const Estimate picture = render_losing_nothing(scene_, scene_.settings).picture;
    ++scene_.settings.stream;
    spp_ += spp;
    for (int channel = 0; channel < 3; ++channel) {
        sums_[channel] += spp * double{picture.overall_mean()[channel]};
        variances_[channel] += square(spp * double{picture.standard_error()[channel]});
    }
}

void check_mean(const Scene& scene, Rgb expected, double tolerance) {
    check_against(scene, expected, 0, tolerance);
}

void check_mean(const Scene& scene, Measured expected, double tolerance) {
    REQUIRE(expected.relative_error() < tolerance / 4);
    check_against(scene, std::array{expected, expected, expected}, expected.relative_error(),
                  tolerance);
}

void check_same_mean(const Scene& scene, Scene twin, double tolerance) {
    twin.settings.stream = scene.settings.stream + (1U << 16U);
    PictureMean mean(scene);
    PictureMean other(std::move(twin));
    const double share = tolerance / std::sqrt(2.0);
    mean.sharpen(first_look * share);
    other.sharpen(first_look * share);
    if (!agree(mean, other, tolerance)) {
        look_again(mean, second_look * share);
        look_again(other, second_look * share);
    }
    judge(mean, other, tolerance);
}

}  // namespace pellucid::testing
