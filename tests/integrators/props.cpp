#include "tests/integrators/props.h"

#include <fmt/core.h>

#include <numbers>

#include "core/io/image_file.h"

namespace pellucid::testing {
namespace {

std::string after_comma(std::string_view keys) {
    return keys.empty() ? "" : fmt::format(", {}", keys);
}

std::string environment(const ScratchFolder& folder, std::string_view name, const Image& map) {
    return fmt::format(R"([{{"type": "environment", "file": {}}}])",
                       write_image(folder, name, map));
}

/// Four periods each way, of a function of two sines.
template <class Texel>
Image waves(Texel texel) {
    Image image(64, 64);
    const auto wave = [](int i) { return std::sin(static_cast<float>(i) * pi / 8); };
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            image.at(x, y) = texel(wave(x), wave(y));
        }
    }
    return image;
}

}  // namespace

std::string json_of(Rgb color) { return fmt::format("[{}, {}, {}]", color[0], color[1], color[2]); }

std::string json_of(Vec3d vector) {
    return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

std::string json_of(const Medium& medium) {
    return fmt::format(R"({{"sigma_s": {}, "sigma_a": {}, "g": {}}})", json_of(medium.sigma_s),
                       json_of(medium.sigma_a), json_of(medium.g));
}

std::string list_of(const std::vector<std::string>& items) {
    std::string list;
    for (const std::string& item : items) {
        list += list.empty() ? item : ", " + item;
    }
    return "[" + list + "]";
}

Medium grey(float sigma_s, float sigma_a, float g) { return {Rgb{sigma_s}, Rgb{sigma_a}, Rgb{g}}; }

std::string random_walk(const Medium& medium, double ior, std::string_view more) {
    return fmt::format(R"({{"type": "random_walk", "medium": {}, "ior": {}{}}})", json_of(medium),
                       ior, after_comma(more));
}

std::string glass(double ior, std::string_view more) {
    return fmt::format(R"({{"type": "glass", "ior": {}{}}})", ior, after_comma(more));
}

std::string diffuse(Rgb color, std::string_view more) {
    return fmt::format(R"({{"type": "diffuse", "color": {}{}}})", json_of(color),
                       after_comma(more));
}

std::string sphere(double radius, std::string_view material, int priority) {
    return fmt::format(R"({{"type": "sphere", "radius": {}, "material": "{}", "priority": {}}})",
                       radius, material, priority);
}

std::string box(Vec3d size, std::string_view material, int priority) {
    return fmt::format(R"({{"type": "box", "size": {}, "material": "{}", "priority": {}}})",
                       json_of(size), material, priority);
}

std::string slab(double top, double bottom, std::string_view material, int priority) {
    // Slabs of different priorities have no side in common.
    const double width = 2000 - 10 * priority;
    return fmt::format(R"({{"type": "box", "size": {}, "material": "{}", "priority": {},
                            "transform": [{{"translate": [100, 30, {}]}}]}})",
                       json_of(Vec3d{width, width, top - bottom}), material, priority,
                       (top + bottom) / 2);
}

std::string sheet(double height, double width, std::string_view material) {
    return fmt::format(R"({{"type": "rectangle", "size": [{0}, {0}], "material": "{1}",
                            "transform": [{{"translate": [0, 0, {2}]}}]}})",
                       width, material, height);
}

std::string named(std::string_view name, std::string_view material) {
    return fmt::format("/materials/{}={}", name, material);
}

Vec3d towards(double angle) {
    const double turn = angle * std::numbers::pi / 180;
    return {std::sin(turn), 0, std::cos(turn)};
}

std::string sun(double angle, double diameter, Rgb irradiance) {
    return fmt::format(R"({{"type": "distant", "direction": {}, "angle": {}, "irradiance": {}}})",
                       json_of(-towards(angle)), diameter, json_of(irradiance));
}

std::string view_from(double angle, double width, Vec3d centre) {
    return fmt::format(R"({{"type": "orthographic", "position": {}, "look_at": {}, "height": {}}})",
                       json_of(centre + towards(angle) * (10 + width)), json_of(centre), width);
}

std::string write_image(const ScratchFolder& folder, std::string_view name, const Image& image) {
    std::vector<ExrChannel> channels{{"R", {}}, {"G", {}}, {"B", {}}};
    for (const Rgb pixel : image.pixels) {
        for (int channel = 0; channel < 3; ++channel) {
            channels[channel].values.push_back(pixel[channel]);
        }
    }
    return fmt::format(
        R"("{}")",
        folder.write(name, encode_exr(image.width, image.height, channels, {})).string());
}

std::vector<std::string> furnaces(const ScratchFolder& folder) {
    return {TestScene{}.lights, environment(folder, "white.exr", Image(16, 8, Rgb{1.0F}))};
}

std::string split_furnace(const ScratchFolder& folder) {
    // -Z is at the map's centre. The halves blend over one texel, at grazing angles only.
    Image map(2048, 2, {1, 0, 1});
    for (int x = map.width / 4; x < 3 * map.width / 4; ++x) {
        map.at(x, 0) = map.at(x, 1) = {0, 1, 1};
    }
    return environment(folder, "split.exr", map);
}

std::string wavy_bump(const ScratchFolder& folder) {
    const Image height = waves([](float a, float b) { return Rgb{0.1F + 0.05F * (a + b)}; });
    return fmt::format(R"("bump": {{"type": "image", "file": {}}})",
                       write_image(folder, "bump.exr", height));
}

std::string wavy_normal_map(const ScratchFolder& folder) {
    const Image normals = waves([](float a, float b) {
        return Rgb{0.5F + a / 4, 0.5F + b / 4, 1};
    });
    return fmt::format(R"("normal_map": {{"type": "image", "file": {}}})",
                       write_image(folder, "normals.exr", normals));
}

}  // namespace pellucid::testing
