#include "scenes/stage.h"

#include <fmt/core.h>

#include "core/geometry/repair.h"
#include "materials/subsurface.h"
#include "scenes/relief.h"
#include "scenes/triangle_budget.h"

namespace pellucid {
namespace {

constexpr double largest_scene = 1e9;  // mm
/// Mean free paths across a body. Beyond this, a flight is lost in the rounding of a float.
constexpr float most_optical_width = 4e6F;
/// Collisions in the mean walk. Beyond this, single walks take minutes.
constexpr float most_collisions = 1e5F;

/// Displacement, and a model that only stands in for a medium, like faces that are turned outward,
/// but can do without.
Repairs orient_if_closed(Mesh& mesh) {
    try {
        Mesh body = mesh;
        const Repairs repairs = close_body(body);
        if (repairs.capped_holes == 0 && repairs.stray_faces == 0) {
            mesh = std::move(body);
            return repairs;
        }
    } catch (const InputError&) {  // It is only a sheet.
    }
    return {};
}

void check_density(const Node& node, const Shape& shape, const Layers& layers) {
    const float width = max_component(shape.bounds().size());
    const float chord = 4 * shape.volume() / shape.area();  // The mean length of a lossless walk.
    for (const auto& [medium, bottom] : layers) {
        const float optical_width = max_channel(medium.sigma_s) * width;
        const Rgb until_absorbed =
            6 * sqrt(ratio_or_zero(medium.sigma_s,
                                   max(medium.sigma_a, 1e-30F) * (Rgb{1.0F} - medium.g)));
        const float collisions =
            max_channel(per_channel([](float a, float b) { return std::min(a, b); },
                                    medium.sigma_s * std::min(chord, 4 * bottom), until_absorbed));
        if (optical_width > most_optical_width || collisions > most_collisions) {
            node.fail(fmt::format(
                "the body is {:.3g} mean free paths across, and a walk in it takes about {:.3g} "
                "collisions; the limits are {:g} and {:g}. Check \"units\" and any texture of the "
                "radius, or use a diffusion "
                "model",
                optical_width, collisions, most_optical_width, most_collisions));
        }
    }
}

void check_width(const Node& node, double mm) {
    if (!(mm < largest_scene)) {
        node.fail(R"(this makes the scene over 1,000 km wide; check "units" and "transform")");
    }
}

}  // namespace

double mm_per_unit(const Node& scene) {
    const std::array<std::string, 3> names{"mm", "cm", "m"};
    return std::array{1, 10, 1000}[scene["units"].choice(names, "unit")];
}

bool needs_body(const Node& material) {
    // A layer on top of another material changes nothing.
    return material_catalog()
        .type_of(material.has("beneath") ? material["beneath"] : material)
        .needs_body;
}

StagedShapes stage_shapes(const Node& scene, const std::function<View(const Placement&)>& view_in) {
    StagedShapes staged;
    staged.placement.mm_per_unit = mm_per_unit(scene);
    const std::vector<Node> nodes = scene["shapes"].items();
    const auto recipes = read_shapes(scene);
    const auto material_on = [&](const Node& shape) {
        return scene["materials"][shape["material"].text()];
    };

    std::vector<ShapeDraft> drafts;
    TriangleBudget budget(nodes);
    BoundsD bounds;
    for (const Node& node : nodes) {
        drafts.push_back(recipes[drafts.size()](staged.placement.mm_per_unit));
        Mesh& mesh = drafts.back().mesh;
        budget.count(node, mesh.triangles.size());
        for (const Vec3d position : mesh.positions) {
            bounds.include(position);
        }
        check_width(node, length(bounds.size()) * staged.placement.mm_per_unit);
        const TypeInfo& type = material_catalog().type_of(material_on(node));
        Repairs repairs;
        if (needs_body(material_on(node))) {
            repairs = node.blaming([&] { return close_body(mesh); });
        } else if (is_subsurface(type) || type.displacement != nullptr ||
                   node.has("displacement")) {
            repairs = orient_if_closed(mesh);
        }
        if (const std::string done = describe(repairs); !done.empty()) {
            staged.notes.push_back(fmt::format("{}: repaired: {}", node.place(), done));
        }
    }

    // Floats are finest near zero, so that is put where the camera looks.
    const Vec3d look_at = Format<Vec3d>::read(scene["camera"]["look_at"], {});
    staged.placement.origin = bounds.empty() ? look_at : bounds.nearest(look_at);
    const View view = view_in(staged.placement);
    std::vector<Relief> reliefs;
    reliefs.reserve(nodes.size());
    for (const Node& node : nodes) {
        reliefs.emplace_back(std::move(drafts[reliefs.size()]), node, material_on(node), view,
                             staged.placement);
    }
    std::vector<Shape> shapes;
    for (const Node& node : nodes) {
        Shape& shape = shapes.emplace_back(std::move(reliefs[shapes.size()]).build());
        check_width(node, length(shape.bounds().size()));
        shape.material = material_index(scene, node["material"]);
        shape.is_body = needs_body(material_on(node));
    }
    staged.stage = std::make_shared<Stage>(std::move(shapes));
    return staged;
}

void check_fit(const Node& scene, const World& world, std::uint32_t material, const Node& source) {
    constexpr int density_checks = 4096;  // Points of the surface, where the medium varies.
    const bool is_textured = has_texture(source);
    const std::vector<Node> nodes = scene["shapes"].items();
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        const Shape& shape = world.geometry().shape(index);
        if (shape.material != material) {
            continue;
        }
        if (!shape.has_uvs() && has_uv_texture(source)) {
            nodes[index].fail(
                "the mesh has no UVs, but its material has a texture in UV; export it with UVs, "
                R"(or give the texture "space": "object")");
        }
        if (!shape.has_uvs() && source.has("normal_map")) {
            nodes[index].fail(R"(the mesh has no UVs, which a "normal_map" needs; use a "bump")");
        }
        const Volume* volume = world.materials[material].volume();
        Random random;
        for (int i = 0; volume != nullptr && i < (is_textured ? density_checks : 1); ++i) {
            const Vec2 u = random.uniform2();
            const Hit hit{0,
                          index,
                          static_cast<std::uint32_t>(random.bits() % shape.triangles().size()),
                          {u.x * (1 - u.y), u.x * u.y}};
            check_density(nodes[index], shape, volume->filling->at(shape.surface(hit).site));
        }
    }
}

}  // namespace pellucid
