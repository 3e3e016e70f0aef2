#include "tools/plot/line_plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tools/plot/markup.h"
#include "tools/plot/scale.h"

namespace pellucid {
namespace {

// In pixels.
constexpr int width = 920;
constexpr int left = 76;
constexpr int right = 690;
constexpr int top = 44;
constexpr int bottom = 424;
constexpr int key_row = 20;
constexpr int letter_width = 7;

/// Okabe and Ito's colours, which survive colour blindness. Dashes tell each round from the last.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
constexpr std::array dashes{"none", "7 4", "2 3", "10 3 2 3"};

/// Markup for text that is cut short to fit in `room` pixels. Its whole is the tooltip.
std::string fitted(const std::string& text, int room) {
    int letters = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool starts_letter = (static_cast<unsigned char>(text[i]) & 0xC0U) != 0x80;
        if (starts_letter && ++letters > std::max(room / letter_width, 3)) {
            return fmt::format("{}…<title>{}</title>", escape_markup(text.substr(0, i)),
                               escape_markup(text));
        }
    }
    return escape_markup(text);
}

std::string label(double x, double y, const char* anchor, const std::string& markup,
                  const std::string& attributes = "") {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" {}>{}</text>)"
                       "\n",
                       x, y, anchor, attributes, markup);
}

std::string draw_axes(const LinePlot& plot, const Scale& across, const Scale& up) {
    const auto rule = [](const std::string& path, const Tick& tick) {
        return fmt::format(R"(<path d="{}" stroke="{}"/>)", path,
                           tick.label.empty() ? "#f1f2f4" : "#dcdfe3");
    };
    std::string svg;
    const int room = (right - left) / std::max<int>(plot.x.categories.size(), 1) - letter_width;
    for (const Tick& tick : across.ticks()) {
        const double x = across.position(tick.value);
        svg += rule(fmt::format("M{:.1f} {}V{}", x, top, bottom), tick) +
               label(x, bottom + 18, "middle", fitted(tick.label, room));
    }
    for (const Tick& tick : up.ticks()) {
        const double y = up.position(tick.value);
        svg += rule(fmt::format("M{} {:.1f}H{}", left, y, right), tick) +
               label(left - 7, y + 4, "end", escape_markup(tick.label));
    }
    return svg +
           fmt::format(R"(<path d="M{} {}V{}H{}" stroke="#555" fill="none"/>)", left, top, bottom,
                       right) +
           label(left, top - 16, "start", fitted(plot.title, width * 3 / 4),
                 R"(font-size="15" font-weight="bold")") +
           label((left + right) / 2.0, bottom + 42, "middle", fitted(plot.x.label, right - left)) +
           label(-(top + bottom) / 2.0, 18, "middle", fitted(plot.y.label, bottom - top),
                 "transform=\"rotate(-90)\"");
}

/// The line, its band and its markers, in the current colour.
std::string draw_series(const PlotSeries& series, const Scale& across, const Scale& up) {
    const auto point = [&](std::size_t i, const std::vector<double>& heights) {
        return fmt::format("{:.1f} {:.1f} ", across.position(series.x[i]), up.position(heights[i]));
    };
    std::string line;
    std::string markers;
    std::string band;
    bool is_joined = false;
    bool has_band = false;
    for (std::size_t i = 0; i < series.x.size(); ++i) {
        const bool was_joined =
            std::exchange(is_joined, across.can_show(series.x[i]) && up.can_show(series.y[i]));
        const bool had_band =
            std::exchange(has_band, is_joined && !series.low.empty() &&
                                        std::isfinite(series.low[i] + series.high[i]));
        if (is_joined) {
            line += (was_joined ? "L" : "M") + point(i, series.y);
            markers += series.has_markers ? "M" + point(i, series.y) + "h0" : "";
        }
        if (has_band && had_band) {
            band += "M" + point(i - 1, series.low) + point(i, series.low) + point(i, series.high) +
                    point(i - 1, series.high) + "Z";
        }
    }
    return fmt::format(
        R"(<path d="{}" fill="currentColor" opacity="0.16" stroke="none"/><path d="{}"/>)"
        R"(<path d="{}" stroke-width="7" stroke-linecap="round" stroke-dasharray="none"/>)",
        band, line, markers);
}

std::string draw_plot(const LinePlot& plot) {
    std::vector<double> xs;
    std::vector<double> ys;
    for (const PlotSeries& series : plot.series) {
        xs.insert(xs.end(), series.x.begin(), series.x.end());
        ys.insert(ys.end(), series.y.begin(), series.y.end());
        ys.insert(ys.end(), series.high.begin(), series.high.end());
    }
    const Scale across(plot.x, xs, left, right);
    const Scale up(plot.y, ys, bottom, top);

    std::string svg = draw_axes(plot, across, up);
    std::size_t style = 0;
    int key_y = top + key_row / 2;
    for (const PlotSeries& series : plot.series) {
        const std::string pen =
            series.is_reference
                ? R"(color="#111" stroke-width="2.8")"
                : fmt::format(R"(color="{}" stroke-width="1.8" stroke-dasharray="{}")",
                              colours[style % colours.size()],
                              dashes[style / colours.size() % dashes.size()]);
        style += series.is_reference ? 0 : 1;
        // The inner picture clips the line to the axes.
        svg += fmt::format(
            R"(<g {0} stroke="currentColor" fill="none" stroke-linejoin="round">)"
            R"(<svg x="{1}" y="{2}" width="{3}" height="{4}" viewBox="{1} {2} {3} {4}">{5}</svg>)"
            R"(<path d="M{6} {7}h28"/></g>)",
            pen, left, top, right - left, bottom - top, draw_series(series, across, up), right + 18,
            key_y);
        svg += label(right + 54, key_y + 4, "start", fitted(series.name, width - right - 64));
        key_y += key_row;
    }
    return svg;
}

}  // namespace

std::string to_svg(const std::vector<LinePlot>& plots) {
    std::string body;
    int height = 0;
    for (const LinePlot& plot : plots) {
        body += fmt::format("<g transform=\"translate(0 {})\">\n{}</g>\n", height, draw_plot(plot));
        height += std::max<int>(bottom + 60, top + key_row * (plot.series.size() + 1));
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="system-ui, sans-serif" font-size="12" fill="#222">)"
        R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
        "\n{2}</svg>\n",
        width, height, body);
}

}  // namespace pellucid
