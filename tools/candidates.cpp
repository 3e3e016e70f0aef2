#include "tools/candidates.h"

#include <fmt/core.h>

#include "core/io/file.h"
#include "core/parameters/spelling.h"
#include "materials/retype.h"
#include "materials/subsurface.h"
#include "scenes/comparison.h"

namespace pellucid {
namespace {

std::vector<std::string> subsurface_models() {
    std::vector<std::string> names;
    for (const TypeInfo& type : material_catalog().types()) {
        if (is_subsurface(type)) {
            names.push_back(type.name);
        }
    }
    return names;
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

/// From the name, so that a picture does not depend on what else is being compared. Never 0.
std::uint64_t stream_of(const std::string& name) {
    std::uint64_t key = 0;
    for (const unsigned char letter : name) {
        key = derive(key, letter);
    }
    return key | 1U;
}

Candidate declared_candidate(const Scene& reference, const std::string& name) {
    const Node changes = reference.source["compare"]["candidates"][name];
    const Node source = with_candidate(reference.source, name);
    const std::string material = material_of_candidate(reference.source, name);
    const bool is_one_swap = !changes.has("shapes") && changes.has("materials") &&
                             changes["materials"].keys().size() == 1 &&
                             reference.source["materials"].has(material);
    Scene scene = changes.blaming([&] {
        return is_one_swap ? reference.with_material(material, source["materials"][material].dump())
                           : load_scene(source);
    });
    scene.settings = reference.settings;
    scene.settings.stream = stream_of(name);
    return {name, material_catalog().type_of(source["materials"][material]).name, std::move(scene)};
}

Candidate swapped_candidate(const Scene& reference, const Node& as_written,
                            const std::string& material, const std::string& name) {
    const Node materials = reference.source["materials"];
    // The reference is often named for a type, and is then not what is meant.
    const bool is_declared = materials.has(name) && !contains(subsurface_models(), name) &&
                             !(name == material && is_medium_type(name));
    Scene scene = reference.with_material(
        material, is_declared ? materials[name].dump() : retyped(as_written, name, "--with"));
    scene.settings.stream = stream_of(name);
    const std::string type = material_catalog().type_of(scene.source["materials"][material]).name;
    return {name, type, std::move(scene)};
}

}  // namespace

std::string retyped(const Node& material, const std::string& type, std::string_view option) {
    const std::vector<std::string> models = subsurface_models();
    if (is_medium_type(lower_case(type))) {
        if (material_catalog().type_of(material).name == lower_case(type)) {
            return material.dump();
        }
        throw InputError(fmt::format(
            "{}: {} makes its own medium, so it cannot model another; add a material of that type "
            "to the scene under another name, and give that name to --material or --with",
            option, in_quotes(type)));
    }
    if (!contains(models, lower_case(type))) {
        throw InputError(fmt::format("{}: there is no subsurface model {}; {}", option,
                                     in_quotes(type), suggest(type, models)));
    }
    return as_model(material, lower_case(type)).dump();
}

Candidates make_candidates(const Scene& reference, const Node& as_written,
                           const std::string& material, const std::vector<std::string>& names) {
    const Node materials = reference.source["materials"];
    const std::vector<std::string> own = declared_comparison(reference.source).candidates.names;
    std::vector<std::string> expanded;
    for (const std::string& name : names) {
        if (name == "all") {
            std::ranges::remove_copy(subsurface_models(), std::back_inserter(expanded),
                                     material_catalog().type_of(materials[material]).name);
        } else if (name != material && !contains(own, name) && materials.has(name) &&
                   contains(subsurface_models(), name)) {
            materials[name].fail(
                "--with could mean this material or the model of that name; rename the material");
        } else {
            expanded.push_back(name);
        }
    }

    Candidates candidates;
    for (auto name = expanded.begin(); name != expanded.end(); ++name) {
        if (std::find(expanded.begin(), name, *name) != name) {
            continue;
        }
        try {
            candidates.made.push_back(
                contains(own, *name) ? declared_candidate(reference, *name)
                                     : swapped_candidate(reference, as_written, material, *name));
        } catch (const InputError& error) {
            if (contains(names, *name)) {  // It was asked for by name.
                throw;
            }
            candidates.skipped.push_back({*name, error.what()});
        }
    }
    if (candidates.made.empty() && !candidates.skipped.empty()) {
        throw InputError("--with all: no model fits. " + candidates.skipped.front().reason);
    }
    return candidates;
}

}  // namespace pellucid
