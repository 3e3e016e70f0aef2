#pragma once

#include "tools/compare.h"

namespace pellucid {

/// As `compare`, but it leaves a receipt in the folder. If `reuses` and the folder has one for this
/// very comparison, that gives the report and nothing is rendered.
Report compare_once(const SceneRequest& request, const Node& source, const Comparison& asked,
                    bool reuses, const Audience& audience);

/// Whether the folder has that receipt.
bool is_compared(const SceneRequest& request, const Node& source, const Comparison& asked);

}  // namespace pellucid
