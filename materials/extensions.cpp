#include "materials/extensions.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "core/io/file.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;

struct Plugin {
    fs::path file;
    fs::file_time_type saved;
    std::vector<std::string> types;
    std::string fault;  // A library registers its types only once, so a refusal stands.
};

std::map<std::string, std::string> extensions;  // Their revisions, by name.
std::vector<Plugin> plugins;

std::size_t place_of(const std::string& name) {
    const std::vector<TypeInfo>& types = material_catalog().types();
    return std::ranges::find(types, name, &TypeInfo::name) - types.begin();
}

/// Empty if the name can be used.
std::string fault_in_name(const std::string& name, bool is_taken) {
    if (name.empty() ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        return fmt::format("{} cannot name a material type; use a to z, digits and _",
                           in_quotes(name));
    }
    return is_taken || name == "all" || name == "reference"
               ? fmt::format("the name {} is taken; give the type another", in_quotes(name))
               : "";
}

Plugin open_plugin(const fs::path& file) {
    MaterialCatalog& catalog = material_catalog();
    const std::size_t first = catalog.types().size();
    // It is never closed, as the catalogue keeps its code.
    if (dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL) == nullptr) {
        throw InputError(
            fmt::format("cannot load the plugin: {}; give a shared library that was built against "
                        "this pellucid",
                        dlerror()));
    }
    Plugin plugin{file, fs::last_write_time(file), {}, {}};
    for (std::size_t i = first; i < catalog.types().size(); ++i) {
        const std::string& name = plugin.types.emplace_back(catalog.types()[i].name);
        if (plugin.fault.empty()) {
            plugin.fault = fault_in_name(name, place_of(name) < i);
        }
    }
    if (plugin.types.empty()) {
        plugin.fault =
            "it adds no material; it needs a FakeRegistration, and must be built against this "
            "version of pellucid";
    }
    if (plugin.fault.empty()) {
        const std::string revision = fmt::format("{:x}", std::hash<std::string>{}(read_file(file)));
        for (const std::string& name : plugin.types) {
            extensions[name] = revision;
        }
    }
    while (!plugin.fault.empty() && catalog.types().size() > first) {
        catalog.remove(first);
    }
    return plugin;
}

}  // namespace

void add_extension(const TypeInfo& type, const std::string& revision,
                   MaterialCatalog::Reader reader) {
    const std::size_t place = place_of(type.name);
    const bool is_known = place < material_catalog().types().size();
    if (const std::string fault =
            fault_in_name(type.name, is_known && !extensions.contains(type.name));
        !fault.empty()) {
        throw InputError(fault);
    }
    if (is_known) {
        material_catalog().remove(place);
    }
    material_catalog().add_reader(type, std::move(reader));
    extensions[type.name] = revision;
}

std::vector<std::string> load_plugin(const fs::path& file) {
    std::error_code error;
    const fs::path path = fs::canonical(file, error);
    if (error) {
        throw InputError(
            fmt::format("{}: cannot load the plugin: {}", file.string(), error.message()));
    }
    const auto found = std::ranges::find(plugins, path, &Plugin::file);
    const Plugin& plugin =
        found != plugins.end() ? *found : plugins.emplace_back(open_plugin(path));
    if (plugin.saved != fs::last_write_time(path)) {
        throw InputError(
            fmt::format("{}: the plugin has changed since it was loaded; start the program again",
                        file.string()));
    }
    if (!plugin.fault.empty()) {
        throw InputError(fmt::format("{}: {}", file.string(), plugin.fault));
    }
    return plugin.types;
}

std::map<std::string, std::string> extensions_in(const Node& value) {
    const std::string json = lower_case(value.dump());
    std::map<std::string, std::string> named = extensions;
    std::erase_if(named, [&](const auto& extension) {
        return json.find(R"("type":)" + in_quotes(extension.first)) == std::string::npos &&
               json.find(R"("profile":)" + in_quotes(extension.first)) == std::string::npos;
    });
    return named;
}

}  // namespace pellucid
