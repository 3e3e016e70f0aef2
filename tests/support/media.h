#pragma once

#include "materials/material.h"
#include "tests/support/files.h"

namespace pellucid::testing {

/// The material of this JSON, in a scene with no shapes.
Material build_material(const std::string& json);

/// A texture of one row of texels, in a file that lasts as long as this does.
class Strip {
public:
    explicit Strip(const std::vector<Rgb>& texels);

    [[nodiscard]] const std::string& json() const { return json_; }
    [[nodiscard]] Vec2 centre_of(std::size_t texel) const {
        return {(static_cast<float>(texel) + 0.5F) / static_cast<float>(size_), 0.5F};
    }

private:
    ScratchFolder folder_;
    std::size_t size_;
    std::string json_;
};

/// Checks each channel to a relative tolerance.
void check_color(Rgb found, Rgb expected, double tolerance);

/// Checks the rendered colour of a half-space in a furnace, mirror term excluded.
void check_rendered_color(const std::string& material, Rgb expected, double tolerance);

}  // namespace pellucid::testing
