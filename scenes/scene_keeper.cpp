#include "scenes/scene_keeper.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <set>
#include <utility>

#include "materials/subsurface.h"
#include "scenes/named_files.h"
#include "scenes/settings.h"
#include "scenes/stage.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Clock = fs::file_time_type::clock;

constexpr std::size_t most_stages = 3;

/// Changes whenever one of the files does. It is empty if one was saved too near the time at which
/// it was read: a file's time is coarse, so a second save might not show.
std::string stamp_of(std::span<const fs::path> files, fs::file_time_type read) {
    std::string stamp = "files";
    for (const fs::path& file : files) {
        struct stat status {};
        if (stat(file.c_str(), &status) == 0) {
            const fs::file_time_type saved = fs::last_write_time(file);
            if (saved > read - std::chrono::milliseconds(20) && saved <= Clock::now()) {
                return "";
            }
        }
        stamp += fmt::format(" {}:{}:{}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec);
    }
    return stamp;
}

/// Empty if it is in doubt.
std::string origin_of(const Node& material) {
    const std::string stamp = stamp_of(files_named_by(material), Clock::now());
    return stamp.empty() ? "" : material.dump() + stamp;
}

bool has_materials(const Node& source) {
    return source.is_object() && source.has("materials") && source["materials"].is_object();
}

Node without_materials(const Node& source) {
    Node rest = source.clone();
    rest.erase("materials");
    rest.erase("render");
    return rest;
}

std::string setting_of(const Node& source) {
    return fmt::format("{} {} {}", fs::absolute(source.files().front()).string(),
                       fmt::join(source["materials"].keys(), "\n"),
                       without_materials(source).dump());
}

/// Shapes are closed for some materials, and only turned outward for others.
std::string needs_of(const Node& materials) {
    std::string needs;
    for (const std::string& name : materials.keys()) {
        if (needs_body(materials[name])) {
            needs += "closed ";
        } else {
            needs +=
                is_subsurface(material_catalog().type_of(materials[name])) ? "turned " : "any ";
        }
    }
    return needs;
}

}  // namespace

SceneKeeper::Loaded SceneKeeper::load(const Node& source) {
    if (!has_materials(source)) {
        return {load_scene(source)};
    }
    if (!has_same_setting(source)) {
        kept_.clear();
    }
    const auto found = kept_.empty() ? kept_.end() : kept_.find(needs_of(source["materials"]));
    if (found != kept_.end()) {
        try {
            return bring_up_to_date(found->second, source);
        } catch (const InputError&) {
            // It may lie in a material that was yet to be replaced. A fresh start finds real ones.
        }
    }
    return {start_afresh(source)};
}

SceneKeeper::Loaded SceneKeeper::bring_up_to_date(Kept& kept, const Node& source) {
    const Node materials = source["materials"];
    Kept next = kept;  // A fault leaves what is kept as it was.
    Scene& scene = next.scene;
    scene.notes.clear();
    scene.source = scene.source.clone();
    scene.source.set("/render", source.has("render") ? source["render"].dump() : "{}");
    scene.settings = read_object<SamplingSettings>(scene.source["render"]);
    for (const std::string& name : materials.keys()) {
        const std::string origin = origin_of(materials[name]);
        if (std::exchange(next.origins[name], origin) != origin || origin.empty()) {
            scene = scene.with_material(name, materials[name].dump());
        }
    }
    Loaded loaded{scene, scene.world.stage == kept.scene.world.stage};
    kept = std::move(next);
    return loaded;
}

void SceneKeeper::forget_materials() {
    for (auto& [needs, kept] : kept_) {
        kept.origins.clear();
    }
}

bool SceneKeeper::has_same_setting(const Node& source) const {
    return setting_ == setting_of(source) && !stamp_.empty() &&
           stamp_ == stamp_of(files_, Clock::now());
}

Scene SceneKeeper::start_afresh(const Node& source) {
    if (kept_.size() == most_stages) {
        kept_.clear();
    }
    // Loading fills in the defaults, so these come first.
    const std::string setting = setting_of(source);
    const Node materials = source["materials"];
    std::map<std::string, std::string> origins;
    for (const std::string& name : materials.keys()) {
        origins[name] = origin_of(materials[name]);
    }
    Scene scene = load_scene(source);

    // All that was read, such as a glTF's buffers, but for what only the materials name.
    std::set files(source.files().begin() + 1, source.files().end());
    for (const fs::path& file : files_named_by(materials)) {
        files.erase(file);
    }
    files_ = files_named_by(without_materials(source));
    files_.insert(files_.end(), files.begin(), files.end());
    stamp_ = stamp_of(files_, scene.load_time);
    setting_ = setting;
    kept_.insert_or_assign(needs_of(materials), Kept{scene, std::move(origins)});
    return scene;
}

}  // namespace pellucid
