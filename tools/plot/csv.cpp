#include "tools/plot/csv.h"

#include <fmt/core.h>

#include <cmath>

namespace pellucid {
namespace {

std::string written(double number) {
    return std::isfinite(number) ? fmt::format("{:.9g}", number) : "";
}

std::string written(const std::string& text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool is_formula = first != std::string::npos && text.find_first_of("=+-@") == first;
    std::string cell = is_formula ? "'" : "";
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    // Some locales part cells by semicolons.
    return text.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace

std::string to_csv(const std::vector<CsvRow>& rows) {
    std::string csv;
    for (const CsvRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            csv += i > 0 ? "," : "";
            csv += std::visit([](const auto& value) { return written(value); }, row[i]);
        }
        csv += '\n';
    }
    return csv;
}

}  // namespace pellucid
