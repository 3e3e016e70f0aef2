// A comparison's numbers, for programs and for a terminal.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/compare/results.h"

namespace pellucid {
namespace {

using Json = nlohmann::ordered_json;

/// A candidate's place among the others, by one of its verdicts.
struct Standing {
    int rank = 1;  // One more than the number that are clearly better.
    std::vector<std::string> tied_with;
};

Standing standing_of(const Entry& entry, const Results& results, std::size_t verdict = 0) {
    const SquaredError& own = entry.verdicts[verdict]->error;
    Standing standing;
    for (const Entry& other : results.candidates()) {
        const SquaredError& rival = other.verdicts[verdict]->error;
        if (!own.is_tied_with(rival)) {
            standing.rank += rival.root() < own.root() ? 1 : 0;
        } else if (&other != &entry) {
            standing.tied_with.push_back(other.name);
        }
    }
    return standing;
}

Json verdict_json(const Entry& entry, const Results& results, std::size_t index) {
    const Verdict& verdict = *entry.verdicts[index];
    const Standing standing = standing_of(entry, results, index);
    return {{"error", verdict.error.root()}, {"interval", verdict.error.interval()},
            {"bias", verdict.bias.channels}, {"flip", verdict.flip},
            {"rank", standing.rank},         {"tied_with", standing.tied_with}};
}

/// Its material with the defaults filled in, or all that the scene declares it to change.
Json parameters_of(const Entry& entry, const Results& results) {
    const Node& source = results.scene().source;
    const bool is_declared = source.has("compare") && source["compare"].has("candidates") &&
                             source["compare"]["candidates"].has(entry.name);
    return Json::parse(is_declared ? source["compare"]["candidates"][entry.name].dump()
                                   : entry.scene->source["materials"][results.material].dump());
}

Json entry_json(const Entry& entry, const Results& results) {
    Json json{{"name", entry.name},
              {"type", entry.type},
              {"file", entry.file.string()},
              {"noise", entry.noise},
              {"spp", entry.rendering.spp},
              {"seconds", entry.rendering.seconds},
              {"lost_paths", entry.rendering.lost_paths}};
    if (&entry == &results.reference()) {
        json["cached"] = results.was_cached;
        json["flip"] = mean_over(entry.flip_map, results.scored);
    } else {
        json.update(verdict_json(entry, results, 0));
        json["regions"] = Json::object();
        for (std::size_t i = 0; i < Regions::names.size(); ++i) {
            if (entry.verdicts[i + 1]) {
                json["regions"][Regions::names[i]] = verdict_json(entry, results, i + 1);
            }
        }
        json["warnings"] = entry.warnings;
    }
    json["ldr_flip"] = entry.ldr_flip;
    if (entry.scene) {
        json["parameters"] = parameters_of(entry, results);
    }
    return json;
}

}  // namespace

std::string to_json(const Results& results) {
    Json report{{"material", results.material},
                {"pixels", results.scored.size()},
                {"reach_mm", results.regions.reach},
                {"regions", Json::object()},
                {"reference", entry_json(results.reference(), results)},
                {"candidates", Json::array()},
                {"skipped", Json::array()}};
    for (std::size_t i = 0; i < Regions::names.size(); ++i) {
        const Region& pixels = results.regions.pixels[i];
        report["regions"][Regions::names[i]] = {
            {"pixels", pixels.size()},
            {"mean", mean(mean_over(results.reference().rendering.picture.mean, pixels))}};
    }
    for (const Entry& entry : results.candidates()) {
        report["candidates"].push_back(entry_json(entry, results));
    }
    for (const auto& [name, reason] : results.skipped) {
        report["skipped"].push_back({{"name", name}, {"reason", reason}});
    }
    return report.dump(2, ' ', false, Json::error_handler_t::replace);
}

std::string to_table(const Results& results) {
    const Entry& reference = results.reference();
    std::vector<const Entry*> ranked;
    std::size_t width = reference.name.size();
    for (const Entry& entry : results.candidates()) {
        ranked.push_back(&entry);
        width = std::max(width, entry.name.size());
    }
    std::ranges::stable_sort(ranked, {}, [](auto* entry) { return entry->overall().error.root(); });

    std::string table = fmt::format(
        "rank  {:{}}   error  95% interval    flip   noise   bias R       G       B   seconds\n"
        "      {:{}}  {:20}  {:6.4f}  {:6.4f}  {:23}  {:8.1f}{}\n",
        "", width, reference.name, width, "", mean_over(reference.flip_map, results.scored),
        reference.noise, "", reference.rendering.seconds, results.was_cached ? " (cached)" : "");
    std::string ties;
    for (const Entry* entry : ranked) {
        const Verdict& verdict = entry->overall();
        const auto [rank, tied_with] = standing_of(*entry, results);
        const auto [low, high] = verdict.error.interval();
        table += fmt::format(
            "{:3}{}  {:{}}  {:6.4f} {:^13}  {:6.4f}  {:6.4f}  {:+7.3f}  {:8.1f}\n", rank,
            tied_with.empty() ? ' ' : '=', entry->name, width, verdict.error.root(),
            std::isnan(low) ? "unknown" : fmt::format("{:.4f}-{:.4f}", low, high), verdict.flip,
            entry->noise, fmt::join(verdict.bias.channels, " "), entry->rendering.seconds);
        ties = tied_with.empty() ? ties : "=: tied; noise cannot separate it from a neighbour.\n";
    }
    return table + ties;
}

}  // namespace pellucid
