#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/image/image.h"

namespace pellucid {

/// What the integers of a PNG or JPEG file stand for. EXR and HDR files are always linear.
enum class Encoding { srgb, linear };

/// Reads an EXR, HDR, PNG or JPEG file, chosen by its extension. Of an EXR it takes the data window
/// of the main layer. Alpha is ignored, a lone channel becomes grey, and negative values are kept.
/// Throws InputError if the file is damaged, too large, or holds a value that is not finite.
Image read_image(const std::filesystem::path& path, Encoding encoding);

struct ExrChannel {
    std::string name;
    std::vector<float> values;  ///< Row by row from the top left.
};

/// The bytes of a single-part, 32-bit, losslessly compressed EXR. Equal input gives equal bytes.
std::string encode_exr(int width, int height, const std::vector<ExrChannel>& channels,
                       const std::map<std::string, std::string>& attributes);

/// The bytes of an 8-bit sRGB PNG, from display values (0 to 1, in linear light).
std::string encode_png(const Image& display);

}  // namespace pellucid
