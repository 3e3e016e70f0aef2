#pragma once

#include "tools/cli/command.h"
#include "tools/compare.h"

// The options that `submit` and `merge` have in common with `render` and `compare`.

namespace pellucid {

void add_picture_only(CLI::App& options, bool& keeps_sums);

/// --candidate, --frames and --picture-only.
void add_picture_options(CLI::App& options, SceneRequest& request,
                         std::optional<std::string>& frames, bool& keeps_sums);

void add_checkpoint_option(CLI::App& options, std::optional<double>& seconds);

/// All of a comparison but its folder. It follows `add_render_options`.
void add_comparison_options(CLI::App& options, Comparison& comparison,
                            std::optional<std::string>& sweep, bool& no_cache);

}  // namespace pellucid
