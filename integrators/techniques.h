#pragma once

namespace pellucid {

/// Switches that change the time and the noise of a picture, but not its mean.
struct Techniques {
    bool distance_field = true;
    bool guide_walks = true;
    bool connect_lights = true;
    bool sample_lights = true;
};

}  // namespace pellucid
