#pragma once

#include "materials/media/medium.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

// The JSON of the materials, shapes, lights and cameras that physics tests are staged with.
// Angles are in degrees from +Z towards +X.

namespace pellucid::testing {

std::string json_of(Rgb color);
std::string json_of(Vec3d vector);
std::string json_of(const Medium& medium);
std::string list_of(const std::vector<std::string>& items);

Medium grey(float sigma_s, float sigma_a, float g = 0);

// In each of these, `more` holds further keys, such as R"("roughness": 0.3)".
std::string random_walk(const Medium& medium, double ior, std::string_view more = "");
std::string glass(double ior, std::string_view more = "");
std::string diffuse(Rgb color, std::string_view more = "");
std::string sphere(double radius, std::string_view material = "subject", int priority = 0);
std::string box(Vec3d size, std::string_view material = "subject", int priority = 0);
/// A box between two heights, so wide that its sides do not matter.
std::string slab(double top, double bottom, std::string_view material = "subject",
                 int priority = 0);
/// A level rectangle that faces up.
std::string sheet(double height, double width, std::string_view material);
/// An override that adds a material to a TestScene.
std::string named(std::string_view name, std::string_view material);

Vec3d towards(double angle);
std::string sun(double angle, double diameter = 0, Rgb irradiance = Rgb{1.0F});
/// An orthographic view of a square about `centre`.
std::string view_from(double angle, double width, Vec3d centre = {});

/// Writes an EXR and returns its path, in quotes.
std::string write_image(const ScratchFolder& folder, std::string_view name, const Image& image);

/// Lights of radiance 1 all round: a uniform sky, which paths only run into, and a map, which is
/// sampled as well.
std::vector<std::string> furnaces(const ScratchFolder& folder);

/// Lights of radiance 1 that are red above z = 0, green below it, and blue all round. A slab seen
/// from above shows its reflectance, its transmittance and their sum.
std::string split_furnace(const ScratchFolder& folder);

/// Keys that tilt a material's normals by up to some 35 degrees, in waves.
std::string wavy_bump(const ScratchFolder& folder);
std::string wavy_normal_map(const ScratchFolder& folder);

}  // namespace pellucid::testing
