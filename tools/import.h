#pragma once

#include "tools/render.h"

namespace pellucid {

/// Writes the scene that a glTF file stands for, to be edited. It names its files from where it is.
Report write_imported(const SceneRequest& request, const std::filesystem::path& output,
                      const Audience& audience);

}  // namespace pellucid
