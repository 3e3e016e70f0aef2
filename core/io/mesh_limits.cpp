#include "core/io/mesh_limits.h"

#include <fmt/core.h>

#include <cmath>

#include "core/error.h"

namespace pellucid {

void require_few_triangles(std::size_t count) {
    if (count > most_mesh_triangles) {
        throw InputError(fmt::format(
            "it has at least {} triangles, and the limit is {}; decimate it, or export less of it",
            count, most_mesh_triangles));
    }
}

void refuse_faceless(bool has_points) {
    throw InputError(has_points
                         ? "there are no faces, only points; build a surface from the point cloud "
                           "first"
                         : "there are no faces; export the model as a polygon mesh");
}

std::string coordinate_fault(double number) {
    return fmt::format("the coordinate {} is {}; repair or delete that vertex", number,
                       std::isfinite(number) ? "beyond the limit of 1e15" : "not finite");
}

std::string corners_fault(std::size_t count) {
    return count < 3
               ? fmt::format(
                     "a face needs 3 corners and this has {}; if the file was cut "
                     "short, export it again",
                     count)
               : fmt::format("this face has {} corners, and the limit is {}; export triangles",
                             count, most_face_corners);
}

}  // namespace pellucid
