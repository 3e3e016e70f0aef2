#pragma once

#include <cmath>
#include "tests/support/catch.h"

namespace pellucid::testing {

/// A Monte Carlo mean.
struct Measured {
    double mean = 0;
    double standard_error = 0;

    [[nodiscard]] double relative_error() const {
        return standard_error > 0 ? standard_error / std::abs(mean) : 0;
    }
};

std::ostream& operator<<(std::ostream& stream, const Measured& measured);

/// The mean of independent values.
class RunningMean {
public:
    void add(double value) {
        sum_ += value;
        squares_ += value * value;
        ++count_;
    }
    [[nodiscard]] Measured result() const;

private:
    double sum_ = 0;
    double squares_ = 0;
    double count_ = 0;
};

/// Passes if a mean is within a relative tolerance of the expected value, and is sharp enough for
/// that to mean something: its standard error must be under a third of the tolerance.
class HasMean : public Catch::MatcherBase<Measured> {
public:
    HasMean(double expected, double tolerance) : HasMean(Measured{expected}, tolerance) {}
    /// The expected value's own error counts towards that third.
    HasMean(Measured expected, double tolerance) : expected_(expected), tolerance_(tolerance) {}

    bool match(const Measured& measured) const override;
    [[nodiscard]] std::string describe() const override;

private:
    Measured expected_;
    double tolerance_;
};

}  // namespace pellucid::testing
