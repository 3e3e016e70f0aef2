#pragma once

#include <string>

namespace pellucid::testing {

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

/// Runs the built program with arguments that a shell splits.
Outcome run_pellucid(const std::string& arguments);

}  // namespace pellucid::testing
