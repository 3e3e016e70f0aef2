#include "core/textures/combination.h"
#include "core/textures/layout.h"

namespace pellucid {
namespace {

float wave(double cycles, float phase) {
    return std::sin(2 * pi * static_cast<float>(cycles - std::floor(cycles)) + phase);
}

struct Sine : Placed {
    double frequency = 3;
    Direction direction{{1, 0, 0}};
    float phase = 0;

    static Description<Sine> describe() {
        return {.name = "sine",
                .summary = "Parallel waves from -1 to 1.",
                .parameters = {
                    parameter("frequency", &Sine::frequency, "Waves per unit.").range(0, 1e6),
                    parameter("direction", &Sine::direction, "Across the waves. In UV, X is u."),
                    parameter("phase", &Sine::phase, "Added to the sine's angle.").unit("radians"),
                }};
    }

    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding /*by_use*/) const {
        // With the direction in the frequencies, a blur along the crests takes nothing away.
        const Layout layout(*this, PerAxis(direction.unit * frequency));
        const Vec3d counts{direction.unit.x != 0 ? 1.0 : 0, direction.unit.y != 0 ? 1.0 : 0,
                           direction.unit.z != 0 ? 1.0 : 0};
        return laid_out(layout, 1 / grains_per_wave,
                        [counts, phase = phase](Vec3d point, float width) {
                            return wave(dot(point, counts), phase) * left_of_wave(width);
                        });
    }
};

struct Ripple : Placed {
    float freq1 = 5;
    float freq2 = 5;
    float phase1 = 0;
    float phase2 = 0;

    static Description<Ripple> describe() {
        using S = Ripple;
        return {.name = "ripple",
                .summary = "Rings times spokes about (0.5, 0.5), from -1 to 1.",
                .parameters = {
                    parameter("freq1", &S::freq1, "Rings per unit.").range(0, 1e6),
                    parameter("freq2", &S::freq2, "Spokes per half turn.").range(0, 1e6),
                    parameter("phase1", &S::phase1, "Of the rings.").unit("radians"),
                    parameter("phase2", &S::phase2, "Of the spokes.").unit("radians"),
                }};
    }

    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding /*by_use*/) const {
        const float step = 1 / (grains_per_wave * std::max({freq1, 4 * freq2, 1.0F}));
        return laid_out(Layout(*this, {}), step, [own = *this](Vec3d point, float width) {
            const double radius = std::hypot(point.x - 0.5, point.y - 0.5);
            const double half_turns = std::atan2(point.y - 0.5, point.x - 0.5) / std::numbers::pi;
            // The spokes crowd together towards the centre.
            const float spokes_per_unit =
                own.freq2 / (pi * std::max(static_cast<float>(radius), 1e-9F));
            return wave(radius * own.freq1, own.phase1) * wave(half_turns * own.freq2, own.phase2) *
                   left_of_wave(width * std::max(own.freq1, spokes_per_unit));
        });
    }
};

/// A pattern from 0 to 1 that shows two textures.
struct TwoToned : Placed {
    Operand a;
    Operand b{Rgb{1.0F}};

    [[nodiscard]] PatternPointer toned(PatternPointer amount, Encoding by_use) const {
        return mixed(a.build(by_use), b.build(by_use), Texture(std::move(amount), {0, 1}));
    }
};

/// The mean, over a width, of the wave that is 1 from 0 to 1 and -1 from 1 to 2.
float square_wave(double x, float width) {
    const auto in_period = [](double at) { return at - 2 * std::floor(at / 2); };
    const auto integral = [&](double to) { return 1 - std::abs(in_period(to) - 1); };
    if (width < 1e-6F) {
        return in_period(x) < 1 ? 1 : -1;
    }
    return static_cast<float>((integral(x + width / 2) - integral(x - width / 2)) / width);
}

struct Checker : TwoToned {
    PerAxis frequency{8};

    static Description<Checker> describe() {
        using S = Checker;
        return {.name = "checker",
                .summary = "Squares or cubes of two kinds.",
                .parameters = {
                    parameter("frequency", &S::frequency, "Squares per unit.").range(0, 1e6),
                    parameter("a", &S::a, "Fills the square that starts at the origin."),
                    parameter("b", &S::b, "Fills its neighbours."),
                }};
    }

    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding by_use) const {
        const auto value = [is_flat = space == Space::uv](Vec3d point, float width) {
            constexpr double nudge = 1e-4;  // A face that lies between two cubes keeps to one.
            float sign = 1;
            for (int axis = 0; axis < (is_flat ? 2 : 3); ++axis) {
                sign *= square_wave(point[axis] + nudge, width);
            }
            return (1 - sign) / 2;
        };
        return toned(laid_out(Layout(*this, frequency), 2 / grains_per_wave, value), by_use);
    }
};

struct Gradient : TwoToned {
    enum class Form { linear, radial };
    std::vector<double> from{0, 0, 0};
    std::vector<double> to{1, 0, 0};
    Form form = Form::linear;

    static Description<Gradient> describe() {
        using S = Gradient;
        return {
            .name = "gradient",
            .summary = "An even change from `a` to `b` between two points, and none beyond.",
            .parameters = {
                parameter("from", &S::from, "A point of 2 or 3 numbers. Default: the origin."),
                parameter("to", &S::to, "Another. Default: 1 along u or X."),
                choice("form", &S::form, {"linear", "radial"}, "`radial` spreads out from `from`."),
                parameter("a", &S::a, "The value at `from`."),
                parameter("b", &S::b, "The value at `to`."),
            }};
    }

    [[nodiscard]] PatternPointer build(const Node& node, Encoding by_use) const {
        const auto point_of = [&](const std::vector<double>& numbers, const char* key) {
            if (numbers.size() != 2 && numbers.size() != 3) {
                node[key].fail_expecting("a list of 2 or 3 numbers");
            }
            return Vec3d{numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0};
        };
        const Vec3d start = point_of(from, "from");
        const Vec3d span = point_of(to, "to") - start;
        if (length(span) < 1 / Range::huge) {
            node.fail(R"("from" and "to" are the same point; move one of them)");
        }
        const auto value = [start, span, form = form](Vec3d point, float /*width*/) {
            return static_cast<float>(form == Form::linear
                                          ? dot(point - start, span) / squared_length(span)
                                          : length(point - start) / length(span));
        };
        return toned(laid_out(Layout(*this, {}), static_cast<float>(length(span)) / 1024, value),
                     by_use);
    }
};

}  // namespace

void add_regular_textures(TextureCatalog& catalog) {
    catalog.add<Sine>().add<Ripple>().add<Checker>().add<Gradient>();
}

}  // namespace pellucid
