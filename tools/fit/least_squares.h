#pragma once

#include <functional>
#include <vector>

#include "core/image/image.h"

namespace pellucid {

/// A number to tune, or one for each channel. They are scaled so that 1 is a large change.
struct Knob {
    std::vector<double> values;
    double low = 0;
    double high = 1;
    double probe = 0.02;  // The step by which its effect is found.
};

/// How a noisy picture differs from its goal.
struct Misfit {
    std::vector<Rgb> residuals;
    Rgb noise;  // What the picture's own variance adds to the sum of their squares.
};

/// Lowers the sum of squares, less the noise, within the knobs' bounds, and returns where it got
/// to. `misfit` must give the same for the same knobs, and is called at most `budget` times.
///
/// Each call costs a picture, so this is Gauss and Newton's method in a trust region: a picture for
/// each knob gives every pixel's slope, and NLopt finds the best step under that model. A knob's
/// three channels are probed at once, since each changes only its own.
std::vector<Knob> least_squares(std::vector<Knob> knobs,
                                const std::function<Misfit(const std::vector<Knob>&)>& misfit,
                                int budget);

}  // namespace pellucid
