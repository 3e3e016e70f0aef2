#pragma once

#include <string>
#include <vector>

namespace pellucid {

/// A program and its arguments.
using Words = std::vector<std::string>;

/// One line of Bash that gives a program exactly these words, whatever bytes they hold.
std::string shell_line(const Words& words);

struct Finished {
    bool has_succeeded;
    std::string output;
};

/// Runs a program to its end. It keeps this one's standard error.
Finished run_program(const Words& words);

}  // namespace pellucid
