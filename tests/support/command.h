#pragma once

#include <string>

namespace pellucid::testing {

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

std::string program_path();

/// Runs the built program with arguments that a shell splits. It has an empty cache of its own,
/// unless `environment`, a list of NAME=VALUE, says otherwise.
Outcome run_pellucid(const std::string& arguments, const std::string& environment = "");

}  // namespace pellucid::testing
