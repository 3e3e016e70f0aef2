#include "tools/export/package.h"

#include <fmt/core.h>

#include "core/io/image_file.h"
#include "core/io/text_lines.h"

namespace pellucid {

void Package::add_exr(const std::string& name, const std::string& meaning, const Image& image) {
    std::vector<ExrChannel> channels{{"R", {}}, {"G", {}}, {"B", {}}};
    for (const Rgb texel : image.pixels) {
        for (int i = 0; i < 3; ++i) {
            channels[i].values.push_back(texel[i]);
        }
    }
    files.push_back(
        {name, meaning, encode_exr(image.width, image.height, channels, {{"comments", meaning}})});
}

double rounded(double number) {
    return parse_number<double>(fmt::format("{:.6g}", number)).value_or(number);
}

Package::Json rounded(Rgb color) {
    return {rounded(color[0]), rounded(color[1]), rounded(color[2])};
}

}  // namespace pellucid
