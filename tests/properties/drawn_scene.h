#pragma once

#include "scenes/scene.h"
#include "tests/properties/dice.h"
#include "tests/support/files.h"

namespace pellucid::testing {

/// How a scene is written down, which must not change its picture.
struct Pose {
    std::string units = "mm";
    double mm_per_unit = 1;
    Vec3d axis{0, 1, 0};
    double degrees = 0;
    Vec3d shift{};  // mm, after the turn.
};

/// One shape some 10 mm across, over a floor, under two lights. All but the types is drawn from a
/// seed.
class DrawnScene {
public:
    DrawnScene(const TypeInfo& material, const TypeInfo& shape, const TypeInfo& light,
               std::uint64_t seed);

    /// Other units, and a rigid motion that takes it up to 100 m away.
    [[nodiscard]] const Pose& other_pose() const { return other_pose_; }
    [[nodiscard]] std::string json(const Pose& pose = {}) const;
    /// The same under a sky of radiance 1, and over a white floor.
    [[nodiscard]] std::string furnace_json() const;
    [[nodiscard]] Node parsed(const std::string& json) const;

    /// Takes a key of the material away. Returns whether it was there.
    bool drop(const std::string& key) { return scene_["materials"]["subject"].erase(key) > 0; }

private:
    using Json = Dice::Json;

    Json draw_shape(const TypeInfo& type);
    Json draw_light(const TypeInfo& type);

    ScratchFolder folder_;
    Dice dice_;
    Json scene_;  // In mm, and in place.
    Pose other_pose_;
    bool has_object_units_ = false;
};

}  // namespace pellucid::testing
