#pragma once

// What every mesh file is held to, whatever its format.

#include <cstddef>
#include <string>

namespace pellucid {

constexpr std::size_t most_mesh_triangles = 50'000'000;
/// Cutting up a concave face takes a time that grows with the square of its corners.
constexpr std::size_t most_face_corners = 50'000;

/// Throws InputError if a mesh with at least so many triangles is over the limit.
void require_few_triangles(std::size_t count);

/// Throws InputError, for a file that has no faces.
[[noreturn]] void refuse_faceless(bool has_points);

/// Whether a position or a UV may hold this number: it must be safe to square as a float.
constexpr bool is_coordinate(double number) { return number >= -1e15 && number <= 1e15; }

// The causes of a refusal, for a reader to put a place to.
std::string coordinate_fault(double number);
std::string corners_fault(std::size_t count);

}  // namespace pellucid
