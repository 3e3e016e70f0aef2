#pragma once

// Contact sheets. Every image here holds display values: 0 to 1, in linear light.

#include <string>
#include <vector>

#include "core/image/image.h"

namespace pellucid {

struct SheetCell {
    std::string title;
    std::string caption;  ///< May have several lines.
    Image picture;        ///< May be empty.
};

/// Sets pictures in a table, each above its title and caption. Rows may differ in length. A tiny
/// picture is enlarged by a whole factor; text that is too wide is shrunk, and then cut short.
Image lay_out_sheet(const std::vector<std::vector<SheetCell>>& rows);

/// Blue where the error is negative, dark grey at zero and orange where it is positive, up to
/// plus or minus `full_scale`. NaN means "not scored" and is black.
Image signed_error_map(const Grid<float>& error, float full_scale);

/// From black at 0, through purple and orange, to pale yellow at 1.
Image flip_map(const Grid<float>& flip);

/// The key to `signed_error_map`, with a `full_scale` of 0.25 labelled 25%. It has the size at
/// which a sheet shows a picture of `width` by `height`, or more if its labels need more.
Image error_legend(int width, int height, float full_scale);

}  // namespace pellucid
