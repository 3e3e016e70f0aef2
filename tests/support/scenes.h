#pragma once

#include "scenes/scene.h"
#include "tests/support/statistics.h"

namespace pellucid::testing {

/// The JSON of a small scene in mm, part by part. By default an orthographic camera at z = 10
/// looks straight down at a patch 1 mm wide of a half-space whose face is z = 0, in a furnace.
struct TestScene {
    std::string material = R"({"type": "diffuse"})";  // Named "subject".
    std::string shapes = R"([{"type": "box", "size": [2000, 2000, 1000], "material": "subject",
                              "transform": [{"translate": [100, 30, -500]}]}])";
    std::string lights = R"([{"type": "environment", "radiance": 1}])";
    std::string camera =
        R"({"type": "orthographic", "position": [0, 0, 10], "look_at": [0, 0, 0], "height": 1})";
    int side = 8;  // Pixels.
    int spp = 256;
    std::vector<std::string> overrides{};  // As for --set.

    [[nodiscard]] std::string json() const;
    [[nodiscard]] Scene load() const;
    /// Fails the test if a path is lost.
    [[nodiscard]] Rendering render() const;
    /// Renders until the standard error of the picture's mean is under a quarter of `tolerance`,
    /// relative, in every channel.
    [[nodiscard]] std::array<Measured, 3> measure(double tolerance) const;
};

/// The mean of a scene's picture, which gets sharper as independent renders are pooled. It fails
/// the test if a path is lost.
class PictureMean {
public:
    explicit PictureMean(Scene scene);

    /// Renders until the relative standard error is under `goal` in every channel. It gives up
    /// after some tens of millions of paths, and leaves the noise for a matcher to reject.
    void sharpen(double goal);
    /// Renders until there are `factor` times as many samples.
    void multiply_samples(double factor);

    [[nodiscard]] Measured operator[](int channel) const;

private:
    void add_render(int spp);

    Scene scene_;
    double spp_ = 0;
    std::array<double, 3> sums_{};       // Over the samples of a mean pixel.
    std::array<double, 3> variances_{};  // Of those sums.
};

// These checks first sample until the standard error is a third of the relative tolerance. One
// right answer in 400 is then out of tolerance, so a miss is sampled on, to a sixth, before it is
// judged. False alarms are then negligible, and a bias of twice the tolerance passes once in 700.

void check_mean(const Scene& scene, Rgb expected, double tolerance);
/// For a grey picture, against another measurement.
void check_mean(const Scene& scene, Measured expected, double tolerance);
/// The two scenes get independent random numbers.
void check_same_mean(const Scene& scene, Scene twin, double tolerance);

}  // namespace pellucid::testing
