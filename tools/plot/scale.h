#pragma once

#include "tools/plot/line_plot.h"

namespace pellucid {

struct Tick {
    double value = 0;
    std::string label;  // Empty for a minor one.
};

/// Lays an axis's values out from one position in a picture to another.
class Scale {
public:
    Scale(PlotAxis axis, const std::vector<double>& values, double from, double to);

    [[nodiscard]] bool can_show(double value) const;
    /// A value at or below 0 on a logarithmic axis lies far beyond its start.
    [[nodiscard]] double position(double value) const;
    [[nodiscard]] std::vector<Tick> ticks() const;

private:
    [[nodiscard]] double warped(double value) const;
    [[nodiscard]] std::vector<Tick> even_ticks(double least, double greatest) const;
    [[nodiscard]] std::vector<Tick> decade_ticks() const;

    PlotAxis axis_;
    double from_;
    double to_;
    double start_ = 0;  // Warped, as is the end.
    double end_ = 1;
};

}  // namespace pellucid
