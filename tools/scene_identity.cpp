#include "tools/scene_identity.h"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/io/file.h"
#include "materials/extensions.h"
#include "tools/compare/cache.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

std::string digest_as_loaded(const fs::path& file, const Scene& scene) {
    const std::string content = digest(read_file(file));
    // A file that has been saved since loading began may not be what was loaded, so it must not
    // match the file of any other run.
    const fs::file_time_type saved = fs::last_write_time(file);
    return saved >= scene.load_time && saved <= fs::file_time_type::clock::now()
               ? fmt::format("changed while loading at {}",
                             scene.load_time.time_since_epoch().count())
               : content;
}

// NOLINTNEXTLINE(misc-no-recursion): nesting is limited.
void replace_names(Json& value, const fs::path& home,
                   const std::map<fs::path, std::string>& files) {
    if (value.is_structured()) {
        for (Json& item : value) {
            replace_names(item, home, files);
        }
    } else if (value.is_string()) {
        auto name = value.get<std::string>();
        std::ranges::replace(name, '\\', '/');
        if (const auto found = files.find(home / name); found != files.end()) {
            value = found->second;
        }
    }
}

Node with_code(const Node& scene) {
    for (const auto& [type, revision] : extensions_in(scene["materials"])) {
        scene.set("/code/" + type, in_quotes(revision));
    }
    return scene;
}

std::string contrast(const std::string& pointer, const Json& kept, const Json& now) {
    const auto show = [](const Json& value) { return value.is_null() ? "absent" : value.dump(); };
    const std::string place = pointer.empty() ? "the scene" : pointer;
    if (pointer.starts_with("/files") || show(now).starts_with("\"content ")) {
        return pointer.starts_with("/files") ? "a file that the scene reads has changed"
                                             : fmt::format("the file at {} has changed", place);
    }
    return show(kept).size() + show(now).size() > 80
               ? fmt::format("{} differs", place)
               : fmt::format("{} was {}, and is {} now", place, show(kept), show(now));
}

/// Null if there is none.
template <class Key>
const Json& member(const Json& value, const Key& key) {
    static const Json none;
    if constexpr (std::is_integral_v<Key>) {
        return value.is_array() && key < value.size() ? value[key] : none;
    } else {
        return value.contains(key) ? value[key] : none;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): nesting is limited.
std::string difference_at(const std::string& pointer, const Json& kept, const Json& now,
                          const Json& written) {
    std::string found;
    if (kept.is_object() && now.is_object()) {
        Json either = now;
        either.update(kept);
        for (auto entry = either.begin(); entry != either.end() && found.empty(); ++entry) {
            const std::string& key = entry.key();
            if (kept.contains(key) || written.contains(key)) {
                found = difference_at(fmt::format("{}/{}", pointer, key), member(kept, key),
                                      member(now, key), member(written, key));
            }
        }
    } else if (kept.is_array() && now.is_array() && kept.size() == now.size()) {
        for (std::size_t i = 0; i < kept.size() && found.empty(); ++i) {
            found = difference_at(fmt::format("{}/{}", pointer, i), kept[i], now[i],
                                  member(written, i));
        }
    } else if (kept != now) {
        found = contrast(pointer, kept, now);
    }
    return found;
}

}  // namespace

Node with_contents(const Scene& scene) {
    const std::vector<fs::path>& named = scene.source.files();
    std::map<fs::path, std::string> files;
    std::set<std::string> digests;
    for (const fs::path& file : std::set(named.begin() + 1, named.end())) {
        files[file] = "content " + digest_as_loaded(file, scene);
        digests.insert(files[file]);
    }
    Json json = Json::parse(scene.source.dump());
    replace_names(json, named.front().parent_path(), files);
    json["files"] = digests;
    return with_code(Node::parse(json.dump(), named.front()));
}

Node identity_of(const Scene& scene) {
    Node identity = with_contents(scene);
    for (const char* key : {"$schema", "code", "compare", "notes", "version"}) {
        identity.erase(key);
    }
    identity["render"].erase("spp");
    identity["film"].erase("exposure");
    identity["film"].erase("tone");
    const std::vector<int> worn = worn_materials(scene);
    const std::vector<std::string> names = identity["materials"].keys();
    for (int index = 0; index < std::ssize(names); ++index) {
        if (!std::ranges::binary_search(worn, index)) {
            identity["materials"].erase(names[index]);
        }
    }
    return with_code(identity);
}

std::vector<int> worn_materials(const Scene& scene) {
    std::set<int> worn;
    for (const Shape& shape : scene.world.geometry().shapes()) {
        worn.insert(static_cast<int>(shape.material));
    }
    return {worn.begin(), worn.end()};
}

std::string difference(const Node& kept, const Node& identity, const Node& written) {
    return difference_at("", Json::parse(kept.dump()), Json::parse(identity.dump()),
                         Json::parse(written.dump()));
}

}  // namespace pellucid
