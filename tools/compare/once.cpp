#include "tools/compare/once.h"

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "tools/compare/results.h"
#include "tools/scene_identity.h"

namespace pellucid {
namespace {

using Json = nlohmann::json;

constexpr const char* receipt_name = "receipt.json";
constexpr const char* report_name = "report.json";

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// All that goes into a comparison.
std::string inputs_of(const SceneRequest& request, const Node& source, const Comparison& asked) {
    Json inputs{version(), request.seconds.value_or(0), asked.reference.noise.value_or(0),
                asked.max_error.value_or(-1)};
    const Results prepared = prepare_comparison(request, source.clone(), asked, {});
    inputs.push_back(prepared.material);
    for (const Entry& entry : prepared.entries) {
        inputs.push_back(entry.name);
        inputs.push_back(entry.scene ? with_contents(*entry.scene).dump()
                                     : digest(read_file(entry.file)));
    }
    return text_of(inputs);
}

/// A receipt is for its report too, which another comparison may since have replaced.
std::string seal(const std::string& inputs, const std::string& report) {
    return digest(inputs + report);
}

bool has_receipt(const std::filesystem::path& folder) {
    return exists(folder / receipt_name) && exists(folder / report_name);
}

std::optional<Report> find_report(const std::string& inputs, const std::filesystem::path& folder) {
    if (!has_receipt(folder)) {
        return std::nullopt;
    }
    const std::string json = read_file(folder / report_name);
    const Json receipt = Json::parse(read_file(folder / receipt_name), nullptr, false);
    if (!receipt.contains("seal") || receipt["seal"] != seal(inputs, json)) {
        return std::nullopt;
    }
    return Report{receipt.value("text", ""), json.substr(0, json.size() - 1),
                  receipt.value("failure", "")};
}

}  // namespace

Report compare_once(const SceneRequest& request, const Node& source, const Comparison& asked,
                    bool reuses, const Audience& audience) {
    const std::string inputs = inputs_of(request, source, asked);
    if (const auto kept = reuses ? find_report(inputs, asked.folder) : std::nullopt) {
        return *kept;
    }
    Report report = compare(request, source, asked, audience);
    write_file(asked.folder / receipt_name,
               text_of({{"seal", seal(inputs, read_file(asked.folder / report_name))},
                        {"text", report.text},
                        {"failure", report.failure}}));
    return report;
}

bool is_compared(const SceneRequest& request, const Node& source, const Comparison& asked) {
    return has_receipt(asked.folder) &&
           find_report(inputs_of(request, source, asked), asked.folder).has_value();
}

}  // namespace pellucid
