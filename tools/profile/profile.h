#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "tools/report.h"

namespace pellucid {

struct ProfileRequest {
    /// A preset's name, or the JSON of a medium or of a material, or a file that holds that.
    std::string medium;
    std::optional<double> ior{};
    std::optional<double> roughness{};
    std::optional<double> thickness{};    // mm. Without it, a half-space.
    std::optional<std::int64_t> walks{};  // For each channel.
    std::int64_t seed = 0;
    int gaussian_count = 6;
    std::vector<double> edges{};  // Of the annuli, in mm.
    std::filesystem::path folder{};
};

/// Measures a medium's radial profile, sets the diffusion models and two fits beside it, and writes
/// profile.svg, profile.csv and profile.json.
Report profile(const ProfileRequest& request, const Audience& audience);

}  // namespace pellucid
