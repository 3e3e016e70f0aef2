#include "tools/cli/progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>

namespace pellucid {

void ProgressBar::show(const std::string& label, double share) {
    constexpr int width = 30;
    constexpr const char* erase_line = "\r\x1b[K";
    const Clock::time_point now = Clock::now();
    if (share == 0) {
        started_ = now;
    }
    if (isatty(STDERR_FILENO) == 0) {
        return;
    }
    if (share == 1) {
        fmt::print(stderr, "{}", erase_line);
    } else if (share > 0 && now - drawn_ > std::chrono::milliseconds(100)) {
        drawn_ = now;
        const double elapsed = std::chrono::duration<double>(now - started_).count();
        const long left = std::lround(std::ceil(elapsed * (1 - share) / share));
        fmt::print(stderr, "{}{:.24} [{:<{}}] {:3.0f}%  {}:{:02} left", erase_line, label,
                   std::string(static_cast<std::size_t>(share * width), '#'), width, 100 * share,
                   left / 60, left % 60);
    }
}

}  // namespace pellucid
