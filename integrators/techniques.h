#pragma once

namespace pellucid {

/// Switches that change the time and the noise of a picture, but not its mean.
struct Techniques {
    bool distance_field = true;
    bool guide_walks = true;
    bool connect_lights = true;
    bool sample_lights = true;
    bool share_samples = true;
    bool split_paths = true;
};

/// Which light is followed, and how.
struct Transport : Techniques {
    /// Leaves out light that one surface scatters through the air to another.
    bool direct_only = false;
};

}  // namespace pellucid
