#include "materials/slab/directions.h"

#include <utility>

#include "core/math/scalar.h"

namespace pellucid {
namespace {

/// Appends the Gauss-Legendre rule for an interval. Its nodes are the roots of a Legendre
/// polynomial, found by Newton's method.
void add_gauss_rule(Directions& directions, int count, double from, double to) {
    for (int i = 0; i < count; ++i) {
        double x = -std::cos(std::numbers::pi * (i + 0.75) / (count + 0.5));
        double slope = 0;
        for (int step = 0; step < 6; ++step) {
            double value = 1;
            double lower = 0;
            for (int n = 1; n <= count; ++n) {
                lower = std::exchange(value, ((2 * n - 1) * x * value - (n - 1) * lower) / n);
            }
            slope = count * (lower - x * value) / (1 - x * x);
            x -= value / slope;
        }
        directions.cosines.push_back(from + (to - from) * (1 + x) / 2);
        directions.weights.push_back((to - from) / ((1 - x * x) * square(slope)));
    }
}

}  // namespace

Directions::Directions(int count, float ior) {
    // Where next to nothing lies beyond the critical angle, half the directions would be wasted.
    const double critical = safe_sqrt(1 - 1 / square(ior));
    const double split = critical < 0.05 ? 0.3 : critical;
    add_gauss_rule(*this, count / 2, 0, split);
    add_gauss_rule(*this, count / 2, split, 1);
}

}  // namespace pellucid
