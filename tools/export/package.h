#pragma once

#include <nlohmann/json.hpp>

#include "core/image/image.h"

namespace pellucid {

/// All that an export says and writes.
struct Package {
    using Json = nlohmann::ordered_json;

    struct File {
        std::string name;
        std::string meaning;
        std::string bytes;
    };

    std::string version{};  // Of the target.
    std::string units{};
    std::string color_encoding{};
    Json fields = Json::object();
    /// Values for variants of the target, by the name of the variant.
    Json alternatives = Json::object();
    std::vector<std::string> notes{};
    std::vector<File> files{};

    void add_exr(const std::string& name, const std::string& meaning, const Image& image);
};

/// To six digits, so that a float does not print as a long double.
double rounded(double number);
Package::Json rounded(Rgb color);

}  // namespace pellucid
