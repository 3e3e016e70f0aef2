#include "core/geometry/primitives.h"

namespace pellucid {
namespace {

// Steps of 1.875 degrees leave the facets within 0.03% of the radius.
constexpr std::uint32_t quarter_turn = 48;
constexpr std::uint32_t sphere_rows = 2 * quarter_turn;
constexpr std::uint32_t sphere_columns = 4 * quarter_turn;

/// The sine of a number of steps. Folding them into the first quadrant makes it exactly symmetric,
/// and exactly 0 or 1 on the axes.
double sine(std::uint32_t steps) {
    const std::uint32_t in_half_turn = steps % (2 * quarter_turn);
    const std::uint32_t folded = std::min(in_half_turn, 2 * quarter_turn - in_half_turn);
    const double magnitude = std::sin(radians(90.0 * folded / quarter_turn));
    return steps % (4 * quarter_turn) <= 2 * quarter_turn ? magnitude : -magnitude;
}

double cosine(std::uint32_t steps) { return sine(steps + quarter_turn); }

bool is_pole(std::uint32_t row) { return row == 0 || row == sphere_rows; }

/// A crossing of the sphere's grid of latitudes and longitudes.
struct GridPoint {
    std::uint32_t row;
    std::uint32_t column;

    /// Positions wrap round at the seam, and each pole has only one.
    [[nodiscard]] std::uint32_t position() const {
        const std::uint32_t row_start = row == 0 ? 0 : 1 + (row - 1) * sphere_columns;
        return row_start + (is_pole(row) ? 0 : column % sphere_columns);
    }
    [[nodiscard]] std::uint32_t uv() const { return row * (sphere_columns + 1) + column; }
};

void add_sphere_vertices(Mesh& mesh, double radius) {
    for (std::uint32_t row = 0; row <= sphere_rows; ++row) {
        for (std::uint32_t column = 0; column < (is_pole(row) ? 1 : sphere_columns); ++column) {
            const Vec3d normal =
                -Vec3d{sine(row) * sine(column), cosine(row), sine(row) * cosine(column)};
            mesh.positions.push_back(normal * radius);
            mesh.normals.push_back(to_float(normal));
        }
        // At a pole, each triangle's tip takes the u of the middle of its base.
        const float shift = is_pole(row) ? 0.5F : 0.0F;
        for (std::uint32_t column = 0; column <= sphere_columns; ++column) {
            const float u = std::min((static_cast<float>(column) + shift) / sphere_columns, 1.0F);
            mesh.uvs.push_back({u, static_cast<float>(row) / sphere_rows});
        }
    }
}

/// Adds a face that shows all of UV space. Its corners run anticlockwise from the bottom left.
void add_quad(Mesh& mesh, std::array<std::uint32_t, 4> corners) {
    mesh.uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (const Triangle half : {Triangle{0, 1, 2}, Triangle{0, 2, 3}}) {
        mesh.triangles.push_back({corners[half[0]], corners[half[1]], corners[half[2]]});
        mesh.uv_triangles.push_back(half);
    }
}

}  // namespace

Mesh make_sphere(double radius) {
    Mesh mesh;
    add_sphere_vertices(mesh, radius);
    const auto add_triangle = [&](GridPoint a, GridPoint b, GridPoint c) {
        mesh.triangles.push_back({a.position(), b.position(), c.position()});
        mesh.uv_triangles.push_back({a.uv(), b.uv(), c.uv()});
    };
    for (std::uint32_t left = 0; left < sphere_columns; ++left) {
        const std::uint32_t right = left + 1;
        add_triangle({0, left}, {1, right}, {1, left});
        for (std::uint32_t row = 1; row + 1 < sphere_rows; ++row) {
            add_triangle({row, left}, {row, right}, {row + 1, right});
            add_triangle({row, left}, {row + 1, right}, {row + 1, left});
        }
        add_triangle({sphere_rows - 1, left}, {sphere_rows - 1, right}, {sphere_rows, left});
    }
    mesh.normal_triangles = mesh.triangles;
    return mesh;
}

Mesh make_box(Vec3d size) {
    const auto [x, y, z] = size / 2;
    Mesh mesh;
    mesh.positions = {{-x, -y, -z}, {x, -y, -z}, {-x, y, -z}, {x, y, -z},
                      {-x, -y, z},  {x, -y, z},  {-x, y, z},  {x, y, z}};
    add_quad(mesh, {5, 1, 3, 7});  // +X
    add_quad(mesh, {0, 4, 6, 2});  // -X
    add_quad(mesh, {6, 7, 3, 2});  // +Y
    add_quad(mesh, {0, 1, 5, 4});  // -Y
    add_quad(mesh, {4, 5, 7, 6});  // +Z
    add_quad(mesh, {1, 0, 2, 3});  // -Z
    return mesh;
}

Mesh make_rectangle(double width, double height) {
    const double x = width / 2;
    const double y = height / 2;
    Mesh mesh;
    mesh.positions = {{-x, -y, 0}, {x, -y, 0}, {x, y, 0}, {-x, y, 0}};
    add_quad(mesh, {0, 1, 2, 3});
    return mesh;
}

}  // namespace pellucid
