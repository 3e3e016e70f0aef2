#pragma once

#include "core/camera.h"
#include "core/sampling/sampler.h"

namespace pellucid {

/// A camera and the pixels behind it.
struct View {
    enum class Filter { box, tent, gaussian };

    Camera camera;
    int width = 0;
    int height = 0;
    Filter filter = Filter::box;

    /// The filter is sampled rather than splatted, so that pixels stay independent.
    [[nodiscard]] Ray ray(int x, int y, Sampler& sampler) const;
};

}  // namespace pellucid
