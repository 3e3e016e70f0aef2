#pragma once

#include <chrono>
#include <string>

namespace pellucid {

/// One line on standard error, if that is a terminal. It starts at a share of 0 and is erased at 1.
class ProgressBar {
public:
    void show(const std::string& label, double share);

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point started_;
    Clock::time_point drawn_;
};

}  // namespace pellucid
