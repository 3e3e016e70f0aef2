#include "core/geometry/goldfish.h"

#include <array>
#include <vector>

// The fish is modelled as clay would be: a ball is stretched into a body, the face and the pearls
// are pressed into it, and the band round its outline is pinched and drawn out into fins. Lengths
// are mm. The numbers are a matter of taste, except where a comment says otherwise.

namespace pellucid {
namespace {

constexpr Vec3d body_radii{19.5, 16.5, 13.5};
constexpr double root_degrees = 72;  // From the middle of a flank to where the pinch starts.
constexpr double rim_radius = 0.25;  // Half the thickness of a fin's edge.
constexpr double floor_height = -13.8;

double ease(double from, double to, double x) {
    const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

/// max(x, 0), with the corner rounded off over `width` to either side.
double soft_ramp(double x, double width) {
    return x >= width ? x : square(std::max(x + width, 0.0)) / (4 * width);
}

/// 1 at x = 0, falling smoothly to nothing at x = -1 and 1.
double bell(double x) { return std::abs(x) < 1 ? square(1 - x * x) * (1 - x * x) : 0; }

Vec3d heading(double degrees) {
    return {std::cos(radians(degrees)), std::sin(radians(degrees)), 0};
}

// The body

/// The scale of the cross-section, from the tail (x = -1) to the nose (x = 1).
double girth(double x) { return 1 - 0.42 * ease(0.1, -1.3, x) - 0.12 * ease(0.1, 1.3, x); }

/// Takes a point of the unit sphere to the bare body.
Vec3d body_point(Vec3d ball) {
    const double tail = square(soft_ramp(-ball.x, 0.5));
    return {body_radii.x * ball.x - 2 * tail, body_radii.y * ball.y * girth(ball.x) + 3 * tail,
            body_radii.z * ball.z * girth(ball.x)};
}

// The carving

/// A ball sunk into the body until only `height` of it shows.
struct Bump {
    Vec3d centre;  // On the bare body.
    double radius = 0;
    double height = 0;

    [[nodiscard]] double relief(Vec3d point) const {
        const double squared = squared_length(point - centre);
        if (squared >= square(radius)) {
            return 0;
        }
        const double fillet = std::min(0.3, 0.9 * (radius - height));
        return soft_ramp(std::sqrt(square(radius) - squared) - (radius - height), fillet);
    }
};

/// The point of the bare body over (x, y) of the unit disc.
Vec3d on_flank(double x, double y) { return body_point({x, y, std::sqrt(1 - x * x - y * y)}); }

/// Staggered rows of pearls that stream back from the gill and dwindle towards the tail.
std::vector<Bump> make_pearls() {
    std::vector<Bump> pearls;
    double azimuth = 4;  // Degrees about Y, from the middle of the flank towards the nose.
    for (int column = 0; column < 6; ++column) {
        const double radius = 2.7 - 0.3 * column;
        const int count = column % 2 == 0 ? 5 : 4;
        for (int row = 0; row < count; ++row) {
            const double across = row - (count - 1) / 2.0;
            const double y = std::sin(radians(across * (19 - 1.3 * column)));
            const double x =
                std::sin(radians(azimuth + 1.2 * square(across))) * std::sqrt(1 - y * y);
            const double size = radius * (1 - 0.042 * square(across));
            pearls.push_back({on_flank(x, y), size, 0.38 * size});
        }
        azimuth -= 3.9 * radius + 2.2;
    }
    return pearls;
}

/// The gill cover rises from the face and drops into a crease along an arc round the nose.
double gill_relief(Vec3d point) {
    const double ahead = 16.5 - length(Vec3d{point.x - 21.5, point.y, 0});
    const double cover = 0.9 * ease(-0.5, 1.3, ahead) * ease(9, 1, ahead);
    const double crease = 0.55 * bell((ahead + 0.3) / 1.3);
    return (cover - crease) * ease(4, 11, point.z);
}

double eye_relief(Vec3d point) {
    static const Bump eye{on_flank(0.67, 0.23), 3.2, 1.6};
    const double lid = 0.45 * bell((length(point - eye.centre) - 3.3) / 1.2);
    return eye.relief(point) + lid;
}

double mouth_relief(Vec3d point) {
    const double above = point.y + 2.2 - 0.045 * square(point.z);
    const double lips = 1.25 * bell(above / 3.8) - 1.2 * bell(above / 1.2);
    return lips * ease(16.2, 19.2, point.x);
}

/// How far the carving stands out from the bare body.
double relief(Vec3d point) {
    static const std::vector<Bump> pearls = make_pearls();
    static const Bump cheek{on_flank(0.58, -0.27), 8, 0.6};
    double height =
        gill_relief(point) + eye_relief(point) + mouth_relief(point) + cheek.relief(point);
    for (const Bump& pearl : pearls) {
        height += pearl.relief(point);
    }
    return height;
}

Vec3d carved_point(Vec3d ball) {
    const Vec3d bare = body_point(ball);
    const Vec3d outward =
        normalize(Vec3d{ball.x / body_radii.x, ball.y / body_radii.y, ball.z / body_radii.z});
    Vec3d point = bare + outward * relief(bare);
    // The belly is pressed flat, all but a trace that keeps the triangles there apart.
    point.y += 0.98 * soft_ramp(floor_height - point.y, 0.8);
    return point;
}

// The fins

/// The line along which the outline is drawn out at one place: an arc of a parabola.
struct FinRay {
    double length = 0;
    double degrees = 0;  // The way from its root to its tip.
    double curl = 0;     // How far it bows to the right of that way, as a share of its length.
};

/// The control points of a closed B-spline, one every 10 degrees round the outline.
// clang-format off
constexpr std::array<FinRay, 36> fin_rays{{
    // The brow.
    {0, 0, 0}, {0, 10, 0}, {0, 25, 0}, {0, 45, 0}, {0, 70, 0}, {0, 90, 0},
    // The sail on the back.
    {2, 96, 0.08}, {10, 107, 0.13}, {25, 126, 0.21}, {21, 130, 0.2}, {16, 131, 0.18},
    {12.5, 133, 0.16}, {9, 133, 0.14}, {3, 128, 0.12}, {0, 118, 0.1},
    // The tail.
    {12, 118, 0.1}, {33, 137, 0.15}, {20, 156, 0.11}, {12, 177, 0.03}, {18, 195, -0.07},
    {27.5, 210, -0.14}, {8, 230, -0.11}, {0, 242, -0.1},
    // The belly and the chin.
    {0, 245, 0}, {0, 250, 0}, {0, 255, 0}, {0, 260, 0}, {0, 270, 0}, {0, 280, 0}, {0, 290, 0},
    {0, 300, 0}, {0, 310, 0}, {0, 320, 0}, {0, 330, 0}, {0, 340, 0}, {0, 350, 0},
}};
// clang-format on

FinRay fin_ray(double degrees) {
    const auto span = static_cast<std::size_t>(degrees / 10);
    const double t = degrees / 10 - static_cast<double>(span);
    const double s = 1 - t;
    const std::array weights{s * s * s, 4 - 3 * t * t * (1 + s), 4 - 3 * s * s * (1 + t),
                             t * t * t};
    FinRay ray;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const FinRay& control = fin_rays[(span + i + fin_rays.size() - 1) % fin_rays.size()];
        ray.length += control.length * weights[i] / 6;
        ray.degrees += control.degrees * weights[i] / 6;
        ray.curl += control.curl * weights[i] / 6;
    }
    return ray;
}

/// The point of the unit sphere at this height over the XY plane.
Vec3d ball_point(double z, double degrees) {
    return heading(degrees) * std::sqrt(1 - z * z) + Vec3d{0, 0, z};
}

/// Mirrors a point of the front flank, and swings both sideways as a swimming fish does, plus
/// `pleat`. They move alike, so they cannot cross.
FlankPoints both_flanks(Vec3d point, double pleat) {
    const double aft = soft_ramp(-8 - point.x, 8);
    const double middle = pleat + 0.004 * square(aft) * (0.8 + 0.9 * std::sin(0.11 * point.y));
    return {.front = {point.x, point.y, middle + point.z},
            .back = {point.x, point.y, middle - point.z}};
}

/// A point on a fin, and how far the fin's pleats take it sideways.
struct FinPoint {
    Vec3d position;
    double pleat = 0;
};

/// `across` is 0 at the root and 1 at the rim. `fullness` scales the thickness.
FinPoint fin_point(double across, double fullness, double degrees) {
    const FinRay ray = fin_ray(degrees);
    const double rib_phase = radians(degrees) * 60;
    const double rib_strength = ease(3, 13, ray.length);
    const double rib = 0.35 * rib_strength * std::cos(rib_phase) * ease(0.1, 0.6, across);

    // Heights on the unit sphere, which the body's width at this place scales to mm.
    const double root_z = std::cos(radians(root_degrees));
    const double rim_z = rim_radius / (body_radii.z * girth(heading(degrees).x));
    const double z = rim_z + (root_z - rim_z) * std::pow(1 - across, 1.6) * (1 + rib);

    // The pull starts at zero speed, so the fin leaves the body in a fillet.
    const double pull = across * across * (2 - across);
    const double reach = ray.length * pull;
    const double bow = 2 * ray.curl * reach * (1 - pull);
    // Towards the rim there is no thickness to carve ribs from, so they run on as pleats. A quarter
    // of a wave out of step, these favour neither flank.
    return {.position = carved_point(ball_point(z * fullness, degrees)) +
                        heading(ray.degrees) * reach + heading(ray.degrees - 90) * bow,
            .pleat = 0.012 * reach * rib_strength * std::sin(rib_phase)};
}

/// Rounds off the edge of a fin as `turn` goes from 0 to 90 degrees.
FinPoint rim_point(double turn, double degrees) {
    const Vec3d along =
        fin_point(1, 0, degrees + 0.1).position - fin_point(1, 0, degrees + 359.9).position;
    const Vec3d outward = normalize(Vec3d{along.y, -along.x, 0});
    const double radius = rim_radius * ease(0, 8, fin_ray(degrees).length);  // None without a fin.
    FinPoint point = fin_point(1, std::cos(radians(turn)), degrees);
    point.position += outward * (radius * std::sin(radians(turn)));
    return point;
}

}  // namespace

FlankPoints goldfish_surface(double radius, double degrees) {
    if (radius > 1) {
        const FinPoint point =
            radius > 2 ? rim_point(90 * (radius - 2), degrees) : fin_point(radius - 1, 1, degrees);
        return both_flanks(point.position, point.pleat);
    }
    const double z = std::cos(radians(root_degrees * radius));
    return both_flanks(carved_point(ball_point(z, degrees)), 0);
}

}  // namespace pellucid
