#include "scenes/named_files.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;

// NOLINTNEXTLINE(misc-no-recursion): nesting is limited.
void find_files(const Node& value, std::vector<fs::path>& files) {
    for (const Node& item : value.is_list() ? value.items() : std::vector<Node>{}) {
        find_files(item, files);
    }
    for (const std::string& key : value.is_object() ? value.keys() : std::vector<std::string>{}) {
        if ((key == "file" || key == "env_map") && value[key].is_text()) {
            files.push_back(value[key].path());
        } else {
            find_files(value[key], files);
        }
    }
}

}  // namespace

std::vector<fs::path> files_named_by(const Node& value) {
    std::vector<fs::path> files;
    find_files(value.clone(), files);
    return files;
}

}  // namespace pellucid
