#pragma once

#include <functional>

#include "core/io/image_file.h"

namespace pellucid::testing {

/// The bytes of an EXR file.
inline std::string grey_exr(int width, int height, const std::function<float(int x, int y)>& grey) {
    ExrChannel channel{"Y", {}};
    for (int pixel = 0; pixel < width * height; ++pixel) {
        channel.values.push_back(grey(pixel % width, pixel / width));
    }
    return encode_exr(width, height, {channel}, {});
}

}  // namespace pellucid::testing
