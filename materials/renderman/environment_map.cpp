#include "materials/renderman/environment_map.h"

#include "core/image/lookup.h"
#include "core/io/image_file.h"
#include "core/lights/map_light.h"
#include "materials/optics/fresnel.h"

namespace pellucid {

EnvironmentPicture Format<EnvironmentPicture>::read(const Node& node, const Range& /*range*/) {
    if (node.text() == "scene") {
        return {};
    }
    const std::filesystem::path file = node.path();
    return {std::make_shared<const Image>(
        node.blaming([&] { return read_image(file, Encoding::srgb); }))};
}
std::string Format<EnvironmentPicture>::show(const EnvironmentPicture& /*value*/) { return ""; }

CoordinateSystem Format<CoordinateSystem>::read(const Node& node, const Range& range) {
    return {Format<Transform>::read(node, range).inverse()};
}
std::string Format<CoordinateSystem>::show(const CoordinateSystem& /*value*/) { return ""; }

std::vector<Parameter<EnvironmentMap>> EnvironmentMap::shared_parameters() {
    using S = EnvironmentMap;
    return {
        parameter("kenv", &S::kenv, "Scales the reflection of `env_map`.").range(0),
        parameter(
            "env_map", &S::env_map,
            "`envname`: a map laid out as an environment light's, or the scene's own lights."),
        parameter("env_transform", &S::env_transform,
                  "`envspace`: turns the map, as for a shape. Default: the world's axes."),
    };
}

void EnvironmentMap::check(const Workshop& workshop) const {
    const bool has_strength = kenv.varies() || kenv.scalar_at({}) > 0;
    if (has_strength != env_map.has_value()) {
        workshop.warn(
            R"(it reflects nothing until it has both a "kenv" above 0 and an "env_map", such as "scene")");
    }
}

Rgb EnvironmentMap::reflection(const Globals& at, const Surroundings& scene) const {
    if (!env_map) {
        return {};
    }
    const Vec3d mirrored = to_double(reflect(at.to_viewer, at.forward()));
    const Vec3 direction = to_float(normalize(env_transform.from_world.vector(mirrored)));
    const Rgb radiance = env_map->image ? interpolate(*env_map->image, LatLong{}.place(direction),
                                                      Edge::repeat, Edge::clamp)
                                        : scene.lights_towards(direction);
    return max(radiance, 0) * kenv.scalar_at(at.site);
}

}  // namespace pellucid
