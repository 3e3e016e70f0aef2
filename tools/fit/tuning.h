#pragma once

#include "scenes/scene.h"
#include "tools/fit/least_squares.h"

namespace pellucid {

/// The parameters of a material that a fit tunes, as knobs.
class Tuning {
public:
    /// Takes those that the type's table marks as fitted and that are not textures, at the values
    /// that they have in the scene. `only` narrows them down, if it has any names.
    Tuning(const Scene& scene, const std::string& material, const std::vector<std::string>& only);

    [[nodiscard]] const std::vector<Knob>& start() const { return start_; }
    [[nodiscard]] std::vector<std::string> names() const;
    /// Sets the named ones in a material's JSON.
    void write(const std::vector<Knob>& knobs, const Node& material,
               const std::vector<std::string>& which) const;
    /// The names of those that are not where they started.
    [[nodiscard]] std::vector<std::string> moved(const std::vector<Knob>& knobs) const;

private:
    struct Dial {
        std::string name;
        Range range;
        bool is_logarithmic = false;
    };

    void add(const ParameterInfo& info, Rgb value);

    std::vector<Dial> dials_;
    std::vector<Knob> start_;
};

}  // namespace pellucid
