#include "scenes/scene.h"

#include <fmt/core.h>

#include "core/parameters/keyframes.h"
#include "core/textures/survey.h"
#include "integrators/beam.h"
#include "scenes/comparison.h"
#include "scenes/gltf/import.h"
#include "scenes/scale.h"
#include "scenes/settings.h"
#include "scenes/shapes.h"
#include "scenes/stage.h"
#include "scenes/version.h"

namespace pellucid {

/// Remembers the profiles that have been measured, since a comparison asks for one many times.
class Measurements {
public:
    Profile profile(const Layers& layers, const Boundary& boundary) {
        for (const Entry& entry : entries_) {
            if (entry.layers == layers && entry.boundary == boundary) {
                return entry.profile;
            }
        }
        entries_.push_back({layers, boundary, measure_half_space(layers, boundary)});
        return entries_.back().profile;
    }

private:
    struct Entry {
        Layers layers;
        Boundary boundary;
        Profile profile;
    };
    std::vector<Entry> entries_;
};

namespace {

/// Cauchy's 4V/S, for a shape that nearly closes. A sheet stands for the face of a thick body, so
/// its width serves.
float mean_chord_of(const Shape& shape) {
    Vec3d twice_opening;  // The faces' vector areas cancel, but for what is missing.
    for (std::uint32_t triangle = 0; triangle < shape.triangles().size(); ++triangle) {
        const Corners p = shape.corners(triangle);
        twice_opening = twice_opening + cross(to_double(p[1] - p[0]), to_double(p[2] - p[0]));
    }
    const bool is_sheet = length(twice_opening) / 2 > shape.area() / 3 || shape.volume() == 0;
    return is_sheet ? std::sqrt(shape.area()) : 4 * std::abs(shape.volume()) / shape.area();
}

class SceneWorkshop final : public Workshop {
public:
    SceneWorkshop(Scene& scene, std::uint32_t material) : scene_(scene), material_(material) {
        const Node materials = scene.source["materials"];
        if (has_texture(materials[materials.keys()[material]])) {
            sites_ = survey_of(scene.world.geometry().shapes(), material);
        }
    }

    [[nodiscard]] Profile measure(const Layers& layers, const Boundary& boundary) const override {
        return scene_.measurements->profile(layers, boundary);
    }

    [[nodiscard]] const Geometry& geometry() const override { return scene_.world.geometry(); }

    [[nodiscard]] std::vector<std::uint32_t> shapes() const override {
        std::vector<std::uint32_t> wearers;
        for (std::uint32_t index = 0; index < geometry().shapes().size(); ++index) {
            if (geometry().shape(index).material == material_) {
                wearers.push_back(index);
            }
        }
        return wearers;
    }

    [[nodiscard]] float radius_of_curvature() const override {
        float area = 0;
        float turning = 0;
        for (const Shape& shape : scene_.world.geometry().shapes()) {
            if (shape.material == material_) {
                // Nothing is flatter, on the whole, than the ball around it.
                const float radius =
                    std::min(shape.radius_of_curvature(), length(shape.bounds().size()) / 2);
                area += shape.area();
                turning += shape.area() / radius;
            }
        }
        return turning > 0 ? area / turning : 1;
    }

    [[nodiscard]] float mean_chord() const override {
        float area = 0;
        float chords = 0;
        for (const Shape& shape : scene_.world.geometry().shapes()) {
            if (shape.material == material_) {
                area += shape.area();
                chords += shape.area() * mean_chord_of(shape);
            }
        }
        return area > 0 ? chords / area : infinity;
    }

    [[nodiscard]] Survey survey() const override { return sites_; }

    void warn(const std::string& doubt) const override {
        const Node materials = scene_.source["materials"];
        scene_.notes.push_back(materials[materials.keys()[material_]].place() + ": " + doubt);
    }

private:
    Scene& scene_;
    std::uint32_t material_;
    std::vector<Site> sites_;
};

void build_material(Scene& scene, std::uint32_t index, const MaterialCatalog::Recipe& recipe) {
    const Node materials = scene.source["materials"];
    scene.world.materials[index] = recipe(SceneWorkshop(scene, index));
    check_fit(scene.source, scene.world, index, materials[materials.keys()[index]]);
}

void add_lights(World& world, const Node& node, const Lights& lights) {
    for (const LightPointer& light : lights) {
        const std::optional<Vec3> position = light->position();
        if (const Enclosure around = position ? world.enclosure_at(*position) : Enclosure{};
            !around.is_air()) {
            node.fail(
                fmt::format("the light is inside /shapes/{}; lights must be in the air, so move it "
                            "out or make a cavity for it",
                            around.innermost().body));
        }
        world.lights.push_back(light);
    }
}

FilmSettings read_film(const Node& node) {
    const auto film = read_object<FilmSettings>(node);
    if (std::int64_t{film.width} * film.height > FilmSettings::most_pixels) {
        node.fail(fmt::format("{} by {} is more than the limit of {} pixels", film.width,
                              film.height, FilmSettings::most_pixels));
    }
    return film;
}

/// All of a scene but its shapes, read and not yet built.
struct Parts {
    FilmSettings film;
    RenderSettings settings;
    Catalog<Camera, const Placement&>::Recipe camera;
    std::vector<LightCatalog::Recipe> lights{};
    std::vector<MaterialCatalog::Recipe> materials{};
};

Parts read_parts(const Node& source) {
    require_known_version(source);
    import_gltf(source);
    check_keys(source, scene_keys(), false);
    settle_frame(source);
    for (const auto& [key, empty] : {std::pair{"film", "{}"},
                                     {"render", "{}"},
                                     {"lights", "[]"},
                                     {"materials", "{}"},
                                     {"shapes", "[]"}}) {
        if (!source.has(key)) {
            source.set(std::string("/") + key, empty);
        }
    }
    Parts parts{read_film(source["film"]), read_object<SamplingSettings>(source["render"]),
                camera_catalog().read(source["camera"])};
    for (const Node& node : source["lights"].items()) {
        parts.lights.push_back(light_catalog().read(node));
    }
    for (const std::string& name : source["materials"].keys()) {
        parts.materials.push_back(material_catalog().read(source["materials"][name]));
    }
    check_candidates(source);
    return parts;
}

}  // namespace

void apply_overrides(const Node& source, std::span<const std::string> overrides) {
    for (const std::string& change : overrides) {
        const std::size_t equals = change.find('=');
        if (!change.starts_with('/') || equals == std::string::npos) {
            throw InputError(fmt::format(
                "--set {}: expected /json/pointer=VALUE, such as /film/width=256", change));
        }
        source.set(change.substr(0, equals), change.substr(equals + 1));
    }
}

void settle_frame(const Node& source) {
    if (const std::vector<double> keys = keyed_frames(source);
        !keys.empty() && !source.has("frame")) {
        source.set("/frame", Format<double>::show(keys.front()));
    }
    if (source.has("frame")) {
        settle_keyframes(source, Format<double>::read(source["frame"], {}));
    }
}

void check_scene(const Node& source) {
    read_parts(source);
    read_shapes(source);
}

Scene load_scene(const Node& source) {
    const auto load_time = std::filesystem::file_time_type::clock::now();
    // Everything is read and checked before anything large is built.
    const Parts parts = read_parts(source);
    const auto& [film, settings, camera, lights, materials] = parts;
    const auto view_in = [&](const Placement& placement) {
        return View{parts.camera(placement), parts.film.width, parts.film.height,
                    parts.film.filter};
    };
    StagedShapes staged = stage_shapes(source, view_in);

    Scene scene{.source = source, .load_time = load_time};
    scene.tone = {film.exposure, film.tone};
    scene.settings = settings;
    scene.world.stage = staged.stage;
    if (source.has("notes")) {
        scene.notes = Format<std::vector<std::string>>::read(source["notes"], {});
    }
    std::ranges::move(staged.notes, std::back_inserter(scene.notes));
    scene.mm_per_unit = staged.placement.mm_per_unit;
    scene.view = view_in(staged.placement);
    scene.measurements = std::make_shared<Measurements>();
    scene.world.materials.resize(materials.size());
    for (std::uint32_t index = 0; index < materials.size(); ++index) {
        build_material(scene, index, materials[index]);
    }
    std::ranges::move(doubts_about_scale(scene), std::back_inserter(scene.notes));
    const std::vector<Node> light_nodes = source["lights"].items();
    for (std::size_t i = 0; i < lights.size(); ++i) {
        add_lights(scene.world, light_nodes[i], lights[i](staged.placement));
    }
    return scene;
}

Scene Scene::with_material(const std::string& name, const std::string& json) const {
    Scene changed = *this;
    changed.source = source.clone();
    const Node node = changed.source["materials"][name];
    node.set("", json);

    const std::vector<std::string> names = source["materials"].keys();
    const std::uint32_t index = std::ranges::find(names, name) - names.begin();
    const auto is_only_a_surface = [&](const Shape& shape) {
        return shape.material == index && !shape.is_body;
    };
    const auto displacement_of = [](const Node& material) {
        const TypeInfo& type = material_catalog().type_of(material);
        return type.displacement != nullptr ? std::optional(type.displacement(material))
                                            : std::nullopt;
    };
    const MaterialCatalog::Recipe recipe = material_catalog().read(node);
    const std::optional<std::string> displacement = displacement_of(node);
    if (displacement != displacement_of(source["materials"][name]) ||
        displacement.value_or("").find(R"("file")") != std::string::npos ||  // It may have changed.
        (needs_body(node) && std::ranges::any_of(world.geometry().shapes(), is_only_a_surface))) {
        Scene reloaded = load_scene(changed.source);
        reloaded.settings = settings;
        return reloaded;
    }
    build_material(changed, index, recipe);
    return changed;
}

}  // namespace pellucid
