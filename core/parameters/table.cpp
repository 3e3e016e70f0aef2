#include "core/parameters/table.h"

#include <fmt/format.h>

#include "core/parameters/spelling.h"

namespace pellucid {

std::string form_of_choice(std::span<const std::string> names) {
    return fmt::format("`{}`", fmt::join(names, "` or `"));
}

void check_keys(const Node& object, const TypeInfo& type, bool is_typed) {
    std::vector<std::string> names;
    for (const ParameterInfo& info : type.parameters) {
        names.push_back(info.name);
    }
    for (const std::string& key : object.keys()) {
        if (std::ranges::find(names, key) == names.end() && !(is_typed && key == "type")) {
            object[key].fail(fmt::format("{} has no parameter {}; {}", in_quotes(type.name),
                                         in_quotes(key), suggest(key, names)));
        }
    }
    for (const ParameterInfo& info : type.parameters) {
        if (info.required && !object.has(info.name)) {
            object.fail(fmt::format("{} needs {} ({}): {}", in_quotes(type.name),
                                    in_quotes(info.name), info.form, info.text));
        }
    }
}

}  // namespace pellucid
