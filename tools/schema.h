#pragma once

#include <string>

namespace pellucid {

/// A JSON Schema (draft 7) of scenes, for editors. It knows keys, forms and ranges, and none of the
/// rules that tie one key to another.
std::string scene_schema();

}  // namespace pellucid
