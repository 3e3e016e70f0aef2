#include "scenes/relief.h"

#include <fmt/core.h>

#include "core/geometry/displace.h"
#include "core/geometry/mesh_normals.h"
#include "core/geometry/repair.h"
#include "materials/material.h"

namespace pellucid {
namespace {

/// In mm, for edges of so many pixels. Out of view they grow with the distance from its border,
/// since only shadows and reflections can show them.
double edge_in_view(const View& view, double pixels, Vec3 point) {
    constexpr float growth_out_of_view = 0.03F;
    constexpr double steepest = 0.5;  // Dicing needs a length that changes slowly.
    const Camera& camera = view.camera;
    const Vec3 offset = point - camera.position;
    const float aspect = static_cast<float>(view.width) / static_cast<float>(view.height);
    const auto beyond = [&](Vec3 axis, float half) {
        const float across = std::abs(dot(offset, axis));
        return camera.is_orthographic
                   ? across - half
                   : (across - half * dot(offset, camera.forward)) / std::sqrt(1 + square(half));
    };
    const float outside = std::max({beyond(camera.up, camera.half_height),
                                    beyond(camera.right, camera.half_height * aspect), 0.0F});
    const double size = pixels * 2 * camera.half_height / view.height;
    const float distance = std::max(length(offset), camera.focus_distance / 100);
    return (camera.is_orthographic ? size : std::min(size, steepest) * distance) +
           growth_out_of_view * outside;
}

std::optional<Node> displacement_of(const Node& material) {
    const TypeInfo& type = material_catalog().type_of(material);
    const std::string json = type.displacement != nullptr ? type.displacement(material) : "";
    if (json.empty()) {
        return std::nullopt;
    }
    const Node copy = material.clone();
    copy.set("/displacement", json);
    return copy["displacement"];
}

/// The numbers of two significant digits, in rising order: 0 is 1.0, 1 is 1.1, and 90 is 10.
double two_digits(int rank) {
    const int decade = static_cast<int>(std::floor(rank / 90.0));
    return (10 + rank - 90 * decade) * std::pow(10.0, decade - 1);
}

}  // namespace

Relief::Relief(ShapeDraft draft, const Node& node, const Node& material, const View& view,
               const Placement& placement)
    : draft_(std::move(draft)),
      node_(node.has("displacement") ? node["displacement"] : node),
      view_(view),
      placement_(placement) {
    if (draft_.displacement) {
        displacements_.push_back(*draft_.displacement);
    }
    bool needs_uvs = draft_.displacement && has_uv_texture(node_);
    if (const std::optional<Node> brought = displacement_of(material)) {
        displacements_.push_back(read_object<Displacement>(*brought));
        needs_uvs = needs_uvs || has_uv_texture(*brought);
    }
    if (displacements_.empty()) {
        return;
    }
    if (!displacements_.back().hump) {
        node_.fail(R"("hump" is missing; give the texture to displace by)");
    }
    if (settings().edge && settings().edge_pixels) {
        node_.fail(R"(give either "edge" or "edge_pixels")");
    }
    if (needs_uvs && draft_.mesh.uv_triangles.empty()) {
        node_.fail(
            "the mesh has no UVs, but it is displaced by a texture in UV; export it with UVs, "
            R"(or give the texture "space": "object")");
    }
    if (is_diced()) {
        weld_surface(draft_.mesh);
        check_budget();
    }
}

bool Relief::is_diced() const {
    return !displacements_.empty() && settings().method != Displacement::Method::bump;
}

double Relief::asked_size() const {
    return settings().edge.value_or(
        settings().edge_pixels.value_or(Displacement::usual_edge_pixels));
}

EdgeLength Relief::edge_length(double size) const {
    if (settings().edge) {
        return [units = size / placement_.mm_per_unit](Vec3d /*point*/) { return units; };
    }
    return [this, size](Vec3d point) {
        return edge_in_view(view_, size, placement_.point(point)) / placement_.mm_per_unit;
    };
}

void Relief::check_budget() const {
    const std::size_t budget = settings().max_triangles;
    const auto fits = [&](double size) {
        return count_diced(draft_.mesh, edge_length(size), budget) <= budget;
    };
    if (fits(asked_size())) {
        return;
    }
    // A count that fails costs as much as the budget, so the search comes from the coarse end.
    constexpr int ranks_a_step = 45;
    int enough = 9 * 90;
    if (!fits(two_digits(enough))) {
        node_.fail(fmt::format(
            R"(even undiced it is over the budget of {} triangles; raise "max_triangles", or use "method": "bump")",
            budget));
    }
    while (two_digits(enough - ranks_a_step) > asked_size() &&
           fits(two_digits(enough - ranks_a_step))) {
        enough -= ranks_a_step;
    }
    for (int too_fine = enough - ranks_a_step; enough - too_fine > 1;) {
        const int middle = (enough + too_fine) / 2;
        (two_digits(middle) > asked_size() && fits(two_digits(middle)) ? enough : too_fine) =
            middle;
    }
    node_.fail(fmt::format(
        R"(edges of {:g} {} make more than the budget of {} triangles; "{}": {:g} would fit, or raise "max_triangles")",
        asked_size(), settings().edge ? "mm" : "pixels", budget,
        settings().edge ? "edge" : "edge_pixels", two_digits(enough)));
}

Shape Relief::build() && {
    Host host{draft_.transform};
    std::vector<Vec3> undisplaced = displacements_.empty() ? std::vector<Vec3>{} : apply(host);
    Shape shape(std::move(draft_.mesh), placement_, std::move(host), std::move(undisplaced));
    shape.priority = draft_.priority;
    return shape;
}

std::vector<Vec3> Relief::apply(Host& host) {
    Mesh& mesh = draft_.mesh;
    for (const Displacement& displacement : displacements_) {
        host.messages.insert(displacement.publish.begin(), displacement.publish.end());
        if (displacement.hump) {
            host.messages.emplace("hump", *displacement.hump);
        }
    }
    const Texture height = total_height(displacements_);
    std::vector<Vec3> undisplaced;
    if (is_diced()) {
        const Transform to_object = host.to_world.inverse();
        for (const Vec3d position : mesh.positions) {
            host.bounds.include(to_object.point(position));
        }
        undisplaced =
            node_.blaming([&] { return displace(mesh, height, host, edge_length(asked_size())); });
    }
    if (settings().method != Displacement::Method::geometry) {
        host.bump = height;
    } else {
        mesh.normals = {};
        mesh.normal_triangles = {};
        if (!draft_.is_faceted) {
            compute_smooth_normals(mesh);
        }
    }
    return undisplaced;
}

}  // namespace pellucid
