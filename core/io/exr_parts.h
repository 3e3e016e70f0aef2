#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pellucid {

/// One of the images in an EXR file. Channels go row by row from the top left.
struct ExrPart {
    std::string name;
    int width = 0;
    int height = 0;
    std::map<std::string, std::vector<float>> channels{};
    std::map<std::string, std::vector<std::uint32_t>> whole_channels{};
    std::map<std::string, std::string> attributes{};
    /// Noise hardly compresses, so only its runs of zeros are packed. That is many times faster.
    bool is_noise = false;
};

/// The bytes of a losslessly compressed EXR. Equal input gives equal bytes.
std::string encode_exr(const std::vector<ExrPart>& parts);

/// Reads what `encode_exr` writes. Throws InputError if it is damaged or of another kind.
std::vector<ExrPart> decode_exr_parts(std::string_view bytes);

/// The text attributes of the first part of any EXR. No pixel is read.
std::map<std::string, std::string> decode_exr_attributes(std::string_view bytes);

}  // namespace pellucid
