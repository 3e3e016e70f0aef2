#pragma once

#include <cstdint>
#include <optional>

#include "core/math/rgb.h"
#include "core/math/vector.h"
#include "core/parameters/node.h"

namespace pellucid {

/// The values that a number may take. By default, any that is safe to square as a float.
struct Range {
    static constexpr double huge = 1e15;
    double low = -huge;
    double high = huge;
    bool excludes_low = false;

    /// Such as "from 0 to 1"; empty for the default.
    [[nodiscard]] std::string words() const;
};

/// How values of one type are written in a scene. Each specialisation has
///   `form`, a few words for the manual;
///   `read(node, range)`, which fails on a bad value;
///   `show(value)`, its JSON, or nothing if it has none.
template <class Value>
struct Format;

/// Declares the specialisation for one type.
#define PELLUCID_DECLARE_FORMAT(Value, words)                    \
    template <>                                                  \
    struct Format<Value> {                                       \
        static constexpr std::string_view form = words;          \
        static Value read(const Node& node, const Range& range); \
        static std::string show(const Value& value);             \
    }

/// A unit vector, which a scene may give at any length.
struct Direction {
    Vec3d unit;
};

PELLUCID_DECLARE_FORMAT(bool, "true or false");
PELLUCID_DECLARE_FORMAT(int, "whole number");
PELLUCID_DECLARE_FORMAT(std::int64_t, "whole number");
PELLUCID_DECLARE_FORMAT(float, "number");
PELLUCID_DECLARE_FORMAT(double, "number");
PELLUCID_DECLARE_FORMAT(Vec2, "1 or 2 numbers");
PELLUCID_DECLARE_FORMAT(Vec3d, "3 numbers");
PELLUCID_DECLARE_FORMAT(Direction, "direction");
PELLUCID_DECLARE_FORMAT(Rgb, "1 or 3 numbers");
PELLUCID_DECLARE_FORMAT(std::string, "text");
PELLUCID_DECLARE_FORMAT(std::filesystem::path, "file");

template <class Value>
struct Format<std::optional<Value>> {
    static constexpr std::string_view form = Format<Value>::form;
    static std::optional<Value> read(const Node& node, const Range& range) {
        return Format<Value>::read(node, range);
    }
    static std::string show(const std::optional<Value>& value) {
        return value ? Format<Value>::show(*value) : "";
    }
};

template <class Value>
struct Format<std::vector<Value>> {
    static constexpr std::string_view form = "list";
    static std::vector<Value> read(const Node& node, const Range& range) {
        std::vector<Value> values;
        for (const Node& item : node.items()) {
            values.push_back(Format<Value>::read(item, range));
        }
        return values;
    }
    static std::string show(const std::vector<Value>& /*values*/) { return ""; }
};

}  // namespace pellucid
