#pragma once

#include "core/image/film.h"
#include "core/image/tone.h"
#include "core/parameters/node.h"
#include "tools/report.h"

namespace pellucid {

/// What a picture or a checkpoint says in its header about the render that wrote it.
struct RenderRecord {
    /// Of the format in docs/long-renders.md. Raise it only with a reader for all earlier ones.
    static constexpr int version = 1;
    /// The EXR attribute and the PNG keyword that hold it.
    static constexpr const char* key = "pellucid.checkpoint";

    Node scene;  // See `identity_of`.
    std::optional<SamplePart> part{};
    Tone tone{};
    bool is_finished = false;
    bool holds_sums = false;
    int spp = 0;         // Of the whole picture. No pixel has had fewer than this would give it.
    double reached = 0;  // The mean over the pixels, which is more during a pass.
    std::int64_t lost_paths = 0;
    Rgb mean{};
    Rgb standard_error{};  // NaN if it is unknown.

    // These throw InputError, which names `file`, if it is absent, damaged or of a newer version.
    static RenderRecord parse(std::string_view text, const std::filesystem::path& file);
    static RenderRecord of_exr(std::string_view bytes, const std::filesystem::path& file);
    static RenderRecord read(const std::filesystem::path& file);  // An EXR or a PNG.

    /// JSON, in ASCII.
    [[nodiscard]] std::string text() const;
    /// "part 1/4" or "a whole picture".
    [[nodiscard]] std::string extent() const;
    /// What a command says when it has written this, or found it written.
    [[nodiscard]] Report report(std::string_view verb, const std::filesystem::path& file,
                                double seconds) const;
};

/// Runs `action`, and adds the file's name to any fault that it finds.
template <class Action>
auto blaming_file(const std::filesystem::path& file, Action action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(file.string() + ": " + error.what());
    }
}

/// The bytes of a PNG that holds a picture and its record.
std::string encode_png(const Image& radiance, const RenderRecord& record);

}  // namespace pellucid
