#pragma once

#include "core/image/tone.h"
#include "integrators/render.h"

namespace pellucid {

class Measurements;

/// A scene that is ready to render.
struct Scene {
    Node source;  // Its JSON, with the defaults filled in.
    World world{};
    View view{};
    RenderSettings settings{};
    Tone tone{};
    double mm_per_unit = 1;
    std::vector<std::string> notes{};  // For the user: what was repaired, and what is in doubt.
    std::shared_ptr<Measurements> measurements{};
    std::filesystem::file_time_type load_time{};  // From before any of its files was read.

    /// The same scene with one material's JSON replaced. It shares whatever it can with this one.
    [[nodiscard]] Scene with_material(const std::string& name, const std::string& json) const;
};

/// Each override has the form "/json/pointer=VALUE".
void apply_overrides(const Node& source, std::span<const std::string> overrides);

/// Replaces a scene's keyframes by their values at its "frame", or at its first key.
void settle_frame(const Node& source);

/// Reads all of a scene's JSON for faults, and builds nothing.
void check_scene(const Node& source);

/// Checks a scene's JSON, loads what it names, and builds all that rendering needs.
Scene load_scene(const Node& source);

}  // namespace pellucid
