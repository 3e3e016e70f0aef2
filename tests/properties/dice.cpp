#include "tests/properties/dice.h"

namespace pellucid::testing {
namespace {

using Json = Dice::Json;

/// The names in a form such as "`a` or `b`".
std::vector<std::string> choices_in(const std::string& form) {
    std::vector<std::string> names;
    for (std::size_t open = form.find('`'); open != std::string::npos;) {
        const std::size_t close = form.find('`', open + 1);
        names.push_back(form.substr(open + 1, close - open - 1));
        open = form.find('`', close + 1);
    }
    return names;
}

}  // namespace

Vec3d Dice::direction() {
    const double z = between(-1, 1);
    const double angle = between(0, 2 * std::numbers::pi);
    return Vec3d{std::cos(angle), std::sin(angle), 0} * std::sqrt(1 - z * z) + Vec3d{0, 0, z};
}

Json Dice::object(const TypeInfo& type) {
    Json object{{"type", type.name}};
    for (const ParameterInfo& info : type.parameters) {
        if (info.form == "medium") {
            object[info.name] = medium();
        } else if (info.name == "resolution") {
            object[info.name] = 48;  // The default takes seconds to bake.
        } else if (const Json drawn = value(info); !drawn.is_null() && chance(0.5)) {
            object[info.name] = drawn;
        }
    }
    return object;
}

Json Dice::value(const ParameterInfo& info) {
    const auto says = [&](const char* word) { return info.form.find(word) != std::string::npos; };
    if (const std::vector<std::string> names = choices_in(info.form); !names.empty()) {
        return names[below(names.size())];
    }
    if (info.form == "true or false") {
        return chance(0.5);
    }
    if (info.form == "whole number") {
        return std::ceil(number(info));
    }
    if (info.name == "normal_map" || info.name.ends_with("_normal_map")) {
        return {between(0.3, 0.7), between(0.3, 0.7), 1};
    }
    if (says("texture") && chance(0.2)) {
        return {{"type", "checker"}, {"frequency", 4}, {"a", number(info)}, {"b", number(info)}};
    }
    if (says("colour") || says("1 or 3")) {
        return {number(info), number(info), number(info)};
    }
    return info.form.starts_with("number") ? Json(number(info)) : Json();
}

/// Anywhere in a narrow range, and often at its ends. In a wide one, near the default.
double Dice::number(const ParameterInfo& info) {
    const auto [low, high, excludes_low] = info.range;
    if (high - low <= 4) {
        const double end = excludes_low || chance(0.5) ? high : low;
        return chance(0.2) ? end : between(low, high);
    }
    const Json usual = Json::parse(info.default_json, nullptr, false);
    return std::clamp(about(usual.is_number() && usual != 0 ? usual.get<double>() : 1, 3), low,
                      high);
}

Json Dice::medium() {
    const auto three = [&](double middle) {
        return Json{about(middle, 3), about(middle, 3), about(middle, 3)};
    };
    Json coefficients{{"sigma_s", three(1)},
                      {"sigma_a", chance(0.3) ? Json(0) : three(0.1)},
                      {"g", between(-0.5, 0.8)}};
    switch (below(4)) {
        case 0:
            return std::array{"skin1", "marble", "ketchup", "potato"}[below(4)];
        case 1:
            return {{"color", three(0.3)}, {"radius", three(1)}};
        case 2:
            coefficients["thickness"] = about(0.5, 3);
            return Json::array({coefficients, "skin2"});
        default:
            return coefficients;
    }
}

}  // namespace pellucid::testing
