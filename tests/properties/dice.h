#pragma once

#include <nlohmann/json.hpp>

#include "core/parameters/table.h"
#include "core/sampling/random.h"

namespace pellucid::testing {

/// Draws values for a scene from a seed.
class Dice {
public:
    using Json = nlohmann::json;

    explicit Dice(std::uint64_t seed) : random_(seed) {}

    bool chance(double probability) { return random_.uniform() < probability; }
    std::size_t below(std::size_t count) { return random_.bits() % count; }
    double between(double low, double high) { return std::lerp(low, high, random_.uniform()); }
    /// From `value` over `factor` to `value` times it.
    double about(double value, double factor) { return value * std::pow(factor, between(-1, 1)); }
    Vec3d direction();

    /// An object of this type, with about half of the parameters that its table describes fully:
    /// switches, choices, numbers, colours and textures. They may contradict each other.
    Json object(const TypeInfo& type);

private:
    Json value(const ParameterInfo& info);
    double number(const ParameterInfo& info);
    Json medium();

    Random random_;
};

}  // namespace pellucid::testing
