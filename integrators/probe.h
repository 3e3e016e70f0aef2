#pragma once

#include "integrators/world.h"

namespace pellucid {

struct ProbeEnd {
    Hit hit;
    Rgb weight;  // The profile over the density of the point.
};

/// Picks the point of a shape at which light went in, to come out at `from`.
///
/// A point is drawn from the profile on a plane through `from`, and a probe ray projects it onto
/// the shape. Three perpendicular planes and three channels are combined by multiple importance
/// sampling (King et al. 2013). `stretch` scales the profile's radii.
std::optional<ProbeEnd> probe(const Geometry& geometry, std::uint32_t shape,
                              const SurfacePoint& from, const Profile& profile, Rgb stretch,
                              Rgb throughput, Sampler& sampler);

}  // namespace pellucid
