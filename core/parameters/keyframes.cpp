#include "core/parameters/keyframes.h"

#include <fmt/format.h>

namespace pellucid {
namespace {

struct Key {
    double frame = 0;
    std::vector<double> numbers;
    bool is_list = false;
};

}  // namespace

template <>
struct Format<Key> {
    static Key read(const Node& node, const Range& range) {
        if (!node.is_list() || node.items().size() != 2) {
            node.fail_expecting("a key as [frame, value]");
        }
        const Node value = node.items()[1];
        return {Format<double>::read(node.items()[0], range),
                value.is_list() ? Format<std::vector<double>>::read(value, range)
                                : std::vector{Format<double>::read(value, range)},
                value.is_list()};
    }
};

namespace {

struct Track {
    enum class Interpolation { linear, smooth, step };
    std::vector<Key> keys;
    Interpolation interpolation = Interpolation::linear;

    static Description<Track> describe() {
        return {.name = "keyframes",
                .summary = "Stands for any number or list of numbers, and changes with the frame.",
                .parameters = {
                    parameter("keyframes", &Track::keys,
                              "[frame, value] pairs. The first and last values hold beyond them.")
                        .required(),
                    choice("interpolation", &Track::interpolation, {"linear", "smooth", "step"},
                           "`smooth` eases out of each key and into the next."),
                }};
    }

    [[nodiscard]] std::vector<double> at(double frame) const {
        const auto next = std::ranges::upper_bound(keys, frame, {}, &Key::frame);
        if (next == keys.begin()) {
            return next->numbers;
        }
        const Key& last = *(next - 1);
        std::vector<double> numbers = last.numbers;
        if (next != keys.end() && interpolation != Interpolation::step) {
            const double t = (frame - last.frame) / (next->frame - last.frame);
            const double share = interpolation == Interpolation::smooth ? t * t * (3 - 2 * t) : t;
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                numbers[i] = std::lerp(numbers[i], next->numbers[i], share);
            }
        }
        return numbers;
    }
};

Track read_track(const Node& node) {
    auto track = read_object<Track>(node);
    if (track.keys.empty()) {
        node["keyframes"].fail("the list is empty; give keys such as [[1, 0], [24, 1]]");
    }
    for (std::size_t i = 1; i < track.keys.size(); ++i) {
        const Key& before = track.keys[i - 1];
        const Key& key = track.keys[i];
        if (key.frame <= before.frame) {
            node["keyframes"].items()[i].fail("list the keys by rising frame, each frame once");
        }
        if (key.is_list != before.is_list || key.numbers.size() != before.numbers.size()) {
            node["keyframes"].items()[i].fail("give as many numbers as the key before has");
        }
    }
    return track;
}

// NOLINTNEXTLINE(misc-no-recursion): nesting is limited.
void find_tracks(const Node& node, std::vector<Node>& tracks) {
    // What has a type is a material or a shape that has been given this name.
    if (node.has("keyframes") && !node["keyframes"].has("type")) {
        tracks.push_back(node);
    } else if (node.is_object()) {
        for (const std::string& key : node.keys()) {
            find_tracks(node[key], tracks);
        }
    } else if (node.is_list()) {
        for (const Node& item : node.items()) {
            find_tracks(item, tracks);
        }
    }
}

std::vector<Node> tracks_below(const Node& node) {
    std::vector<Node> tracks;
    find_tracks(node, tracks);
    return tracks;
}

}  // namespace

const TypeInfo& keyframe_keys() { return info_of<Track>(); }

std::vector<double> keyed_frames(const Node& node) {
    std::vector<double> frames;
    for (const Node& track : tracks_below(node)) {
        std::ranges::transform(read_track(track).keys, std::back_inserter(frames), &Key::frame);
    }
    std::ranges::sort(frames);
    return frames;
}

void settle_keyframes(const Node& node, double frame) {
    for (const Node& place : tracks_below(node)) {
        const Track track = read_track(place);
        const std::vector<double> numbers = track.at(frame);
        const std::string text = fmt::format("{}", fmt::join(numbers, ","));
        place.set("", track.keys.front().is_list ? "[" + text + "]" : text);
        for (const double number : numbers) {
            place.note_interpolated(number);
        }
    }
}

}  // namespace pellucid
