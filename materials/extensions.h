#pragma once

#include <map>

#include "materials/material.h"

// Material types that the user brings. None may be added while a scene is being loaded.

namespace pellucid {

/// Adds a type, in place of any of its name that was added so before. Throws InputError if the name
/// is a built-in type's, or one that a scene or an option could not give. `revision` changes
/// with its code.
void add_extension(const TypeInfo& type, const std::string& revision,
                   MaterialCatalog::Reader reader);

/// Loads a shared library whose `FakeRegistration`s or `MaterialRegistration`s add types. Throws
/// InputError if it cannot be loaded, or adds none or one whose name is taken. Returns their names.
std::vector<std::string> load_plugin(const std::filesystem::path& file);

/// The revisions of such types, by name, that a value names anywhere. Their code may read anything,
/// so even these do not say all that a picture depends on.
std::map<std::string, std::string> extensions_in(const Node& value);

}  // namespace pellucid
