#pragma once

// What `read_image` is made of. The errors thrown here leave naming the file to it.

#include <cstdint>
#include <string_view>

#include "core/io/image_file.h"

namespace pellucid {

Image decode_exr(std::string_view bytes);
Image decode_hdr(std::string_view bytes);
Image decode_png_or_jpeg(std::string_view bytes, Encoding encoding);

/// Throws InputError, which names the pixel, for NaN or infinity.
void require_finite(const Image& image);

/// Throws InputError if the size that a header states is empty or too large to allocate.
void require_sensible_size(std::int64_t width, std::int64_t height);

}  // namespace pellucid
