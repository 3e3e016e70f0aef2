#include "core/io/image_file.h"
#include "core/lights/map_lamps.h"
#include "core/lights/types.h"

namespace pellucid {
namespace {

class UniformLight final : public Light {
public:
    explicit UniformLight(Rgb radiance) : radiance_(radiance) {}

    [[nodiscard]] LightSample sample(Vec3 /*from*/, Vec2 u) const override {
        return {Cone{}.sample(u), infinity, radiance_ / density, density};
    }
    [[nodiscard]] Emission emission(const Ray& ray) const override {
        return ray.reach < infinity ? Emission{} : Emission{radiance_, density};
    }
    [[nodiscard]] std::optional<Rgb> ambient() const override { return radiance_; }
    [[nodiscard]] bool is_even() const override { return true; }

private:
    static constexpr float density = 1 / (4 * pi);
    Rgb radiance_;
};

struct Environment {
    std::optional<Rgb> radiance;
    std::optional<std::filesystem::path> file;
    Rgb scale{1.0F};
    float rotate = 0;

    static Description<Environment> describe() {
        using S = Environment;
        return {.name = "environment",
                .summary = "Light from all around, uniform or from a map.",
                .parameters = {
                    parameter("radiance", &S::radiance, "Uniform radiance. Give this or `file`.")
                        .range(0),
                    parameter("file", &S::file,
                              "A latitude-longitude map: +Y at its top, -Z at its centre, +X three "
                              "quarters across. Negative texels count as 0."),
                    parameter("scale", &S::scale, "Multiplies the radiance.").range(0),
                    parameter("rotate", &S::rotate, "Turns the map about +Y.")
                        .range(-360, 360)
                        .unit("degrees"),
                }};
    }

    [[nodiscard]] Lights build(const Node& node, const Placement& /*placement*/) const {
        if (radiance.has_value() == file.has_value()) {
            node.fail(R"(an environment takes either "radiance" or "file")");
        }
        if (radiance) {
            return {std::make_shared<UniformLight>(*radiance * scale)};
        }
        Image map = node["file"].blaming([&] { return read_image(*file, Encoding::srgb); });
        for (Rgb& texel : map.pixels) {
            texel = max(texel, 0.0F) * scale;
        }
        const LatLong grid{map.width, map.height, rotate / 360};
        Lights lights;
        for (MapPart& part : split_off_lamps(std::move(map), grid)) {
            lights.push_back(std::make_shared<MapLight>(grid, std::move(part)));
        }
        return lights;
    }
};

}  // namespace

void add_environment_light(LightCatalog& catalog) { catalog.add<Environment>(); }

}  // namespace pellucid
