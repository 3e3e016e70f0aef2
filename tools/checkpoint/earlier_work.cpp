#include "tools/checkpoint/earlier_work.h"

#include <fmt/core.h>

#include "core/io/file.h"
#include "tools/scene_identity.h"

namespace pellucid {

RenderRecord blank_record(const Scene& scene, std::optional<SamplePart> part) {
    return {identity_of(scene), part, scene.tone};
}

EarlierWork::EarlierWork(std::filesystem::path path, const RenderRecord& own, const Node& written)
    : file(std::move(path)) {
    if (!std::filesystem::exists(file)) {
        return;
    }
    try {
        const RenderRecord found = RenderRecord::read(file);
        if (const std::string change = difference(found.scene, own.scene, written);
            !change.empty()) {
            objection = fmt::format("{}: is of another scene: {}", file.string(), change);
        } else if (found.part != own.part) {
            objection =
                fmt::format("{}: is {}, not {}", file.string(), found.extent(), own.extent());
        } else {
            record = found;
        }
    } catch (const InputError& error) {
        objection = error.what();
    }
}

bool EarlierWork::satisfies(const Scene& scene) const {
    if (!record || !record->is_finished || scene.settings.seconds) {
        return false;
    }
    const bool has_tone =
        record->tone.exposure == scene.tone.exposure && record->tone.curve == scene.tone.curve;
    return record->spp >= scene.settings.spp && (has_tone || extension_of(file) != ".png");
}

}  // namespace pellucid
