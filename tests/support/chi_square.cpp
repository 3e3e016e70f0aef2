#include "tests/support/chi_square.h"

#include <vector>

#include "core/sampling/warp.h"

namespace pellucid::testing {

double chi_square(std::span<const double> observed, std::span<const double> expected) {
    double statistic = 0;
    double freedom = 0;
    double pooled_observed = 0;
    double pooled_expected = 0;
    for (std::size_t bin = 0; bin < observed.size(); ++bin) {
        if (expected[bin] < 10) {
            pooled_observed += observed[bin];
            pooled_expected += expected[bin];
        } else {
            statistic += square(observed[bin] - expected[bin]) / expected[bin];
            ++freedom;
        }
    }
    statistic += square(pooled_observed - pooled_expected) / std::max(pooled_expected, 10.0);
    // The cube root is close to normal (Wilson and Hilferty 1931).
    const double variance = 2 / (9 * freedom);
    return (std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(variance);
}

double chi_square_on_sphere(const std::function<Vec3(Random&)>& sample,
                            const std::function<double(Vec3)>& density, Vec3 axis, int count) {
    // Rows are even in t, where the angle from the axis is pi t^2.
    constexpr int rows = 24;
    constexpr int columns = 12;
    constexpr int points = 4181;  // Of a Fibonacci lattice in each cell.
    constexpr int stride = 2584;
    const Frame frame(axis);
    std::vector<double> observed(rows * columns);
    Random random(1);
    for (int i = 0; i < count; ++i) {
        const Vec3 v = frame.to_local(sample(random));
        const float t = std::sqrt(std::atan2(std::hypot(v.x, v.y), v.z) / pi);
        const float turn = std::atan2(-v.y, -v.x) / (2 * pi) + 0.5F;
        ++observed.at(std::min(static_cast<int>(t * rows), rows - 1) * columns +
                      static_cast<int>(turn * columns) % columns);
    }

    std::vector<double> expected(rows * columns);
    for (int cell = 0; cell < rows * columns; ++cell) {
        const int row = cell / columns;
        for (int i = 0; i < points; ++i) {
            const float t =
                (static_cast<float>(row) + (static_cast<float>(i) + 0.5F) / points) / rows;
            const float turn = (static_cast<float>(cell % columns) +
                                (static_cast<float>(i * stride % points) + 0.5F) / points) /
                               columns;
            const float sine = std::sin(pi * t * t);
            const double solid_angle = sine * 2 * pi * t * 2 * pi / (rows * columns * points);
            expected[cell] += count * solid_angle *
                              density(frame.to_world(around_z(sine, turn, std::cos(pi * t * t))));
        }
    }
    return chi_square(observed, expected);
}

}  // namespace pellucid::testing
