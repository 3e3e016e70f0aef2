#pragma once

#include "tests/integrators/props.h"

// Scenes for the fakes' tests. A white fake with no coat shows its light as it is: under a sun of
// irradiance pi, 1 is fully lit.

namespace pellucid::testing {

/// `more` holds further keys.
std::string white_fake(std::string_view type, std::string_view more = "");

/// The fake under that sun, at an angle from +Z towards +X, with no bounced light. The view is of a
/// speck at the origin, or at the top of a shape.
TestScene under_sun(const std::string& material, const std::string& shape, double angle = 0);

/// A plane 32 mm wide whose half with x > 0 is shadowed from a sun straight above, seen as one row
/// of pixels that is `length` mm long.
TestScene shadow_edge(const std::string& material, int pixels, double length);

Rgb mean_of(const TestScene& scene);

/// Checks each channel to an absolute margin.
void check_near(Rgb value, Rgb expected, double margin);

/// The share of a profile that is left `x` mm into a straight shadow, from closed forms.
Rgb skin_edge(double x);
Rgb burley_edge(double x, Rgb d);

}  // namespace pellucid::testing
