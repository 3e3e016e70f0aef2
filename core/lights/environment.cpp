#include "core/image/lookup.h"
#include "core/io/image_file.h"
#include "core/lights/types.h"
#include "core/sampling/distribution.h"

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
    [[nodiscard]] bool is_uniform() const override { return true; }

private:
    static constexpr float density = 1 / (4 * pi);
    Rgb radiance_;
};

/// A latitude-longitude map, sampled in proportion to its brightness.
class MapLight final : public Light {
public:
    MapLight(Image map, float turn) : map_(std::move(map)), turn_(turn) {
        std::vector<double> row_weights;
        std::vector<double> weights(map_.width);
        for (int y = 0; y < map_.height; ++y) {
            for (int x = 0; x < map_.width; ++x) {
                weights[x] = mean_over_texel(x, y);
            }
            columns_.emplace_back(weights);
            row_weights.push_back(columns_.back().total() * std::sin(pi * (y + 0.5) / map_.height));
        }
        rows_ = Distribution(row_weights);
    }

    [[nodiscard]] LightSample sample(Vec3 /*from*/, Vec2 u) const override {
        const Distribution::Pick row = rows_.sample(u.y);
        const Distribution::Pick column = columns_[row.bin].sample(u.x);
        const Vec2 at{
            (static_cast<float>(column.bin) + column.within) / static_cast<float>(map_.width),
            (static_cast<float>(row.bin) + row.within) / static_cast<float>(map_.height)};
        const float sine = std::sin(pi * at.y);
        const Vec3 ring = around_z(sine, at.x - 0.5F - turn_, std::cos(pi * at.y));
        const float density = density_of(column.bin, row.bin, sine);
        return {{ring.y, ring.z, -ring.x}, infinity, radiance(at) / density, density};
    }

    [[nodiscard]] Emission emission(const Ray& ray) const override {
        if (ray.reach < infinity) {
            return {};
        }
        const Vec3 d = ray.direction;
        const float sine = std::sqrt(square(d.x) + square(d.z));
        const float across = std::atan2(d.x, -d.z) / (2 * pi) + 0.5F + turn_;
        const Vec2 at{across - std::floor(across), std::atan2(sine, d.y) / pi};
        const auto texel = [](float position, int size) {
            return std::min(static_cast<int>(position * static_cast<float>(size)), size - 1);
        };
        return {radiance(at), density_of(texel(at.x, map_.width), texel(at.y, map_.height), sine)};
    }

private:
    [[nodiscard]] Rgb radiance(Vec2 at) const {
        return interpolate(map_, at, Edge::repeat, Edge::clamp);
    }

    /// Interpolation spreads an eighth of a texel's light into each neighbour along each axis.
    [[nodiscard]] float mean_over_texel(int x, int y) const {
        const auto along_row = [&](int row) {
            const auto at = [&](int column) {
                return sum(map_.at(wrap_index(column, map_.width, Edge::repeat),
                                   wrap_index(row, map_.height, Edge::clamp)));
            };
            return (at(x - 1) + 6 * at(x) + at(x + 1)) / 8;
        };
        return (along_row(y - 1) + 6 * along_row(y) + along_row(y + 1)) / 8;
    }

    [[nodiscard]] float density_of(int x, int y, float sine) const {
        const float solid_angle =
            2 * pi * pi * std::max(sine, 1e-7F) / static_cast<float>(map_.pixels.size());
        return rows_.probability(y) * columns_[y].probability(x) / solid_angle;
    }

    Image map_;
    float turn_;  // About +Y, as a share of a full turn.
    Distribution rows_;
    std::vector<Distribution> columns_;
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
        return {std::make_shared<MapLight>(std::move(map), rotate / 360)};
    }
};

}  // namespace

void add_environment_light(LightCatalog& catalog) { catalog.add<Environment>(); }

}  // namespace pellucid
