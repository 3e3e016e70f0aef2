#include "scenes/triangle_budget.h"

#include <fmt/core.h>

#include <utility>

namespace pellucid {
namespace {

constexpr std::size_t most_triangles = 200'000'000;

/// The same for shapes that are copies of each other.
std::string form_of(const Node& shape) {
    std::string form;
    for (const std::string& key : shape.keys()) {
        if (key != "transform" && key != "material" && key != "name" && key != "priority") {
            form += key + shape[key].dump();
        }
    }
    return form;
}

}  // namespace

TriangleBudget::TriangleBudget(const std::vector<Node>& shapes) {
    for (const Node& shape : shapes) {
        ++uncounted_copies_[form_of(shape)];
    }
}

void TriangleBudget::count(const Node& shape, std::size_t triangles) {
    total_ += triangles * std::exchange(uncounted_copies_[form_of(shape)], 0);
    if (total_ > most_triangles) {
        shape.fail(
            fmt::format("with this shape and its copies the scene has {} triangles, and the limit "
                        "is {}; use fewer or coarser shapes",
                        total_, most_triangles));
    }
}

}  // namespace pellucid
