#pragma once

#include "tools/render.h"

namespace pellucid {

/// Renders frames of a scene with keyframes, each as `render_to_file` would.
///
/// `frames` is "FIRST-LAST", "FIRST-LAST:STEP" or one number, or is empty for all from the first
/// key to the last. A run of # in the output's name stands for the frame; without one, ".####" goes
/// before the extension. Every output is checked before the first frame is rendered.
Report render_sequence(const SceneRequest& request, const std::string& frames,
                       const std::filesystem::path& output, const Audience& audience);

}  // namespace pellucid
