#pragma once

#include "core/io/exr_parts.h"
#include "integrators/gathering.h"
#include "tools/checkpoint/record.h"

namespace pellucid {

/// A render's EXR, finished or not: a picture, and in a second part the sums that it was made of.
/// docs/long-renders.md gives the format.
struct Checkpoint {
    RenderRecord record;
    ExrPart picture;
    ExrPart sums;  // With no channels, unless the record says that it holds them.

    /// Checks all of it, and throws InputError if it is damaged or from a newer version. Memory is
    /// taken only in proportion to `bytes`. Faults are blamed on `file`.
    static Checkpoint parse(std::string_view bytes, const std::filesystem::path& file);
    static Checkpoint read(const std::filesystem::path& file);
    /// Fails too if the file no longer has the record that it was chosen by.
    static Checkpoint read(const std::filesystem::path& file, const RenderRecord& expected);

    /// If it holds sums.
    [[nodiscard]] Gathering gathering() const;
};

/// Notes in a record how far a gathering has come, and what its picture is like.
void note_progress(RenderRecord& record, const Gathering& gathering, const Estimate& picture);

/// The bytes of the EXR. The sums are left out unless the record says that it holds them.
std::string encode_checkpoint(ExrPart picture, const RenderRecord& record,
                              const Gathering& gathering);

}  // namespace pellucid
