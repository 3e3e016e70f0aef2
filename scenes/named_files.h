#pragma once

#include "core/parameters/node.h"

namespace pellucid {

/// The files that a part of a scene names, whether or not loading it would read them.
std::vector<std::filesystem::path> files_named_by(const Node& value);

}  // namespace pellucid
