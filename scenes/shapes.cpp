#include "scenes/shapes.h"

#include <fmt/core.h>

#include "core/geometry/lathe.h"
#include "core/geometry/mesh_normals.h"
#include "core/geometry/primitives.h"
#include "core/geometry/subdivision.h"
#include "core/geometry/test_piece.h"
#include "core/geometry/transform.h"
#include "core/io/gltf/polygons.h"
#include "core/io/mesh_file.h"
#include "core/parameters/spelling.h"

namespace pellucid {

/// (radius, y, 0) for each point.
struct LatheProfile {
    std::vector<Vec3d> points;
};

template <>
struct Format<LatheProfile> {
    static constexpr std::string_view form = "list of [radius, y]";
    static LatheProfile read(const Node& node, const Range& /*range*/) {
        LatheProfile profile;
        for (const Node& point : node.items()) {
            if (!point.is_list() || point.items().size() != 2) {
                point.fail_expecting("a point as [radius, y]");
            }
            profile.points.push_back({Format<double>::read(point.items()[0], {.low = 0}),
                                      Format<double>::read(point.items()[1], {}), 0});
        }
        return profile;
    }
    static std::string show(const LatheProfile& /*value*/) { return ""; }
};

namespace {

struct AnyShape {
    enum class Shading { flat, smooth, as_made };
    std::string material;
    Transform transform;
    Shading shading = Shading::as_made;
    int priority = 0;
    std::optional<std::string> name;
    Subdivision subdivision = Subdivision::none;
    std::optional<int> levels;
    std::optional<Displacement> displacement;

    static std::vector<Parameter<AnyShape>> shared_parameters() {
        using S = AnyShape;
        return {
            parameter("material", &S::material, "The name of one of the scene's materials.")
                .required(),
            parameter("transform", &S::transform,
                      "Scales, rotations and translations, applied in order."),
            choice("shading", &S::shading, {"flat", "smooth"},
                   "Default: smooth if the mesh has normals."),
            parameter("priority", &S::priority,
                      "Where bodies overlap, the highest fills the space."),
            parameter("name", &S::name, "What a candidate knows it by."),
            choice("subdivision", &S::subdivision, {"none", "catmull_clark", "loop"},
                   "Takes the faces as the control mesh of a smooth surface."),
            parameter("levels", &S::levels,
                      "Of subdivision. Default: up to 6, while that makes under 400,000 triangles.")
                .range(1, 12),
            parameter("displacement", &S::displacement, "Moves the surface by a texture."),
        };
    }

    [[nodiscard]] ShapeDraft place(const Node& node, PolygonMesh polygons) const {
        return finish(node, subdivision == Subdivision::none
                                ? triangulate(std::move(polygons))
                                : node.blaming([&] {
                                      return subdivide(std::move(polygons), subdivision, levels);
                                  }));
    }

    [[nodiscard]] ShapeDraft place(const Node& node, Mesh mesh) const {
        return subdivision == Subdivision::none
                   ? finish(node, std::move(mesh))
                   : place(node, polygons_of(mesh, subdivision == Subdivision::catmull_clark));
    }

    [[nodiscard]] ShapeDraft finish(const Node& node, Mesh mesh) const {
        if (levels && subdivision == Subdivision::none) {
            node["levels"].fail(R"(this has no effect without a "subdivision"; add one)");
        }
        transform.apply(mesh);
        if (shading == Shading::flat) {
            mesh.normals.clear();
            mesh.normal_triangles.clear();
        } else if (shading == Shading::smooth && mesh.normal_triangles.empty()) {
            compute_smooth_normals(mesh);
        }
        return {std::move(mesh), priority, transform, displacement, shading == Shading::flat};
    }
};

/// Which of a glTF's names a key gives, if it is there.
std::optional<int> index_named(const Node& shape, const char* key,
                               const std::vector<std::string>& names) {
    if (!shape.has(key)) {
        return std::nullopt;
    }
    const std::string name = shape[key].text();
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        shape[key].fail(
            fmt::format("the file has no {}; {}", in_quotes(name), suggest(name, names)));
    }
    return found - names.begin();
}

struct MeshShape : AnyShape {
    std::filesystem::path file;
    std::optional<std::string> gltf_node;
    std::optional<std::string> gltf_material;

    static Description<MeshShape> describe() {
        using S = MeshShape;
        return {.name = "mesh",
                .summary = "Polygons from a file, in scene units.",
                .parameters = {
                    parameter("file", &S::file, "An OBJ, PLY, STL, glTF or GLB file.").required(),
                    parameter("gltf_node", &S::gltf_node,
                              "Takes only the node of this name, and those below it."),
                    parameter("gltf_material", &S::gltf_material,
                              "Takes only what wears the file's material of this name."),
                }};
    }
    [[nodiscard]] ShapeDraft build(const Node& node, double /*mm_per_unit*/) const {
        if (!is_gltf(file)) {
            if (gltf_node || gltf_material) {
                node.fail(R"("gltf_node" and "gltf_material" are for a glTF file; remove them)");
            }
            return place(node, node["file"].blaming([&] { return read_polygons(file); }));
        }
        const std::shared_ptr<const GltfFile> gltf = open_gltf(node["file"]);
        std::vector<std::string> nodes;
        std::ranges::transform(gltf->nodes, std::back_inserter(nodes), &GltfNode::name);
        const GltfPart part{index_named(node, "gltf_node", nodes),
                            index_named(node, "gltf_material", gltf->material_names)};
        return place(node, node.blaming([&] { return gltf_polygons(*gltf, part); }));
    }
};

struct Sphere : AnyShape {
    double radius = 1;

    static Description<Sphere> describe() {
        return {
            .name = "sphere",
            .summary = "A finely divided ball with its poles on Y.",
            .parameters = {parameter("radius", &Sphere::radius, "From its centre.").positive()}};
    }
    [[nodiscard]] ShapeDraft build(const Node& node, double /*mm_per_unit*/) const {
        return place(node, make_sphere(radius));
    }
};

struct BoxShape : AnyShape {
    Vec3d size{1, 1, 1};

    static Description<BoxShape> describe() {
        return {.name = "box",
                .summary = "A box along the axes.",
                .parameters = {parameter("size", &BoxShape::size, "Its full edges.").positive()}};
    }
    [[nodiscard]] ShapeDraft build(const Node& node, double /*mm_per_unit*/) const {
        return place(node, make_box(size));
    }
};

struct Rectangle : AnyShape {
    Vec2 size{1, 1};

    static Description<Rectangle> describe() {
        return {
            .name = "rectangle",
            .summary = "A sheet in the XY plane that faces +Z.",
            .parameters = {parameter("size", &Rectangle::size, "Width and height.").positive()}};
    }
    [[nodiscard]] ShapeDraft build(const Node& node, double /*mm_per_unit*/) const {
        return place(node, make_rectangle(size.x, size.y));
    }
};

struct Lathe : AnyShape {
    LatheProfile profile;
    bool smooth = false;
    int segments = 128;

    static Description<Lathe> describe() {
        return {
            .name = "lathe",
            .summary =
                "A profile revolved about Y. It is closed if both ends are on the axis, or are the "
                "same point.",
            .parameters = {
                parameter("profile", &Lathe::profile, "Its points, in either order.").required(),
                parameter("smooth", &Lathe::smooth,
                          "Draws a curve through them. A point given twice stays a corner."),
                parameter("segments", &Lathe::segments, "Facets around the axis.").range(3, 4096),
            }};
    }
    [[nodiscard]] ShapeDraft build(const Node& node, double /*mm_per_unit*/) const {
        return place(node, node["profile"].blaming(
                               [&] { return make_lathe(profile.points, smooth, segments); }));
    }
};

struct TestPiece : AnyShape {
    static Description<TestPiece> describe() {
        return {.name = "test_piece",
                .summary =
                    "A carved goldfish, 63 mm long in any units, with a thick body, fins that "
                    "thin to 0.5 mm, bumps and a crease. It faces +X, and its base is 24.4 mm "
                    "below its centre."};
    }
    [[nodiscard]] ShapeDraft build(const Node& node, double mm_per_unit) const {
        Mesh mesh = make_test_piece();
        for (Vec3d& position : mesh.positions) {
            position = position / mm_per_unit;
        }
        return place(node, std::move(mesh));
    }
};

}  // namespace

const Catalog<ShapeDraft, double>& shape_catalog() {
    static const auto types = Catalog<ShapeDraft, double>("shape type")
                                  .add<MeshShape>()
                                  .add<Sphere>()
                                  .add<BoxShape>()
                                  .add<Rectangle>()
                                  .add<Lathe>()
                                  .add<TestPiece>();
    return types;
}

std::vector<Catalog<ShapeDraft, double>::Recipe> read_shapes(const Node& scene) {
    std::vector<Catalog<ShapeDraft, double>::Recipe> recipes;
    std::vector<std::string> names;
    for (const Node& node : scene["shapes"].items()) {
        recipes.push_back(shape_catalog().read(node));
        material_index(scene, node["material"]);
        if (node.has("name")) {
            if (std::ranges::find(names, node["name"].text()) != names.end()) {
                node["name"].fail("an earlier shape has this name; give each its own");
            }
            names.push_back(node["name"].text());
        }
    }
    return recipes;
}

std::uint32_t material_index(const Node& scene, const Node& name) {
    const std::vector<std::string> names = scene["materials"].keys();
    const auto found = std::ranges::find(names, name.text());
    if (found == names.end()) {
        name.fail(
            fmt::format("there is no material {}; {}", name.dump(), suggest(name.text(), names)));
    }
    return found - names.begin();
}

}  // namespace pellucid
