#include "materials/slab/phase_matrix.h"

#include "core/math/scalar.h"

namespace pellucid {
namespace {

/// The density of the cosine `to` after scattering from the cosine `from`, for g >= 0.
double phase_between(double from, double to, double g) {
    const double a = 1 + g * g - 2 * g * from * to;
    const double b = 2 * g * std::sqrt((1 - from * from) * (1 - to * to));
    return (1 - g * g) * std::comp_ellint_2(std::sqrt(2 * b / (a + b))) /
           (std::numbers::pi * (a - b) * std::sqrt(a + b));
}

}  // namespace

PhaseMatrix::PhaseMatrix(const Directions& directions, double g)
    : onward(directions.size(), directions.size()), back(onward) {
    const std::vector<double>& cosines = directions.cosines;
    const std::vector<double>& weights = directions.weights;
    const int count = directions.size();
    const double peak = std::abs(g);

    // A sharp peak falls between the directions, so it gets whatever the others leave.
    std::vector<double> mean_cosines(count);
    for (int i = 0; i < count; ++i) {
        double left = 1;
        for (int j = 0; j < count; ++j) {
            onward(i, j) = i == j ? 0 : weights[j] * phase_between(cosines[i], cosines[j], peak);
            back(i, j) = weights[j] * phase_between(cosines[i], -cosines[j], peak);
            left -= onward(i, j) + back(i, j);
            mean_cosines[i] += (onward(i, j) - back(i, j)) * cosines[j];
        }
        onward(i, i) = left;
        mean_cosines[i] += left * cosines[i];
    }
    if (g < 0) {
        std::swap(onward, back);
    }

    // That loses the small deflections within the peak, which add up over many collisions. Let
    // neighbours exchange just enough light to make each mean cosine right again.
    double excess = 0;
    for (int i = count - 1; i > 0; --i) {
        excess += weights[i] * (mean_cosines[i] - peak * cosines[i]);
        const double exchange = std::max(excess, 0.0) / (cosines[i] - cosines[i - 1]);
        for (const auto& [from, to] : {std::pair{i, i - 1}, {i - 1, i}}) {
            onward(from, to) += exchange / weights[from];
            onward(from, from) -= exchange / weights[from];
        }
    }
}

}  // namespace pellucid
