#pragma once

#include <filesystem>
#include <optional>

#include "tools/report.h"

namespace pellucid {

struct DiffRequest {
    std::string reference;  // Image files.
    std::string test;
    std::filesystem::path map{};  // To write, unless it is empty.
    std::optional<double> max_error{};
    std::optional<double> pixels_per_degree{};
};

/// Scores one image against another of the same size, over all their pixels.
Report diff(const DiffRequest& request, const Audience& audience);

}  // namespace pellucid
