#pragma once

#include "tools/render.h"

namespace pellucid {

struct FrameFile {
    int frame;
    std::filesystem::path file;
};

/// The frames of a scene with keyframes, whose values it checks, and where each one goes.
///
/// `frames` is "FIRST-LAST", "FIRST-LAST:STEP" or one number, or is empty for all from the first
/// key to the last. A run of # in the output's name stands for the frame; without one, ".####" goes
/// before the extension.
std::vector<FrameFile> plan_sequence(const Node& source, const std::string& frames,
                                     const std::filesystem::path& output);

/// Renders each of them as `render_to_file` would. Every output is checked before the first.
Report render_sequence(const SceneRequest& request, const std::string& frames,
                       const std::filesystem::path& output, const Audience& audience,
                       const RenderJob& job = {});

}  // namespace pellucid
