#pragma once

#include <span>
#include <string>

namespace pellucid {

/// The end of a message about an unknown word: the name that was probably meant, or all of them.
std::string suggest(const std::string& written, std::span<const std::string> names);

}  // namespace pellucid
