#pragma once

#include <vector>

#include "core/geometry/edges.h"
#include "core/geometry/mesh.h"

namespace pellucid {

/// A connected surface, which may have holes and may touch others.
struct Part {
    std::vector<std::uint32_t> faces;
    std::vector<HalfEdge> rim;  // Those that no other face of the part runs back along.
    bool two_sided = true;      // A Möbius strip is not, and no winding of it is consistent.
};

struct Partition {
    std::vector<Part> parts;
    /// For each triangle, whether to reverse it to agree with the greater area of its part.
    std::vector<bool> reversed;
};

/// Splits a welded mesh into parts. Bodies that touch along edges or faces come out separately.
Partition find_parts(const Mesh& mesh, const Edges& edges);

}  // namespace pellucid
