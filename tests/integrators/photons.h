#pragma once

#include "core/geometry/mesh.h"
#include "tests/support/statistics.h"

// A second opinion: an analogue walk in double, from the light forwards, that tests every face
// for every flight. It has only vector arithmetic in common with the renderer.

namespace pellucid::testing {

/// A closed, flat-shaded body with a smooth face, under a point light of intensity 1.
struct PhotonScene {
    Mesh mesh;
    double ior = 1;
    double sigma_s = 0;
    double sigma_a = 0;
    double g = 0;  // Not 0.
    Vec3d light;
};

/// A thin lens, focused on a square about `target` that faces it. The square's sides are level
/// with Y up. It must be wide, since photons have to run into it.
struct Lens {
    Vec3d position;
    Vec3d target;
    double radius = 0;
    double field = 0;  // The square's side.
};

/// The mean radiance in each lens's picture, of light that has scattered in the medium.
std::vector<Measured> trace_photons(const PhotonScene& scene, const std::vector<Lens>& lenses,
                                    int count);

}  // namespace pellucid::testing
