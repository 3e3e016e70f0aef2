#include "tests/integrators/models.h"

#include <fmt/core.h>

#include <numbers>

namespace pellucid::testing {

Mesh globe(double radius, std::uint32_t rings, std::uint32_t segments) {
    Mesh mesh;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        const double polar = std::numbers::pi * ring / rings;
        const double sine = ring == rings ? 0 : std::sin(polar);
        for (std::uint32_t segment = 0; segment <= segments; ++segment) {
            const double azimuth = 2 * std::numbers::pi * (segment % segments) / segments;
            const Vec3d normal{sine * std::cos(azimuth), sine * std::sin(azimuth), std::cos(polar)};
            mesh.positions.push_back(normal * radius);
            mesh.normals.push_back(to_float(normal));
            mesh.uvs.push_back({static_cast<float>(segment) / static_cast<float>(segments),
                                1 - static_cast<float>(ring) / static_cast<float>(rings)});
        }
    }
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            const std::uint32_t upper = ring * (segments + 1) + segment;
            const std::uint32_t lower = upper + segments + 1;
            if (ring > 0) {
                mesh.triangles.push_back({upper, lower + 1, upper + 1});
            }
            if (ring + 1 < rings) {
                mesh.triangles.push_back({upper, lower, lower + 1});
            }
        }
    }
    mesh.normal_triangles = mesh.uv_triangles = mesh.triangles;
    return mesh;
}

Mesh boxes(const std::vector<BoundsD>& parts) {
    Mesh mesh;
    for (const auto& [low, high] : parts) {
        Mesh part;
        for (const double z : {low.z, high.z}) {
            part.positions.insert(
                part.positions.end(),
                {{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}});
        }
        part.triangles = {{0, 2, 1}, {0, 3, 2}, {0, 1, 5}, {0, 5, 4}, {1, 2, 6}, {1, 6, 5},
                          {2, 3, 7}, {2, 7, 6}, {3, 0, 4}, {3, 4, 7}, {4, 5, 6}, {4, 6, 7}};
        append(mesh, part, {});
    }
    return mesh;
}

void append(Mesh& mesh, const Mesh& part, Vec3d offset) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec3d position : part.positions) {
        mesh.positions.push_back(position + offset);
    }
    for (const auto& [a, b, c] : part.triangles) {
        mesh.triangles.push_back({first + a, first + b, first + c});
    }
    mesh.normals.clear();
    mesh.uvs.clear();
}

std::string mesh_shape(const ScratchFolder& folder, const Mesh& mesh, std::string_view more) {
    std::string text;
    for (const auto& [x, y, z] : mesh.positions) {
        text += fmt::format("v {} {} {}\n", x, y, z);
    }
    for (const auto& [u, v] : mesh.uvs) {
        text += fmt::format("vt {} {}\n", u, v);
    }
    for (const auto& [x, y, z] : mesh.normals) {
        text += fmt::format("vn {} {} {}\n", x, y, z);
    }
    // Normals and UVs, where there are any, go by the positions' indices.
    const auto corner = [&](std::uint32_t index) {
        std::string position = std::to_string(index + 1);
        if (!mesh.normals.empty()) {
            return fmt::format("{0}/{1}/{0}", position, mesh.uvs.empty() ? "" : position);
        }
        return mesh.uvs.empty() ? position : fmt::format("{0}/{0}", position);
    };
    for (const auto& [a, b, c] : mesh.triangles) {
        text += fmt::format("f {} {} {}\n", corner(a), corner(b), corner(c));
    }
    const std::string name = fmt::format("{:x}.obj", std::hash<std::string>{}(text));
    return fmt::format(R"({{"type": "mesh", "file": "{}", "material": "subject", {}}})",
                       folder.write(name, text).string(), more);
}

}  // namespace pellucid::testing
