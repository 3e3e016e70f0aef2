#include "tests/properties/drawn_scene.h"

#include "core/lights/light.h"
#include "tests/support/catch.h"
#include "tests/support/pictures.h"

namespace pellucid::testing {
namespace {

using Json = Dice::Json;

/// An octahedron, with the same UVs on each face.
constexpr const char* mesh_file =
    "v 6 0 0\nv -5 0 0\nv 0 5 0\nv 0 -4 0\nv 0 0 4\nv 0 0 -3\nvt 0 0\nvt 1 0\nvt 0 1\n"
    "f 1/1 3/2 5/3\nf 3/1 2/2 5/3\nf 2/1 4/2 5/3\nf 4/1 1/2 5/3\n"
    "f 3/1 1/2 6/3\nf 2/1 3/2 6/3\nf 4/1 2/2 6/3\nf 1/1 4/2 6/3\n";

Json as_json(Vec3d v) { return {v.x, v.y, v.z}; }

/// By Rodrigues' formula.
Vec3d turned(const Json& vector, const Pose& pose) {
    const Vec3d v{vector[0], vector[1], vector[2]};
    const double angle = radians(pose.degrees);
    return v * std::cos(angle) + cross(pose.axis, v) * std::sin(angle) +
           pose.axis * (dot(pose.axis, v) * (1 - std::cos(angle)));
}

/// Every number in `value`.
Json scaled(const Json& value, double factor) {
    Json numbers = value.flatten();
    for (Json& number : numbers) {
        number = number.get<double>() * factor;
    }
    return numbers.unflatten();
}

/// Restates the keys of a camera, a light or a shape, by what their names say that they hold.
void restate(Json& object, const Pose& pose) {
    for (const auto& entry : object.items()) {
        const auto is = [&](std::initializer_list<std::string_view> names) {
            return std::ranges::find(names, entry.key()) != names.end();
        };
        Json& value = entry.value();
        if (is({"position", "look_at"})) {
            value = as_json((turned(value, pose) + pose.shift) / pose.mm_per_unit);
        } else if (is({"direction", "up"})) {
            value = as_json(turned(value, pose));
        } else if (is({"radius", "size", "height", "aperture", "profile"})) {
            value = scaled(value, 1 / pose.mm_per_unit);
        } else if (is({"intensity"})) {
            value = scaled(value, 1 / square(pose.mm_per_unit));
        } else if (is({"rotate"})) {
            value = value.get<double>() + pose.degrees;
        }
    }
}

}  // namespace

DrawnScene::DrawnScene(const TypeInfo& material, const TypeInfo& shape, const TypeInfo& light,
                       std::uint64_t seed)
    : dice_(seed),
      has_object_units_(std::ranges::any_of(material.parameters, [](const ParameterInfo& info) {
          return (info.unit + info.text).find("object unit") != std::string::npos;
      })) {
    const bool is_in_metres = dice_.chance(0.5);
    other_pose_ = {is_in_metres ? "m" : "cm", is_in_metres ? 1000.0 : 10.0, dice_.direction(),
                   dice_.between(-180, 180), dice_.direction() * dice_.about(1e3, 100)};
    if (has_object_units_ && shape.name == "test_piece") {
        other_pose_.units = "mm";  // Its object units are the scene's.
        other_pose_.mm_per_unit = 1;
    }

    Json camera{{"position", {2, 9, 30}}, {"look_at", {0, 0, 0}}, {"up", {0.1, 1, 0}}};
    camera.update(dice_.chance(0.5)
                      ? Json{{"type", "orthographic"}, {"height", 9}}
                      : Json{{"type", "perspective"}, {"fov", 17}, {"aperture", dice_.below(2)}});
    const std::vector<TypeInfo>& lights = light_catalog().types();
    const Json floor{{"type", "rectangle"},
                     {"size", 40},
                     {"material", "floor"},
                     {"transform", Json::parse(R"([{"rotate": -90, "axis": [1, 0, 0]},
                                                   {"translate": [0, -9, 0]}])")}};
    scene_ = {
        {"camera", camera},
        {"film", {{"width", 12}, {"height", 12}}},
        {"render", {{"spp", 32}, {"seed", dice_.below(1000)}}},
        {"lights", {draw_light(light), draw_light(lights[dice_.below(lights.size())])}},
        {"materials", {{"subject", dice_.object(material)}, {"floor", {{"type", "diffuse"}}}}},
        {"shapes", {draw_shape(shape), floor}}};
}

Json DrawnScene::draw_shape(const TypeInfo& type) {
    const auto length = [&] { return dice_.between(3, 5); };
    const std::map<std::string, Json> forms{
        {"mesh", {{"file", folder_.write("a.obj", mesh_file).string()}}},
        {"sphere", {{"radius", length()}}},
        {"box", {{"size", {2 * length(), 2 * length(), length()}}}},
        {"rectangle", {{"size", {3 * length(), 3 * length()}}}},
        {"lathe",
         {{"profile", {{0, -4}, {length(), -3}, {2, 0}, {length(), 2}, {0, 5}}},
          {"smooth", dice_.chance(0.5)},
          {"segments", 24}}},
        {"test_piece", Json::object()}};
    INFO("a new type of shape needs a form here: " << type.name);
    REQUIRE(forms.contains(type.name));
    Json shape = forms.at(type.name);
    const double size = type.name == "test_piece" ? 0.25 : 1;
    shape.update({{"type", type.name},
                  {"material", "subject"},
                  {"shading", dice_.chance(0.5) ? "flat" : "smooth"},
                  {"transform",
                   {{{"scale", {dice_.chance(0.3) ? -size : size, size, dice_.about(size, 1.3)}}},
                    {{"rotate", dice_.between(-40, 40)}, {"axis", as_json(dice_.direction())}}}}});
    return shape;
}

Json DrawnScene::draw_light(const TypeInfo& type) {
    const Vec3d place = normalize(dice_.direction() + Vec3d{0, 1.1, 0.5}) * 30.0;
    const Json usual{{"position", as_json(place)},
                     {"direction", as_json(-place)},
                     {"up", as_json(cross(place, dice_.direction()))},
                     {"radius", dice_.chance(0.5) ? 0 : dice_.about(2, 3)},
                     {"size", {dice_.about(12, 2), dice_.about(12, 2)}},
                     {"intensity", dice_.about(900, 2)},
                     {"radiance", dice_.about(1, 2)}};
    Json light = dice_.object(type);
    for (const ParameterInfo& info : type.parameters) {
        if (usual.contains(info.name)) {
            light[info.name] = usual[info.name];
        }
    }
    if (type.name == "spot") {
        light["angle"] = dice_.between(15, 180);
    }
    if (type.name == "environment" && dice_.chance(0.5)) {
        const auto sky = [](int x, int y) { return x == 2 && y == 1 ? 20.0F : 0.2F; };
        light.erase("radiance");
        light["file"] = folder_.write("sky.exr", grey_exr(8, 4, sky)).string();
        light["rotate"] = dice_.between(-180, 180);
        other_pose_.axis = {0, 1, 0};  // A map turns about no other.
    }
    return light;
}

std::string DrawnScene::json(const Pose& pose) const {
    Json scene = scene_;
    scene["units"] = pose.units;
    restate(scene["camera"], pose);
    for (Json& light : scene["lights"]) {
        restate(light, pose);
    }
    for (Json& shape : scene["shapes"]) {
        // A shape that a material measures in, or that has no lengths to restate, is scaled whole.
        if (has_object_units_ || shape["type"] == "mesh" || shape["material"] == "floor") {
            shape["transform"].push_back({{"scale", 1 / pose.mm_per_unit}});
        } else {
            restate(shape, pose);
        }
        shape["transform"].push_back({{"rotate", pose.degrees}, {"axis", as_json(pose.axis)}});
        shape["transform"].push_back({{"translate", as_json(pose.shift / pose.mm_per_unit)}});
    }
    return scene.dump();
}

std::string DrawnScene::furnace_json() const {
    Json scene = Json::parse(json());
    scene["lights"] = Json::parse(R"([{"type": "environment", "radiance": 1}])");
    scene["materials"]["floor"]["color"] = 1;
    return scene.dump();
}

Node DrawnScene::parsed(const std::string& json) const {
    return Node::parse(json, folder_ / "drawn.json");
}

}  // namespace pellucid::testing
