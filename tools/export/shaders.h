#pragma once

#include "tools/export/original.h"
#include "tools/export/package.h"
#include "tools/export/shader_writer.h"

namespace pellucid {

/// A library of functions, their tables, and whole passes that use them. A material that has no
/// shader of its own gets those of `preintegrated` and `separable`.
Package shader_package(const Original& original, Language language, const std::string& title);

}  // namespace pellucid
