#pragma once

#include <functional>
#include <span>

#include "core/sampling/random.h"

// Each function gives Pearson's statistic as a number of standard deviations above its mean.

namespace pellucid::testing {

/// A right sampler passes this about 30,000 times for each time that it fails.
constexpr double chi_square_limit = 4;

/// Bins that expect too few samples are pooled.
double chi_square(std::span<const double> observed, std::span<const double> expected);

/// Sets directions from `sample` against the integral of `density`, per steradian, over cells of
/// the sphere that are finest near `axis`.
double chi_square_on_sphere(const std::function<Vec3(Random&)>& sample,
                            const std::function<double(Vec3)>& density, Vec3 axis = {0, 0, 1},
                            int count = 100'000);

}  // namespace pellucid::testing
