#pragma once

#include "materials/shading/thickness_bake.h"

namespace pellucid {

/// One light at one point.
struct LitPoint {
    const ShadingPoint& point;
    const LightSample& light;
    ShadingContext& context;
    // Each is there only if an input needs it.
    const VertexValues* curvature;
    const ThicknessBake* thickness;
};

/// Something that a scripted fake may ask to be told of each sample.
struct SampleInput {
    const char* name;
    int width;
    std::array<float, 3> (*value)(const LitPoint&);
};

/// Throws InputError if there is none of this name.
const SampleInput& sample_input(const std::string& name);

}  // namespace pellucid
