#pragma once

#include <string>
#include <string_view>

namespace pellucid {

/// Any bytes as the text of an HTML or SVG element, or of a quoted attribute.
std::string escape_markup(std::string_view text);

}  // namespace pellucid
