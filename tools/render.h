#pragma once

#include "scenes/scene.h"
#include "tools/checkpoint/job.h"
#include "tools/report.h"

namespace pellucid {

struct ExrPart;
struct Gathering;
struct Keeper;

/// A scene file, and the changes to it that every command takes.
struct SceneRequest {
    std::filesystem::path file;
    std::vector<std::string> overrides{};    // "/json/pointer=VALUE"
    std::optional<double> seconds{};         // For each picture, in place of a sample count.
    std::optional<std::string> candidate{};  // One that the scene declares, to take its place.

    /// With its keyframes.
    [[nodiscard]] Node read_all_frames() const;
    /// At one frame.
    [[nodiscard]] Node read() const;
    /// Loads what `read` gave, and passes on the loader's notes.
    [[nodiscard]] Scene load(const Node& source, const Audience& audience) const;
};

struct TimedRendering : Rendering {
    double seconds = 0;  // Of wall time.
};

void tell_of_lost_paths(const Audience& audience, const std::string& label,
                        const Rendering& rendering);

/// Renders with a progress bar, and tells of any lost paths.
TimedRendering render_for(const Audience& audience, const std::string& label, const Scene& scene);
/// The same, going on from what has been gathered.
TimedRendering render_for(const Audience& audience, const std::string& label, const Scene& scene,
                          Gathering& gathering, const Keeper& keeper);

/// Puts a picture in the channels R, G and B, with its variance if that is known.
void set_estimate(ExrPart& part, const Estimate& picture);

/// The picture with its variance, albedo, normal and depth, and all that made it in the header.
ExrPart picture_part(const Scene& scene, const Rendering& rendering);
/// The bytes of an EXR that holds only that.
std::string encode_exr(const Scene& scene, const Rendering& rendering);

/// Fails if `output` cannot be written, or is one of the files that the scene reads.
void require_safe_output(const Scene& scene, const std::filesystem::path& output);

/// Fails unless the name is that of an EXR or a PNG.
void require_picture_name(const std::filesystem::path& output);

/// Writes an EXR or a PNG.
Report render_to_file(const SceneRequest& request, const std::filesystem::path& output,
                      const Audience& audience, const RenderJob& job = {});

}  // namespace pellucid
