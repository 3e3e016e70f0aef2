#include "tests/support/meshes.h"

#include <utility>

namespace pellucid::testing {

bool is_watertight(const Mesh& mesh) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> forward;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> backward;
    for (const auto& [a, b, c] : mesh.triangles) {
        forward.insert(forward.end(), {{a, b}, {b, c}, {c, a}});
        backward.insert(backward.end(), {{b, a}, {c, b}, {a, c}});
    }
    std::ranges::sort(forward);
    std::ranges::sort(backward);
    return forward == backward;
}

}  // namespace pellucid::testing
