#include "scenes/version.h"

#include <fmt/core.h>

#include "core/parameters/format.h"

namespace pellucid {

void require_known_version(const Node& scene) {
    if (!scene.has("version")) {
        return;
    }
    if (const int version = Format<int>::read(scene["version"], {.low = 1});
        version > scene_version) {
        scene["version"].fail(
            fmt::format("this is version {} of the scene format, and this pellucid reads up to "
                        "version {}; use a newer pellucid",
                        version, scene_version));
    }
}

}  // namespace pellucid
