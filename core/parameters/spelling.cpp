#include "core/parameters/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/io/file.h"

namespace pellucid {
namespace {

std::size_t edit_distance(const std::string& a, const std::string& b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string suggest(const std::string& written, std::span<const std::string> names) {
    if (names.empty()) {
        return "there are none to choose from";
    }
    const auto distance = [&](const std::string& name) {
        return edit_distance(lower_case(written), lower_case(name));
    };
    const std::string& nearest = *std::ranges::min_element(names, {}, distance);
    if (distance(nearest) <= std::min<std::size_t>(2, written.size() / 2)) {
        return fmt::format("did you mean \"{}\"?", nearest);
    }
    return fmt::format("choose from {}", fmt::join(names, ", "));
}

}  // namespace pellucid
