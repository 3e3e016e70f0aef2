#include "tests/support/statistics.h"

#include <fmt/core.h>

namespace pellucid::testing {

std::ostream& operator<<(std::ostream& stream, const Measured& measured) {
    return stream << fmt::format("{:.6g} +- {:.2g}", measured.mean, measured.standard_error);
}

Measured RunningMean::result() const {
    const double mean = sum_ / count_;
    return {mean, std::sqrt(std::max(squares_ / count_ - mean * mean, 0.0) / (count_ - 1))};
}

bool HasMean::match(const Measured& measured) const {
    const double allowed = std::abs(expected_.mean) * tolerance_;
    return std::abs(measured.mean - expected_.mean) <= allowed &&
           3 * std::hypot(measured.standard_error, expected_.standard_error) <= allowed;
}

std::string HasMean::describe() const {
    return fmt::format("is within {:g}% of {:.6g}, with a standard error under a third of that",
                       100 * tolerance_, expected_.mean);
}

}  // namespace pellucid::testing
