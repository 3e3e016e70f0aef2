#pragma once

#include <map>

#include "core/parameters/node.h"

namespace pellucid {

/// Counts a scene's triangles as its shapes are made. Every copy of a shape is counted with the
/// first, so a crowd that is too large is refused before it is built.
class TriangleBudget {
public:
    explicit TriangleBudget(const std::vector<Node>& shapes);

    /// Fails if the scene is now known to be over the limit.
    void count(const Node& shape, std::size_t triangles);

private:
    std::map<std::string, std::size_t> uncounted_copies_;
    std::size_t total_ = 0;
};

}  // namespace pellucid
