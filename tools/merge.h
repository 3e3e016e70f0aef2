#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/image/tone.h"
#include "tools/report.h"

namespace pellucid {

/// What is not set is as the parts' scene had it.
struct ToneChange {
    std::optional<float> exposure{};
    std::optional<ToneCurve> curve{};
};

/// Combines all the parts of a render, given in any order, into the EXR or PNG that the whole
/// render would have written. It needs no scene. Throws InputError, which names every part that is
/// missing, repeated, unfinished or foreign.
Report merge(const std::vector<std::filesystem::path>& parts, const std::filesystem::path& output,
             bool keeps_sums, const Audience& audience, ToneChange tone = {});

}  // namespace pellucid
