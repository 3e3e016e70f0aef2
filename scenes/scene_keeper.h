#pragma once

#include <map>

#include "scenes/scene.h"

namespace pellucid {

/// Loads one scene after another. Where only "materials" or "render" differ from the last one, the
/// BVH, the distance field, the lights and the other materials are kept. The result is always the
/// one that `load_scene` would give.
class SceneKeeper {
public:
    struct Loaded {
        Scene scene;  // Its notes are only the new ones.
        bool is_stage_kept = false;
    };

    Loaded load(const Node& source);
    /// For when a material type has been given new code.
    void forget_materials();

private:
    struct Kept {
        Scene scene;
        /// What each material was made from, by name: its JSON and the state of its files.
        std::map<std::string, std::string> origins;
    };

    static Loaded bring_up_to_date(Kept& kept, const Node& source);
    Scene start_afresh(const Node& source);
    [[nodiscard]] bool has_same_setting(const Node& source) const;

    std::string setting_;                       // The JSON that all the kept scenes share.
    std::vector<std::filesystem::path> files_;  // What that names.
    std::string stamp_;                         // Their state.
    /// By what the materials ask of their shapes, so that going back and forth between a walk and
    /// a fake builds two stages in all.
    std::map<std::string, Kept> kept_;
};

}  // namespace pellucid
