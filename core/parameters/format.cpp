#include "core/parameters/format.h"

#include <fmt/core.h>

namespace pellucid {
namespace {

void refuse_texture(const Node& node) {
    if (node.is_object() && node.has("type")) {
        node.fail("this takes no texture, as it has one value for the whole; give plain numbers");
    }
}

/// Reads `Count` numbers, or one that stands for them all if `may_be_one`.
template <class Number, std::size_t Count>
std::array<Number, Count> read_numbers(const Node& node, const Range& range, bool may_be_one) {
    refuse_texture(node);
    std::array<Number, Count> numbers{};
    if (may_be_one && node.is_number()) {
        numbers.fill(Format<Number>::read(node, range));
    } else if (node.is_list() && node.items().size() == Count) {
        std::ranges::copy(Format<std::vector<Number>>::read(node, range), numbers.begin());
    } else {
        node.fail_expecting(
            fmt::format("{}a list of {} numbers", may_be_one ? "a number or " : "", Count));
    }
    return numbers;
}

}  // namespace

std::string Range::words() const {
    if (high == huge) {
        return low == -huge ? "" : fmt::format("{} {}", excludes_low ? "above" : "at least", low);
    }
    return excludes_low ? fmt::format("above {} and at most {}", low, high)
                        : fmt::format("from {} to {}", low, high);
}

bool Format<bool>::read(const Node& node, const Range& /*range*/) { return node.boolean(); }
std::string Format<bool>::show(const bool& value) { return fmt::format("{}", value); }

double Format<double>::read(const Node& node, const Range& range) {
    refuse_texture(node);
    const double value = node.number();
    if (std::abs(value) > Range::huge) {
        node.fail_expecting(fmt::format("a number of magnitude at most {:g}", Range::huge));
    }
    if (value < range.low || value > range.high ||
        (range.excludes_low && value < range.low + 1 / Range::huge)) {
        node.fail_expecting("a number " + range.words());
    }
    return value;
}
std::string Format<double>::show(const double& value) { return fmt::format("{}", value); }

float Format<float>::read(const Node& node, const Range& range) {
    return static_cast<float>(Format<double>::read(node, range));
}
std::string Format<float>::show(const float& value) { return fmt::format("{}", value); }

std::int64_t Format<std::int64_t>::read(const Node& node, const Range& range) {
    const double value = Format<double>::read(node, range);
    if (value != std::floor(value) && !node.is_interpolated()) {
        node.fail_expecting("a whole number");
    }
    return std::llround(value);
}
std::string Format<std::int64_t>::show(const std::int64_t& value) { return std::to_string(value); }

int Format<int>::read(const Node& node, const Range& range) {
    const double largest = std::numeric_limits<int>::max();
    return static_cast<int>(Format<std::int64_t>::read(
        node, {std::max(range.low, -largest), std::min(range.high, largest), range.excludes_low}));
}
std::string Format<int>::show(const int& value) { return std::to_string(value); }

Vec2 Format<Vec2>::read(const Node& node, const Range& range) {
    const auto [x, y] = read_numbers<float, 2>(node, range, true);
    return {x, y};
}
std::string Format<Vec2>::show(const Vec2& value) {
    return fmt::format("[{}, {}]", value.x, value.y);
}

Vec3d Format<Vec3d>::read(const Node& node, const Range& range) {
    const auto [x, y, z] = read_numbers<double, 3>(node, range, false);
    return {x, y, z};
}
std::string Format<Vec3d>::show(const Vec3d& value) {
    return fmt::format("[{}, {}, {}]", value.x, value.y, value.z);
}

Direction Format<Direction>::read(const Node& node, const Range& range) {
    const Vec3d unit = normalize_or(Format<Vec3d>::read(node, range), {});
    if (unit == Vec3d{}) {
        node.fail_expecting("a direction, which cannot be all zeros");
    }
    return {unit};
}
std::string Format<Direction>::show(const Direction& value) {
    return Format<Vec3d>::show(value.unit);
}

Rgb Format<Rgb>::read(const Node& node, const Range& range) {
    const auto [red, green, blue] = read_numbers<float, 3>(node, range, true);
    return {red, green, blue};
}
std::string Format<Rgb>::show(const Rgb& value) {
    return is_grey(value) ? Format<float>::show(value[0])
                          : fmt::format("[{}, {}, {}]", value[0], value[1], value[2]);
}

std::string Format<std::string>::read(const Node& node, const Range& /*range*/) {
    return node.text();
}
std::string Format<std::string>::show(const std::string& value) { return in_quotes(value); }

std::filesystem::path Format<std::filesystem::path>::read(const Node& node,
                                                          const Range& /*range*/) {
    return node.path();
}
std::string Format<std::filesystem::path>::show(const std::filesystem::path& value) {
    return in_quotes(value.string());
}

}  // namespace pellucid
