#include "tools/sequence.h"

#include <fmt/core.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <set>

#include "core/parameters/keyframes.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr double most_frames = 100'000;
constexpr double latest_frame = 1e9;

struct FrameRange {
    double first = 0;
    double last = 0;
    double step = 1;
};

FrameRange parse_range(const std::string& text) {
    std::vector<double> numbers;
    std::size_t start = 0;
    for (const char* separators : {"-:", ":", ""}) {
        const std::size_t end = text.find_first_of(separators, start + 1);  // It may have a sign.
        const char* const stop = text.data() + std::min(end, text.size());
        int number = 0;
        const auto [reached, error] = std::from_chars(text.data() + start, stop, number);
        numbers.push_back(error == std::errc{} && reached == stop ? number : std::nan(""));
        if (end == std::string::npos) {
            break;
        }
        start = end + 1;
    }
    const FrameRange range{numbers[0], numbers[numbers.size() > 1 ? 1 : 0],
                           numbers.size() > 2 ? numbers[2] : 1};
    if (!(range.first <= range.last && range.step >= 1)) {
        throw InputError(
            fmt::format("--frames {}: expected whole numbers, rising, as in 1-24 or 1-24:2", text));
    }
    return range;
}

std::vector<int> list_frames(const std::string& text, const std::vector<double>& keys,
                             const Node& source) {
    if (keys.empty()) {
        source.fail(R"(--frames: nothing in it has "keyframes", so all frames would be the same)");
    }
    const auto [first, last, step] =
        text.empty() ? FrameRange{std::floor(keys.front()), std::ceil(keys.back())}
                     : parse_range(text);
    if ((last - first) / step >= most_frames || std::max(-first, last) > latest_frame) {
        throw InputError(fmt::format("--frames: the limits are {} frames, and none beyond {:.0f}",
                                     most_frames, latest_frame));
    }
    std::vector<int> frames(static_cast<int>((last - first) / step) + 1);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        frames[i] = static_cast<int>(first + step * static_cast<double>(i));
    }
    return frames;
}

fs::path numbered(const fs::path& output, int frame) {
    std::string stem = output.stem().string();
    if (stem.find('#') == std::string::npos) {
        stem += ".####";
    }
    const std::size_t end = stem.rfind('#') + 1;
    const std::size_t start = stem.find_last_not_of('#', end - 1) + 1;
    stem.replace(start, end - start, fmt::format("{:0{}}", frame, end - start));
    return output.parent_path() / (stem + output.extension().string());
}

/// A value is at its extremes in the frames at either end, or next to a key.
std::set<int> extreme_frames(const std::vector<int>& frames, const std::vector<double>& keys) {
    std::set<int> extremes{frames.front(), frames.back()};
    for (const double key : keys) {
        const auto next = std::ranges::lower_bound(frames, key, std::less{});
        if (next != frames.begin() && next != frames.end()) {
            extremes.insert({*next, *next == key ? *next : *(next - 1)});
        }
    }
    return extremes;
}

/// Runs `action` on the scene's JSON at a frame, and adds the frame to any fault that it finds.
template <class Action>
auto at_frame(const Node& source, int frame, Action action) {
    try {
        const Node still = source.clone();
        still.set("/frame", std::to_string(frame));
        return action(still);
    } catch (const InputError& error) {
        throw InputError(fmt::format("frame {}: {}", frame, error.what()));
    }
}

}  // namespace

std::vector<FrameFile> plan_sequence(const Node& source, const std::string& frames,
                                     const fs::path& output) {
    const std::vector<double> keys = keyed_frames(source);
    const std::vector<int> numbers = list_frames(frames, keys, source);
    for (const int frame : extreme_frames(numbers, keys)) {
        at_frame(source, frame, check_scene);
    }
    std::vector<FrameFile> files(numbers.size());
    std::ranges::transform(numbers, files.begin(), [&](int frame) {
        return FrameFile{frame, numbered(output, frame)};
    });
    return files;
}

Report render_sequence(const SceneRequest& request, const std::string& frames,
                       const fs::path& output, const Audience& audience, const RenderJob& job) {
    check_job(job, output, request.seconds.has_value());
    const Node source = request.read_all_frames();
    const std::vector<FrameFile> files = plan_sequence(source, frames, output);

    Report report;
    Json each = Json::array();
    std::set<std::string> told;
    const Audience tell_once{[&](const std::string& line) {
                                 if (told.insert(line).second) {
                                     audience.tell(line);
                                 }
                             },
                             audience.show_progress};
    for (const auto& [frame, file] : files) {
        const Scene scene = at_frame(
            source, frame, [&](const Node& still) { return request.load(still, tell_once); });
        for (std::size_t i = 0; each.empty() && i < files.size(); ++i) {
            require_safe_output(scene, files[i].file);
        }
        const Report written = run_job(job, scene, source, file, audience);
        report.text += written.text;
        each.push_back({{"frame", frame}, {"file", file.string()}});
        each.back().update(Json::parse(written.json));
    }

    Json whole = each.back();
    whole.erase("frame");
    whole.erase("file");
    for (std::size_t i = 0; i + 1 < each.size(); ++i) {
        whole["seconds"] = whole["seconds"].get<double>() + each[i]["seconds"].get<double>();
        whole["lost_paths"] =
            whole["lost_paths"].get<std::int64_t>() + each[i]["lost_paths"].get<std::int64_t>();
    }
    whole["frames"] = each;
    report.json = whole.dump(-1, ' ', false, Json::error_handler_t::replace);
    return report;
}

}  // namespace pellucid
