#include "tools/plot/scale.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pellucid {

Scale::Scale(PlotAxis axis, const std::vector<double>& values, double from, double to)
    : axis_(std::move(axis)), from_(from), to_(to) {
    std::vector<double> shown;
    for (const double value : values) {
        if (can_show(value)) {
            shown.push_back(warped(value));
        }
    }
    const auto [least, greatest] = std::ranges::minmax(shown.empty() ? std::vector{0.0} : shown);
    const double margin = axis_.categories.empty() ? 0.03 * (greatest - least) : 0.5;
    start_ = axis_.least ? warped(*axis_.least) : least - margin;
    end_ = axis_.greatest ? warped(*axis_.greatest) : greatest + margin;
    if (!(end_ - start_ > 1e-9 * std::abs(start_))) {
        const double room = start_ == 0 ? 1 : std::abs(start_) / 2;
        end_ = start_ + room;
        start_ -= axis_.least ? 0 : room;
    }
}

bool Scale::can_show(double value) const {
    return std::abs(value) < 1e300 && (value > 0 || !axis_.is_logarithmic);
}

double Scale::warped(double value) const {
    return axis_.is_logarithmic ? std::log10(std::max(value, 1e-300)) : value;
}

double Scale::position(double value) const {
    // Viewers fail to draw lines that end very far away.
    return from_ +
           (to_ - from_) * std::clamp((warped(value) - start_) / (end_ - start_), -1e2, 1e2);
}

std::vector<Tick> Scale::ticks() const {
    std::vector<Tick> ticks;
    for (const std::string& category : axis_.categories) {
        ticks.push_back({static_cast<double>(ticks.size()), category});
    }
    if (!ticks.empty()) {
        return ticks;
    }
    if (!axis_.is_logarithmic) {
        return even_ticks(start_, end_);
    }
    return end_ - start_ < 1 ? even_ticks(std::pow(10, start_), std::pow(10, end_))
                             : decade_ticks();
}

std::vector<Tick> Scale::even_ticks(double least, double greatest) const {
    constexpr double pixels_per_label = 48;
    const double finest = (greatest - least) * pixels_per_label / std::abs(to_ - from_);
    const double decade = std::pow(10, std::floor(std::log10(finest)));
    const double step = decade * (finest <= 2 * decade ? 2 : (finest <= 5 * decade ? 5 : 10));
    std::vector<Tick> ticks;
    for (auto i = std::llround(std::ceil(least / step)); i * step <= greatest; ++i) {
        ticks.push_back({i * step, fmt::format("{:.10g}", i * step)});
    }
    return ticks;
}

std::vector<Tick> Scale::decade_ticks() const {
    const double decades = end_ - start_;
    const int stride = static_cast<int>(std::ceil(decades / 10));
    std::vector<Tick> ticks;
    for (int power = static_cast<int>(std::floor(start_)); power <= end_; ++power) {
        for (int digit = 1; digit < (decades < 7 ? 10 : 2); ++digit) {
            const double value = digit * std::pow(10, power);
            const bool has_label =
                digit == 1 ? power % stride == 0 : decades < 2.5 && (digit == 2 || digit == 5);
            if (warped(value) >= start_ && warped(value) <= end_) {
                ticks.push_back({value, has_label ? fmt::format("{:g}", value) : ""});
            }
        }
    }
    return ticks;
}

}  // namespace pellucid
