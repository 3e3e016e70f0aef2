#include "scenes/scale.h"

#include <fmt/core.h>

#include "core/textures/survey.h"
#include "materials/retype.h"
#include "materials/subsurface.h"

namespace pellucid {
namespace {

// What people render is from a pea to a statue in size, and a wrong unit puts it 1,000 times off.
// A speck of a dense medium is plausible, though, and so is a lake of a thin one.
constexpr float smallest_usual = 1.9F;  // mm
constexpr float largest_usual = 1e4F;
constexpr float fewest_free_paths = 10;
constexpr float most_free_paths = 5e3F;

bool scatters_in_a_medium(const Node& material) {
    const std::string& type = material_catalog().type_of(material).name;
    return type == "skin" || (material.has("medium") && type != "lambert");
}

/// The reduced scattering of the deepest layer, in 1/mm.
float density_of(const Node& material, Survey survey) {
    const Node walk = as_model(material, "random_walk");
    const Layers layers = read_object<SharedKeys>(walk, true).filling(walk)->typical(survey);
    return max_channel(layers[layers.size() - 1].medium.reduced_sigma_s());
}

/// `width` is in mm.
std::string likely_fix(float width, double mm_per_unit) {
    const bool is_small = width < smallest_usual;
    const double likely = is_small ? 1000 : 1;
    if (likely == mm_per_unit) {
        return fmt::format(
            R"(if they were modelled in {}, give them a "transform" with a "scale" of {})",
            is_small ? "larger units" : "smaller units", is_small ? 1000 : 0.001);
    }
    return fmt::format(R"(if the scene is in {}, set "units": "{}", which makes them {:.4g} mm)",
                       is_small ? "metres" : "millimetres", is_small ? "m" : "mm",
                       width * likely / mm_per_unit);
}

}  // namespace

std::vector<std::string> doubts_about_scale(const Scene& scene) {
    const std::vector<std::string> names = scene.source["materials"].keys();
    const auto& shapes = scene.world.geometry().shapes();
    std::vector<Bounds> extents(names.size());
    for (const Shape& shape : shapes) {
        extents[shape.material].include(shape.bounds().low);
        extents[shape.material].include(shape.bounds().high);
    }

    std::vector<std::string> doubts;
    for (std::uint32_t index = 0; index < names.size(); ++index) {
        const Node material = scene.source["materials"][names[index]];
        const float width = max_component(extents[index].size());
        const bool is_small = width > 0 && width < smallest_usual;
        if (!(is_small || width >= largest_usual) || !scatters_in_a_medium(material)) {
            continue;
        }
        const float free_paths = width * density_of(material, survey_of(shapes, index));
        if (is_small ? free_paths > 0 && free_paths < fewest_free_paths
                     : free_paths > most_free_paths) {
            doubts.push_back(fmt::format(
                "{}: the scale looks wrong: its shapes are {:.3g} {} across, or {:.2g} free paths, "
                "so they will look {}; {}",
                material.place(), is_small ? width : width / 1000, is_small ? "mm" : "m",
                free_paths, is_small ? "nearly clear" : "opaque",
                likely_fix(width, scene.mm_per_unit)));
        }
    }
    return doubts;
}

}  // namespace pellucid
