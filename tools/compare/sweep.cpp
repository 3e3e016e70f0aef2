#include "tools/compare/sweep.h"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "core/io/draft.h"
#include "core/io/file.h"
#include "tools/compare/once.h"
#include "tools/compare/page_files.h"
#include "tools/compare/placing.h"
#include "tools/compare/results.h"
#include "tools/plot/csv.h"
#include "tools/plot/line_plot.h"
#include "tools/plot/markup.h"

namespace pellucid {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t most_steps = 1000;

template <class Number>
std::optional<Number> number_in(std::string_view text) {
    Number number{};
    const auto [reached, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && reached == text.end() && std::isfinite(number)
               ? std::optional(number)
               : std::nullopt;
}

/// Splits at the commas that are outside brackets and quotes.
std::vector<std::string> split_values(std::string_view list) {
    std::vector<std::string> values(1);
    int depth = 0;
    bool is_quoted = false;
    bool is_escaped = false;
    for (const char letter : list) {
        is_quoted = is_quoted != (letter == '"' && !is_escaped);
        is_escaped = !is_escaped && letter == '\\';
        if (!is_quoted) {
            depth += static_cast<int>(letter == '[' || letter == '{') -
                     static_cast<int>(letter == ']' || letter == '}');
        }
        if (letter == ',' && depth == 0 && !is_quoted) {
            values.emplace_back();
        } else if (letter != ' ' || !values.back().empty()) {
            values.back() += letter;
        }
    }
    return values;
}

struct Sweep {
    std::string what;
    std::vector<std::string> values;
    std::optional<std::size_t> light;
    bool is_numeric = false;

    explicit Sweep(const std::string& text)
        : what(text.substr(0, text.find('='))),
          values(split_values(text.substr(std::min(what.size() + 1, text.size())))),
          light(what.starts_with("light:") ? number_in<std::size_t>(what.substr(6)) : std::nullopt),
          is_numeric(std::ranges::all_of(
              values, [](const auto& value) { return number_in<double>(value).has_value(); })) {
        const bool is_known = what.starts_with('/') ||
                              (is_numeric && (what == "distance" || what == "light" || light));
        if (!is_known || std::ranges::any_of(values, &std::string::empty)) {
            throw InputError(fmt::format(
                "--sweep {}: expected /json/pointer=VALUE,VALUE, or numbers as in light=0,90,150, "
                "light:1=0,90,150 or distance=200,400",
                text));
        }
        if (values.size() > most_steps) {
            throw InputError(fmt::format("--sweep: the limit is {} values", most_steps));
        }
    }

    [[nodiscard]] Node scene_at(SceneRequest request, const std::string& value) const {
        if (what.starts_with('/')) {
            request.overrides.push_back(what + "=" + value);
            return request.read();
        }
        Node scene = request.read();
        const double number = *number_in<double>(value);
        what == "distance" ? place_camera(scene, number) : place_light(scene, light, number);
        return scene;
    }

    [[nodiscard]] std::string label() const {
        if (what.starts_with('/')) {
            return what;
        }
        return what == "distance" ? "the camera's distance, in scene units"
                                  : "the light's angle from the camera, in degrees";
    }
};

/// Runs `action`, and adds the step to any fault that it finds.
template <class Action>
auto at_step(const Sweep& sweep, const std::string& value, Action action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(fmt::format("--sweep {}={}: {}", sweep.what, value, error.what()));
    }
}

double number_of(const Json& value) {
    return value.is_number() ? value.get<double>() : std::nan("");
}

std::string csv_of(const Sweep& sweep, const Json& steps) {
    std::vector<CsvRow> rows{{sweep.what, "name", "type", "error", "error_low", "error_high",
                              "flip", "seconds", "reference_noise"}};
    for (const Json& step : steps) {
        const Json& value = step["value"];
        for (const Json& item : step["candidates"]) {
            rows.push_back({sweep.is_numeric ? CsvCell(number_of(value)) : value.get<std::string>(),
                            item["name"].get<std::string>(), item["type"].get<std::string>(),
                            number_of(item["error"]), number_of(item["interval"][0]),
                            number_of(item["interval"][1]), number_of(item["flip"]),
                            number_of(item["seconds"]), number_of(step["reference"]["noise"])});
        }
    }
    return to_csv(rows);
}

LinePlot plot_of(const Sweep& sweep, const Json& steps) {
    std::vector<std::pair<double, const Json*>> ordered;
    for (const Json& step : steps) {
        ordered.emplace_back(sweep.is_numeric ? number_of(step["value"]) : ordered.size(), &step);
    }
    std::ranges::sort(ordered);
    const double least = ordered.front().first;
    LinePlot plot{"Error, with its 95% confidence interval",
                  {.label = sweep.label(),
                   .is_logarithmic = least > 0 && ordered.back().first > 15 * least &&
                                     !sweep.what.starts_with("light"),
                   .categories = sweep.is_numeric ? std::vector<std::string>{} : sweep.values},
                  {.label = "error", .least = 0}};
    for (const auto& [x, step] : ordered) {
        for (const Json& item : (*step)["candidates"]) {
            const auto name = item["name"].get<std::string>();
            auto series = std::ranges::find(plot.series, name, &PlotSeries::name);
            if (series == plot.series.end()) {
                series = plot.series.insert(series, {name, {}, {}, {}, {}, true});
            }
            series->x.push_back(x);
            series->y.push_back(number_of(item["error"]));
            series->low.push_back(number_of(item["interval"][0]));
            series->high.push_back(number_of(item["interval"][1]));
        }
    }
    return plot;
}

/// Each candidate at its worst step, and the reference at its noisiest.
Json worst_of(const Json& steps) {
    Json worst{{"material", steps[0]["material"]},
               {"reference", steps[0]["reference"]},
               {"candidates", Json::array()}};
    Json& candidates = worst["candidates"];
    for (const Json& step : steps) {
        if (step["reference"]["noise"] > worst["reference"]["noise"]) {
            worst["reference"] = step["reference"];
        }
        for (Json item : step["candidates"]) {
            item["value"] = step["value"];
            item["folder"] = step["folder"];
            const auto known =
                std::find_if(candidates.begin(), candidates.end(),
                             [&](const Json& c) { return c["name"] == item["name"]; });
            if (known == candidates.end()) {
                candidates.push_back(item);
            } else if (item["error"] > (*known)["error"]) {
                *known = item;
            }
        }
    }
    return worst;
}

std::string page_of(const Sweep& sweep, const Json& steps, const std::string& svg) {
    std::string rows;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        std::vector<std::string> best;
        for (const Json& item : steps[i]["candidates"]) {
            if (item["rank"] == 1) {
                best.push_back(fmt::format("{} ({:.1f}%)", item["name"].get<std::string>(),
                                           100 * number_of(item["error"])));
            }
        }
        rows +=
            fmt::format(R"(<tr><th><a href="{}/index.html">{}</a><td class="name">{}<td>{:.1f}%)"
                        "\n",
                        steps[i]["folder"].get<std::string>(), escape_markup(sweep.values[i]),
                        escape_markup(fmt::format("{}", fmt::join(best, " = "))),
                        100 * number_of(steps[i]["reference"]["noise"]));
    }
    return fmt::format(fmt::runtime(page_files::sweep_html),
                       fmt::arg("style", page_files::page_css),
                       fmt::arg("what", escape_markup(sweep.label())), fmt::arg("plot", svg),
                       fmt::arg("rows", rows));
}

void check_sweep(const Sweep& plan, const SceneRequest& request, const Comparison& asked) {
    for (const std::string& value : plan.values) {
        at_step(plan, value, [&] { check_scene(plan.scene_at(request, value)); });
    }
    require_output_folder(asked.folder);
    if (std::filesystem::exists(asked.folder)) {
        for (const char* file : {"index.html", "report.json", "sweep.csv", "sweep.svg"}) {
            require_writable(asked.folder / file);
            if (std::error_code absent;
                std::filesystem::equivalent(request.file, asked.folder / file, absent)) {
                throw InputError(
                    fmt::format("{}: the sweep would overwrite the scene; write to "
                                "another folder",
                                request.file.string()));
            }
        }
    }
}

std::string step_folder(std::size_t index) { return fmt::format("step_{}", index + 1); }

/// Runs `action` on a step's scene and comparison.
template <class Action>
auto with_step(const Sweep& plan, std::size_t index, const SceneRequest& request,
               Comparison comparison, Action action) {
    comparison.folder /= step_folder(index);
    const std::string& value = plan.values[index];
    return at_step(plan, value, [&] { return action(plan.scene_at(request, value), comparison); });
}

/// Whether the folder's own report is of just the steps that are in it now.
bool has_summary(const Sweep& plan, const std::filesystem::path& folder) {
    const auto read = [](const std::filesystem::path& place, const std::string& pointer) {
        const std::filesystem::path file = place / "report.json";
        const Json json = exists(file) ? Json::parse(read_file(file), nullptr, false) : Json();
        const Json::json_pointer at(pointer);
        return json.contains(at) ? json[at] : Json();
    };
    const Json steps = read(folder, "/sweep/steps");
    bool matches = steps.is_array() && steps.size() == plan.values.size();
    for (std::size_t index = 0; matches && index < steps.size(); ++index) {
        matches = steps[index].contains("candidates") &&
                  steps[index]["candidates"] == read(folder / step_folder(index), "/candidates");
    }
    return matches;
}

}  // namespace

SweepProgress sweep_progress(const SceneRequest& request, const Comparison& asked,
                             const std::string& sweep) {
    const Sweep plan(sweep);
    check_sweep(plan, request, asked);
    with_step(plan, 0, request, asked, [&](const Node& source, const Comparison& comparison) {
        prepare_comparison(request, source, comparison, {});
    });
    std::vector<bool> done(plan.values.size());
    for (std::size_t index = 0; index < done.size(); ++index) {
        done[index] = with_step(plan, index, request, asked,
                                [&](const Node& source, const Comparison& comparison) {
                                    return is_compared(request, source, comparison);
                                });
    }
    return {done, std::ranges::count(done, false) == 0 && has_summary(plan, asked.folder)};
}

Report compare_sweep(const SceneRequest& request, const Comparison& asked, const std::string& sweep,
                     const Audience& audience, const SweepJob& job) {
    const Sweep plan(sweep);
    check_sweep(plan, request, asked);
    const auto take_step = [&](const Node& source, const Comparison& comparison) {
        return job.resumes || job.step
                   ? compare_once(request, source, comparison, job.resumes, audience)
                   : compare(request, source, comparison, audience);
    };
    if (job.step) {
        if (*job.step < 1 || *job.step > std::ssize(plan.values)) {
            throw InputError(fmt::format("--step {}: the sweep has steps 1 to {}", *job.step,
                                         plan.values.size()));
        }
        Report step = with_step(plan, *job.step - 1, request, asked, take_step);
        step.failure.clear();  // --max-error judges the whole sweep.
        return step;
    }

    Report report;
    Json steps = Json::array();
    for (const std::string& value : plan.values) {
        const std::string folder = step_folder(steps.size());
        const Report step = with_step(plan, steps.size(), request, asked, take_step);
        report.text += fmt::format("{} = {}\n{}\n", plan.what, value, step.text);
        if (!step.failure.empty()) {
            add_line(report.failure,
                     fmt::format("at {} = {}:\n{}", plan.what, value, step.failure));
        }
        steps.push_back({{"value", plan.is_numeric ? Json(*number_in<double>(value)) : Json(value)},
                         {"folder", folder}});
        steps.back().update(Json::parse(step.json));
    }

    Json json = worst_of(steps);
    json["sweep"] = {{"parameter", plan.what}, {"steps", steps}};
    report.json = json.dump(2, ' ', false, Json::error_handler_t::replace);
    const std::string svg = to_svg({plot_of(plan, steps)});
    write_files(asked.folder, {{"sweep.csv", csv_of(plan, steps)},
                               {"sweep.svg", svg},
                               {"index.html", page_of(plan, steps, svg)},
                               {"report.json", report.json + "\n"}});
    report.text += fmt::format("The sweep is plotted in {}\n",
                               std::filesystem::absolute(asked.folder / "index.html").string());
    return report;
}

}  // namespace pellucid
