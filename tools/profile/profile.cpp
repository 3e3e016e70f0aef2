#include "tools/profile/profile.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/io/draft.h"
#include "tools/compare.h"
#include "tools/plot/csv.h"
#include "tools/plot/line_plot.h"
#include "tools/profile/study.h"

namespace pellucid {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array channel_names{"red", "green", "blue"};

/// One side's powers, annulus by annulus.
struct Annuli {
    std::vector<Rgb> walk{};
    std::vector<Rgb> standard_error{};
    std::vector<std::vector<Rgb>> models{};
};

Annuli tabulate(const ProfileSide& side, const std::vector<double>& edges) {
    Annuli annuli{.models = std::vector<std::vector<Rgb>>(side.models.size())};
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        annuli.walk.push_back(power_between(side.walk, edges[i], edges[i + 1]));
        annuli.standard_error.push_back(side.standard_error(edges[i], edges[i + 1]));
        for (std::size_t model = 0; model < side.models.size(); ++model) {
            annuli.models[model].push_back(
                power_between(side.models[model].profile, edges[i], edges[i + 1]));
        }
    }
    return annuli;
}

double area_of(const std::vector<double>& edges, std::size_t annulus) {
    return pi * (square(edges[annulus + 1]) - square(edges[annulus]));
}

Json to_json(const std::vector<Rgb>& values) {
    Json list = Json::array();
    for (const Rgb value : values) {
        list.push_back(value.channels);
    }
    return list;
}

Json to_json(const ProfileSide& side, const Annuli& annuli) {
    Json json{{"total", side.walk.total().channels},
              {"total_standard_error", side.standard_error(0, infinity).channels},
              {"energy", to_json(annuli.walk)},
              {"standard_error", to_json(annuli.standard_error)},
              {"burley_d", side.burley_d.channels}};
    for (const auto& [variance, weight] : side.gaussians) {
        json["gaussians"]["variances"].push_back(variance);
        json["gaussians"]["weights"].push_back(weight.channels);
    }
    for (std::size_t i = 0; i < side.models.size(); ++i) {
        const auto& [name, profile] = side.models[i];
        json["models"].push_back({{"name", name},
                                  {"total", profile.total().channels},
                                  {"gap", greatest_gap(profile, side.walk).channels},
                                  {"energy", to_json(annuli.models[i])}});
    }
    return json;
}

void add_rows(const ProfileSide& side, const Annuli& annuli, const std::vector<double>& edges,
              std::vector<CsvRow>& rows) {
    const auto add = [&](const std::string& name, const std::vector<Rgb>& powers, bool is_walk) {
        for (int channel = 0; channel < 3; ++channel) {
            for (std::size_t i = 0; i < powers.size(); ++i) {
                rows.push_back({side.name, name, channel_names[channel], edges[i], edges[i + 1],
                                powers[i][channel],
                                is_walk ? annuli.standard_error[i][channel] : std::nan(""),
                                powers[i][channel] / area_of(edges, i)});
            }
        }
    };
    add("walk", annuli.walk, true);
    for (std::size_t model = 0; model < side.models.size(); ++model) {
        add(side.models[model].name, annuli.models[model], false);
    }
}

LinePlot plot_of(const ProfileSide& side, const Annuli& annuli, const std::vector<double>& edges,
                 int channel) {
    // Each channel is shown as far as it reaches.
    const float far = side.walk.radius_holding(channel, 0.997F);
    const auto series = [&](const std::string& name, const std::vector<Rgb>& powers) {
        PlotSeries line{name, {}, {}};
        for (std::size_t i = 0; i < powers.size() && (edges[i] < far || i < 2); ++i) {
            line.x.push_back((edges[i] + edges[i + 1]) / 2);
            line.y.push_back(powers[i][channel] / area_of(edges, i));
        }
        return line;
    };
    PlotSeries walk = series("walk", annuli.walk);
    walk.is_reference = true;
    double least = infinity;
    for (std::size_t i = 0; i < walk.y.size(); ++i) {
        const double doubt = 2 * annuli.standard_error[i][channel] / area_of(edges, i);
        walk.low.push_back(std::max(walk.y[i] - doubt, walk.y[i] / 10));
        walk.high.push_back(walk.y[i] + doubt);
        least = walk.y[i] > 0 ? std::min(least, walk.y[i] / 4) : least;
    }
    LinePlot plot{fmt::format("{}, {}", side.name, channel_names[channel]),
                  {.label = "radius, mm", .least = 0},
                  {"R(r), 1/mm²", true, least < infinity ? std::optional(least) : std::nullopt},
                  {walk}};
    for (std::size_t model = 0; model < side.models.size(); ++model) {
        plot.series.push_back(series(side.models[model].name, annuli.models[model]));
    }
    return plot;
}

std::string to_table(const ProfileSide& side) {
    std::string table =
        fmt::format("{:18}{:>7}{:>7}{:>7}    {:>7}{:>7}{:>7}\n{:18}{:7.4f}\n", side.name, "total R",
                    "G", "B", "gap R", "G", "B", "walk", fmt::join(side.walk.total().channels, ""));
    for (const auto& [name, profile] : side.models) {
        table +=
            fmt::format("{:18}{:7.4f}    {:7.3f}\n", name, fmt::join(profile.total().channels, ""),
                        fmt::join(greatest_gap(profile, side.walk).channels, ""));
    }
    table += fmt::format("\nBurley's d, mm: {:.4g}\nGaussians, as variance in mm² and weights:\n",
                         fmt::join(side.burley_d.channels, " "));
    for (const auto& [variance, weight] : side.gaussians) {
        table += fmt::format("{:12.4g}  {:7.4f}\n", variance, fmt::join(weight.channels, ""));
    }
    return table + "\n";
}

}  // namespace

Report profile(const ProfileRequest& request, const Audience& audience) {
    const ProfileStudio studio(request);
    const std::vector<std::string> files{"profile.svg", "profile.csv", "profile.json"};
    require_output_folder(request.folder);
    for (std::size_t i = 0; i < files.size() && std::filesystem::exists(request.folder); ++i) {
        require_safe_output(studio.scene(), request.folder / files[i]);
    }
    const ProfileStudy study = studio.run(audience);

    const auto& [layers, boundary, thickness] = study.target;
    Json json{{"ior", boundary.ior},
              {"roughness", boundary.roughness},
              {"thickness", request.thickness ? Json(thickness) : Json()},
              {"mirrored", 1 - boundary.normal_transmittance()},
              {"unscattered", study.unscattered.channels},
              {"edges", study.edges}};
    std::vector<CsvRow> rows{{"side", "model", "channel", "inner_mm", "outer_mm", "energy",
                              "standard_error", "r_per_mm2"}};
    std::vector<LinePlot> plots;
    std::string text;
    for (const ProfileSide& side : study.sides) {
        const Annuli annuli = tabulate(side, study.edges);
        json[side.name] = to_json(side, annuli);
        add_rows(side, annuli, study.edges, rows);
        for (int channel = 0; channel < 3; ++channel) {
            plots.push_back(plot_of(side, annuli, study.edges, channel));
        }
        text += to_table(side);
    }

    write_files(
        request.folder,
        {{files[0], to_svg(plots)}, {files[1], to_csv(rows)}, {files[2], json.dump() + "\n"}});
    return {fmt::format("{}The plots are in {}\n", text,
                        std::filesystem::absolute(request.folder / files[0]).string()),
            json.dump()};
}

}  // namespace pellucid
