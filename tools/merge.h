#pragma once

#include <filesystem>
#include <vector>

#include "tools/report.h"

namespace pellucid {

/// Combines all the parts of a render, given in any order, into the EXR or PNG that the whole
/// render would have written. It needs no scene. Throws InputError, which names every part that is
/// missing, repeated, unfinished or foreign.
Report merge(const std::vector<std::filesystem::path>& parts, const std::filesystem::path& output,
             bool keeps_sums, const Audience& audience);

}  // namespace pellucid
