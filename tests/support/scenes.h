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
    /// Renders with as many samples as it takes to bring the standard error of the picture's mean
    /// under a quarter of `tolerance`, relative, in every channel. A discarded trial picks that
    /// number.
    [[nodiscard]] std::array<Measured, 3> measure(double tolerance) const;
};

}  // namespace pellucid::testing
