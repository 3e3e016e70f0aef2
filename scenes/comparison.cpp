#include "scenes/comparison.h"

#include <fmt/format.h>

#include "core/parameters/spelling.h"
#include "materials/material.h"
#include "scenes/shapes.h"

namespace pellucid {
namespace {

bool is_null(const Node& node) { return node.dump() == "null"; }

std::vector<std::string> keys_of(const Node& object, std::string_view key) {
    return object.has(key) ? object[key].keys() : std::vector<std::string>{};
}

/// Sets one member of an object, whatever its key may hold.
void put(const Node& object, const std::string& key, const Node& value) {
    std::string pointer = "/";
    for (const char letter : key) {
        pointer += letter == '~' ? "~0" : (letter == '/' ? "~1" : std::string(1, letter));
    }
    object.set(pointer, value.dump());
}

/// The JSON of the scene's shapes, after a candidate's `changes` to them.
std::string changed_shapes(const Node& scene, const Node& changes) {
    std::vector<std::string> names;
    std::vector<std::string> shapes;
    for (const Node& shape : scene["shapes"].clone().items()) {
        const std::string name = shape.has("name") ? shape["name"].text() : "";
        if (!name.empty()) {
            names.push_back(name);
        }
        if (name.empty() || !changes.has(name)) {
            shapes.push_back(shape.dump());
        } else if (const Node change = changes[name]; change.has("type")) {
            shapes.push_back(change.dump());
        } else if (!is_null(change)) {
            for (const std::string& key : change.keys()) {
                is_null(change[key]) ? shape.erase(key) : put(shape, key, change[key]);
            }
            shapes.push_back(shape.dump());
        }
    }
    for (const std::string& name : changes.keys()) {
        if (std::ranges::find(names, name) != names.end()) {
            continue;
        }
        if (!changes[name].has("type")) {
            changes[name].fail(fmt::format(
                R"(no shape has the "name" {}, and a new one needs a "type"; {})", in_quotes(name),
                names.empty() ? "name the shape to change" : suggest(name, names)));
        }
        shapes.push_back(changes[name].dump());
    }
    return fmt::format("[{}]", fmt::join(shapes, ","));
}

}  // namespace

CandidateNames Format<CandidateNames>::read(const Node& node, const Range& /*range*/) {
    for (const std::string& name : node.keys()) {
        check_keys(node[name], candidate_keys(), false);
        if (name.empty() || name == "all" || name == "reference" ||
            name.find(',') != std::string::npos) {
            node[name].fail("--with could not tell this name from others; choose another");
        }
    }
    return {node.keys()};
}

std::string Format<CandidateNames>::show(const CandidateNames& /*value*/) { return ""; }

Description<DeclaredComparison> DeclaredComparison::describe() {
    using S = DeclaredComparison;
    return {.name = "compare",
            .summary = "What `pellucid compare` does when it is given no options.",
            .parameters = {
                parameter("material", &S::material, "The material that is the truth.").required(),
                parameter("candidates", &S::candidates, "Variants of the scene to score."),
                parameter("with", &S::with, "Models or materials to score too, as for `--with`."),
                parameter("over", &S::over, "More materials whose pixels count in the score."),
            }};
}

const TypeInfo& candidate_keys() {
    static const TypeInfo keys{
        .name = "candidate",
        .summary = "How a candidate differs from the scene.",
        .parameters = {
            {.name = "materials",
             .text = "Each replaces its namesake or is added.",
             .form = "object"},
            {.name = "shapes",
             .text = "By `name`: keys to change (`null` removes one), a whole shape to put in its "
                     "place or add, or `null` to drop it.",
             .form = "object"},
        }};
    return keys;
}

DeclaredComparison declared_comparison(const Node& scene) {
    if (!scene.has("compare")) {
        return {};
    }
    const Node node = scene["compare"];
    auto declared = read_object<DeclaredComparison>(node);
    material_index(scene, node["material"]);
    for (std::size_t i = 0; i < declared.over.size(); ++i) {
        material_index(scene, node["over"].items()[i]);
    }
    return declared;
}

Node with_candidate(const Node& scene, const std::string& name) {
    const std::vector<std::string> names = declared_comparison(scene).candidates.names;
    if (std::ranges::find(names, name) == names.end()) {
        scene.fail(
            fmt::format("there is no candidate {}; {}", in_quotes(name),
                        names.empty() ? R"(declare it in "compare")" : suggest(name, names)));
    }
    const Node candidate = scene["compare"]["candidates"][name];
    Node changed = scene.clone();
    changed.erase("compare");
    for (const std::string& material : keys_of(candidate, "materials")) {
        put(changed["materials"], material, candidate["materials"][material]);
    }
    if (candidate.has("shapes")) {
        changed.set("/shapes", changed_shapes(scene, candidate["shapes"]));
    }
    return changed;
}

void check_candidates(const Node& scene) {
    for (const std::string& name : declared_comparison(scene).candidates.names) {
        const Node candidate = scene["compare"]["candidates"][name].clone();
        for (const std::string& material : keys_of(candidate, "materials")) {
            static_cast<void>(material_catalog().read(candidate["materials"][material]));
        }
        if (const Node changed = with_candidate(scene, name); candidate.has("shapes")) {
            static_cast<void>(candidate.blaming([&] { return read_shapes(changed); }));
        }
    }
}

std::string material_of_candidate(const Node& scene, const std::string& name) {
    const Node candidate = scene["compare"]["candidates"][name];
    const std::vector<std::string> brought = keys_of(candidate, "materials");
    std::string compared = scene["compare"]["material"].text();
    if (std::ranges::find(brought, compared) != brought.end()) {
        return compared;
    }
    for (const std::string& shape : keys_of(candidate, "shapes")) {
        if (const Node change = candidate["shapes"][shape]; change.has("material")) {
            return change["material"].text();
        }
    }
    return brought.empty() ? compared : brought.front();
}

}  // namespace pellucid
