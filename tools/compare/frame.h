#pragma once

#include <filesystem>

#include "tools/score.h"

// Frames: pictures that were made elsewhere, as by a game engine.

namespace pellucid {

/// Whether the file's format is one for radiance, rather than for display colours.
bool holds_radiance(const std::filesystem::path& file);

/// In linear light. Fails unless it has the size of its `counterpart`, which a message names.
Image read_frame(const std::filesystem::path& file, int width, int height,
                 std::string_view counterpart);

/// Fails if writing `output` would replace the frame.
void require_not_frame(const std::filesystem::path& frame, const std::filesystem::path& output);

/// Says if the frame is clearly flipped, black, or off by a constant factor, and what to do about
/// it. `subject` holds the pixels that matter, or is empty if all do.
std::vector<std::string> frame_faults(const Image& frame, const Image& reference,
                                      const Region& subject);

/// For `Report::failure`: empty unless the error is above a limit that is set.
std::string excess_error(const std::string& name, double error, std::optional<double> limit);

}  // namespace pellucid
