#pragma once

#include <string>
#include <variant>
#include <vector>

namespace pellucid {

/// A number that is not finite leaves its cell empty.
using CsvCell = std::variant<std::string, double>;
using CsvRow = std::vector<CsvCell>;

/// Text that a spreadsheet would run as a formula gets an apostrophe before it.
std::string to_csv(const std::vector<CsvRow>& rows);

}  // namespace pellucid
