#pragma once

#include <functional>

#include "core/parameters/format.h"

// A struct describes its members once, in a table. That table drives parsing, range checks,
// messages, `pellucid list` and the reference page. Defaults are the member initialisers.

namespace pellucid {

struct ParameterInfo {
    std::string name;
    std::string text{};
    std::string form{};
    std::string unit{};
    Range range{};
    std::string default_json{};  // Empty if there is no default, or it is worked out later.
    bool required = false;
    bool fitted = false;
};

struct TypeInfo {
    std::string name;
    std::string kind{};
    std::string summary{};
    std::string blind_spot{};
    bool needs_body = false;
    std::vector<ParameterInfo> parameters{};
    /// For a material that moves its own surface: the JSON of the shapes' `displacement`, if any.
    std::string (*displacement)(const Node& material) = nullptr;
};

template <class Owner>
struct Parameter {
    ParameterInfo info;
    std::function<void(Owner&, const Node&, const Range&)> read;
    std::function<std::string(const Owner&)> show;

    /// A base's parameter serves the structs derived from it.
    template <std::derived_from<Owner> Derived>
    operator Parameter<Derived>() const {
        return {info, read, show};
    }

    Parameter range(double low, double high = Range::huge) && {
        info.range = {low, high};
        return std::move(*this);
    }
    Parameter positive(double high = Range::huge) && {
        info.range = {0, high, true};
        return std::move(*this);
    }
    Parameter unit(const char* name) && {
        info.unit = name;
        return std::move(*this);
    }
    Parameter required() && {
        info.required = true;
        return std::move(*this);
    }
    /// Marks a parameter that an optimiser may tune.
    Parameter fitted() && {
        info.fitted = true;
        return std::move(*this);
    }
};

template <class Owner, class Value>
Parameter<Owner> parameter(const char* name, Value Owner::*member, const char* text) {
    return {{name, text, std::string(Format<Value>::form)},
            [member](Owner& owner, const Node& node, const Range& range) {
                owner.*member = Format<Value>::read(node, range);
            },
            [member](const Owner& owner) { return Format<Value>::show(owner.*member); }};
}

/// "`a` or `b`"
std::string form_of_choice(std::span<const std::string> names);

/// A parameter that is one of a few names, which stand for an enumeration's values in order.
template <class Owner, class Enum>
Parameter<Owner> choice(const char* name, Enum Owner::*member,
                        const std::vector<std::string>& names, const char* text) {
    return {{name, text, form_of_choice(names)},
            [=](Owner& owner, const Node& node, const Range& /*range*/) {
                owner.*member = static_cast<Enum>(node.choice(names, name));
            },
            [=](const Owner& owner) {
                const auto index = static_cast<std::size_t>(owner.*member);
                return index < names.size() ? in_quotes(names[index]) : std::string();
            }};
}

/// The tables of several bases, as one.
template <class Derived, class... Tables>
std::vector<Parameter<Derived>> joined(const Tables&... tables) {
    std::vector<Parameter<Derived>> all;
    (all.insert(all.end(), tables.begin(), tables.end()), ...);
    return all;
}

template <class T>
struct Description {
    std::string name;
    std::string summary;
    std::string kind{};
    std::string blind_spot{};  // For an approximation: what it gets wrong.
    bool needs_body = false;   // For a material: whether its shapes must be closed.
    std::vector<Parameter<T>> parameters{};
};

/// A type's own description, after the `shared_parameters` that it may have inherited.
template <class T>
const Description<T>& description_of() {
    static const Description<T> description = [] {
        Description<T> own = T::describe();
        if constexpr (requires { T::shared_parameters(); }) {
            const auto shared = T::shared_parameters();
            own.parameters.insert(own.parameters.begin(), shared.begin(), shared.end());
        }
        return own;
    }();
    return description;
}

template <class T>
TypeInfo info_from(const Description<T>& description, const T& defaults) {
    TypeInfo type{description.name,       description.kind,       description.summary,
                  description.blind_spot, description.needs_body, {}};
    for (const Parameter<T>& entry : description.parameters) {
        type.parameters.push_back(entry.info);
        type.parameters.back().default_json = entry.info.required ? "" : entry.show(defaults);
    }
    return type;
}

template <class T>
const TypeInfo& info_of() {
    static const TypeInfo info = info_from(description_of<T>(), T{});
    return info;
}

/// Fails on an unknown or a missing key. `is_typed` allows the key "type" as well.
void check_keys(const Node& object, const TypeInfo& type, bool is_typed);

/// Reads an object's keys into `result`, and writes the defaults that it used back into the object.
template <class T>
void read_keys(const Node& object, const Description<T>& description, const TypeInfo& type,
               T& result) {
    for (std::size_t i = 0; i < type.parameters.size(); ++i) {
        const ParameterInfo& info = type.parameters[i];
        if (object.has(info.name)) {
            description.parameters[i].read(result, object[info.name], info.range);
        } else if (!info.default_json.empty()) {
            object.set("/" + info.name, info.default_json);
        }
    }
}

/// Checks and reads an object by T's table.
template <class T>
T read_object(const Node& object, bool is_typed = false) {
    if constexpr (requires { T::screen(object); }) {
        T::screen(object);  // For a mistake that it can explain better than `check_keys` can.
    }
    check_keys(object, info_of<T>(), is_typed);
    T result{};
    read_keys(object, description_of<T>(), info_of<T>(), result);
    return result;
}

/// A struct with a table can itself be a parameter.
template <class T>
requires requires { T::describe(); }
struct Format<T> {
    static constexpr std::string_view form = "object";
    static T read(const Node& node, const Range& /*range*/) { return read_object<T>(node); }
    static std::string show(const T& /*value*/) { return ""; }
};

}  // namespace pellucid
