#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pellucid {

/// A line breaks at a point that is not finite, or not above 0 on a logarithmic axis.
struct PlotSeries {
    std::string name;
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> low{};  // With `high`, the edges of a band about the line, if it has one.
    std::vector<double> high{};
    bool has_markers = false;
    bool is_reference = false;  // Drawn in bold black.
};

struct PlotAxis {
    std::string label;
    bool is_logarithmic = false;
    std::optional<double> least{};  // By default, the axis spans the data.
    std::optional<double> greatest{};
    std::vector<std::string> categories{};  // To show in place of 0, 1, 2 and so on.
};

struct LinePlot {
    std::string title;
    PlotAxis x;
    PlotAxis y;
    std::vector<PlotSeries> series{};
};

/// One SVG picture of the plots, each below the last. It can stand alone or inside a web page.
std::string to_svg(const std::vector<LinePlot>& plots);

}  // namespace pellucid
