#include "tools/truth.h"

#include <fmt/core.h>

#include "core/parameters/spelling.h"
#include "scenes/comparison.h"
#include "tools/candidates.h"
#include "tools/scored_pixels.h"

namespace pellucid {

std::string material_to_replace(const Node& source, const std::string& asked) {
    std::string name = asked.empty() ? declared_comparison(source).material : asked;
    if (name.empty()) {
        source.fail(R"(name the material to compare, by --material or in the scene's "compare")");
    }
    const Node materials = source["materials"];
    if (const auto names = materials.keys(); !materials.has(name)) {
        materials.fail(fmt::format("--material: there is no material {}; {}", in_quotes(name),
                                   suggest(name, names)));
    }
    return name;
}

Scene load_truth(const SceneRequest& request, const Node& source, const std::string& material,
                 const std::string& type, const Audience& audience) {
    if (!type.empty()) {
        const Node as_written = source["materials"][material].clone();
        static_cast<void>(
            material_catalog().read(as_written.clone()));  // Its faults are still faults.
        source["materials"][material].set("", retyped(as_written, type, "--reference"));
    }
    return request.load(source, audience);
}

std::vector<std::string> scored_materials(const Scene& truth, const std::string& material) {
    const DeclaredComparison declared = declared_comparison(truth.source);
    std::vector<std::string> materials{material};
    if (material == declared.material) {
        std::ranges::copy(declared.over, std::back_inserter(materials));
    }
    return materials;
}

Region scored_pixels(const Scene& truth, const std::string& material) {
    Region region = pixels_filled(truth, scored_materials(truth, material));
    if (region.empty()) {
        truth.source["materials"][material].fail(
            "it fills no pixel, so there is nothing to score; the camera must see a shape that "
            "wears it, directly or through clear glass");
    }
    return region;
}

}  // namespace pellucid
