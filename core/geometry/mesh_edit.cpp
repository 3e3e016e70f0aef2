#include "core/geometry/mesh_edit.h"

#include <utility>

#include "core/geometry/mesh_facts.h"

namespace pellucid {
namespace {

constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

/// The lists that hold either one entry per triangle or none.
std::array<std::vector<Triangle>*, 3> index_lists(Mesh& mesh) {
    return {&mesh.triangles, &mesh.normal_triangles, &mesh.uv_triangles};
}

/// The index of `normal`, which is appended unless `known` already says where it is.
std::uint32_t add_normal_once(Mesh& mesh, Vec3 normal, std::uint32_t& known) {
    if (known == no_index) {
        known = mesh.normals.size();
        mesh.normals.push_back(normal);
    }
    return known;
}

}  // namespace

void renumber(std::vector<Triangle>& triangles, const std::vector<std::uint32_t>& new_index) {
    for (Triangle& triangle : triangles) {
        triangle = {new_index[triangle[0]], new_index[triangle[1]], new_index[triangle[2]]};
    }
}

void flip_triangle(Mesh& mesh, std::size_t face) {
    for (std::vector<Triangle>* list : index_lists(mesh)) {
        if (!list->empty()) {
            std::swap((*list)[face][1], (*list)[face][2]);
        }
    }
}

std::size_t remove_triangles(Mesh& mesh, const std::vector<bool>& unwanted) {
    mesh.cap_count -= std::count(unwanted.end() - mesh.cap_count, unwanted.end(), true);
    for (std::vector<Triangle>* list : index_lists(mesh)) {
        std::size_t kept = 0;
        for (std::size_t face = 0; face < list->size(); ++face) {
            if (!unwanted[face]) {
                (*list)[kept++] = (*list)[face];
            }
        }
        list->resize(kept);
    }
    return unwanted.size() - mesh.triangles.size();
}

void append_caps(Mesh& mesh, const std::vector<Triangle>& caps) {
    if (caps.empty()) {
        return;
    }
    mesh.triangles.insert(mesh.triangles.end(), caps.begin(), caps.end());
    mesh.cap_count += caps.size();
    if (!mesh.normal_triangles.empty()) {
        const std::uint32_t flat = mesh.normals.size();
        mesh.normals.emplace_back();
        mesh.normal_triangles.resize(mesh.triangles.size(), {flat, flat, flat});
    }
    if (!mesh.uv_triangles.empty()) {
        mesh.uv_triangles.resize(mesh.triangles.size(), {0, 0, 0});
    }
}

void remove_unused_positions(Mesh& mesh) {
    std::vector<std::uint32_t> new_index(mesh.positions.size(), no_index);
    for (const auto& [a, b, c] : mesh.triangles) {
        new_index[a] = new_index[b] = new_index[c] = 0;
    }
    std::uint32_t kept = 0;
    for (std::size_t vertex = 0; vertex < new_index.size(); ++vertex) {
        if (new_index[vertex] != no_index) {
            mesh.positions[kept] = mesh.positions[vertex];
            new_index[vertex] = kept++;
        }
    }
    mesh.positions.resize(kept);
    renumber(mesh.triangles, new_index);
}

void turn_normals_outward(Mesh& mesh) {
    // Other faces may rightly share a normal, so it is replaced by a copy and never changed.
    std::vector<std::uint32_t> negated(mesh.normals.size(), no_index);
    std::uint32_t flat = no_index;
    for (std::size_t face = 0; face < mesh.normal_triangles.size(); ++face) {
        const Vec3d outward = area_vector(mesh.positions, mesh.triangles[face]);
        const auto facing = [&](std::uint32_t normal) {
            return dot(to_double(mesh.normals[normal]), outward);
        };
        Triangle& normals = mesh.normal_triangles[face];
        const bool reversed = facing(normals[0]) + facing(normals[1]) + facing(normals[2]) < 0;
        for (std::uint32_t& normal : normals) {
            if (reversed) {
                normal = add_normal_once(mesh, -mesh.normals[normal], negated[normal]);
            }
            if (facing(normal) < 0) {
                normal = add_normal_once(mesh, {}, flat);
            }
        }
    }
}

}  // namespace pellucid
