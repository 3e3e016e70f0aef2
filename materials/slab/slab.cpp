#include "materials/slab/slab.h"

#include "core/math/scalar.h"

namespace pellucid {
namespace {

/// The optical thickness at which doubling starts. The error goes as its square.
constexpr double thin = 1.0 / 64;
/// Keeps rounding from making a lossless half-space gain light, and costs it next to none.
constexpr double least_absorbed = 1e-12;
/// A slab that lets less than this through is as good as a half-space.
constexpr double opaque = 1e-6;

/// Integrates the equation of transfer across a layer by the trapezoid rule, which keeps energy.
/// It comes apart into one equation for transmission plus reflection and one for their difference.
Slab thin_slab(const Directions& directions, const PhaseMatrix& phase, double albedo,
               double thickness) {
    const int count = directions.size();
    const Matrix one = Matrix::identity(count);
    Matrix onward(count, count);
    Matrix back(count, count);
    for (int i = 0; i < count; ++i) {
        const double collisions = thickness / (2 * directions.cosines[i]);  // In half the layer.
        for (int j = 0; j < count; ++j) {
            onward(i, j) = collisions * (albedo * phase.onward(i, j) - one(i, j));
            back(i, j) = collisions * albedo * phase.back(i, j);
        }
    }
    const Matrix even = repeating(onward + back, one);
    const Matrix odd = repeating(onward - back, one);
    return {even - odd, even + odd - one};
}

}  // namespace

Slab Slab::doubled() const {
    const Matrix through = repeating(reflection * reflection, transmission);
    return {reflection + transmission * (reflection * through), transmission * through};
}

Slab make_slab(const Directions& directions, const PhaseMatrix& phase, double absorbed,
               double optical_thickness) {
    const double thickness = std::min(optical_thickness, 1e12);
    const int doublings = 1 + std::ilogb(std::max(thickness / thin, 4.0));
    Slab slab = thin_slab(directions, phase, 1 - std::max(absorbed, least_absorbed),
                          std::ldexp(thickness, -doublings));
    for (int i = 0; i < doublings && slab.transmission.norm() > opaque; ++i) {
        slab = slab.doubled();
    }
    return slab;
}

}  // namespace pellucid
