#include "integrators/connection/beam_search.h"

#include "core/geometry/facet.h"
#include "core/geometry/triangle.h"
#include "integrators/connection/beam_sieve.h"

// Angles here are chords: distances between unit vectors.

namespace pellucid {
namespace {

/// Ways in are sought up to this many mean free paths longer than the shortest that there could
/// be. One that is longer still is too dim to be a firefly when it is found by chance.
constexpr float furthest_way = 8;
/// A bright beam is sharp when it is known to within this share of the light's own width.
constexpr float sharp_share = 0.3F;
/// A slightly rough face is looked for within this many widths of its lobe.
constexpr float lobe_widths = 3;
/// Past this many patches, ever blunter beams will do. That bounds the work on a fine, bumpy mesh.
constexpr float many_patches = 1024;
/// A triangle is split no more often than this, as it would be by a point right under it.
constexpr int most_splits = 16;
/// Normals that spread less than this differ only by rounding.
constexpr float flat = 1e-5F;

/// The directions in which a patch shows the light from inside.
struct Beam {
    Vec3 axis;
    float slack = 0;     // How far from the axis the light's centre may be.
    float reach = 0;     // And any of its light.
    float steepest = 0;  // The greatest cosine at which that meets the patch.
    float bend = 0;      // How far the beam turns as the normal does.
    float size = 0;      // The patch's radius over its distance.
    float enough = 0;    // The slack that would do.

    [[nodiscard]] bool is_sharp() const { return slack <= enough; }
};

/// Whether a cone from the origin may meet a ball.
bool meets_ball(Vec3 axis, float chord, Vec3 centre, float radius) {
    const float along = dot(centre, axis);
    const float cosine = 1 - square(chord) / 2;
    const float room = radius + along * chord * (1 - square(chord) / 8);
    return cosine <= 0 ||
           (room >= 0 && squared_length(centre - axis * along) * square(cosine) <= square(room));
}

/// The direction to a lamp, from where its light must cross a plane to get to the origin. The plane
/// is `depth` from the origin along its normal, and the lamp is beyond it.
Vec3 across_plane(Vec3 lamp, Vec3 normal, float depth, float eta) {
    const float height = dot(lamp, normal) - depth;
    const Vec3 aside = lamp - normal * dot(lamp, normal);
    const float span = length(aside);
    // The span that the two legs cover is concave in the tangent of the angle of incidence, so
    // Newton's method closes in on it from below.
    float tangent = 0;
    for (float step = 1; step > 1e-3F * tangent && step > 1e-6F; tangent += step) {
        const float base = square(eta) + (square(eta) - 1) * square(tangent);
        const float inside = depth / std::sqrt(base);
        step = (span - (height + inside) * tangent) / (height + inside * square(eta) / base);
    }
    return normalize(normal + normalize_or(aside, {}) * tangent);
}

class Search {
public:
    Search(const Shape& shape, const InnerPoint& from, const Goal& goal, const Boundary& boundary,
           const Cone& possible, std::vector<Aim>& aims)
        : shape_(shape),
          origin_(from.position),
          goal_(goal),
          possible_(possible.axis),
          possible_chord_(std::sqrt(2 * possible.versine)),
          eta_(boundary.ior),
          shrink_(1 / eta_),
          alpha_(boundary.alpha()),
          light_(1.01F * std::sqrt(2 * goal.cone.versine)),
          sharp_(sharp_share * (light_ + alpha_ * (eta_ - 1)) / eta_),
          extinction_(least_extinction(from.layers)),
          depth_(from.surface.depth),
          range_(depth_ + furthest_way / extinction_),
          aims_(aims),
          sieve_{origin_,
                 goal.centre ? *goal.centre - origin_ : goal.cone.axis,
                 goal.centre.has_value(),
                 eta_,
                 light_,
                 lobe_widths * alpha_,
                 range_} {}

    [[nodiscard]] std::uint32_t sift(const Patches& patches) const { return sieve_.sift(patches); }

    /// Whether to look at the patch's halves.
    bool enter(const Patch& patch) {
        if (squared_length(patch.centre - origin_) < square(3 * patch.radius)) {
            return true;  // It looks too large to aim at.
        }
        const std::optional<Beam> beam = beam_of(patch);
        // A large patch may be flat, yet mostly not lie where its ball does.
        return beam && !settle(patch, *beam, beam->is_sharp() && beam->size < 8 * beam->enough);
    }

    void arrive(const Patch& patch, std::uint32_t triangle) {
        const float depth = dot(patch.centre - origin_, patch.normal);
        if (std::abs(depth) > range_ + patch.spread * patch.radius || turns_its_back(patch)) {
            return;
        }
        const std::optional<Beam> beam = beam_of(patch);
        if (!beam) {
            return;
        }
        const Corners corners = shape_.corners(triangle);
        if (!meets_triangle(*beam, corners) || settle(patch, *beam, beam->is_sharp())) {
            return;
        }
        const Facet facet = Facet::of(shape_, triangle);
        const Vec3 face_normal = normalize_or(shape_.face_normal(triangle), patch.normal);
        const auto [to_light, parallax] = sight(patch);
        const float height = dot(to_light, face_normal);
        const float doubt = light_ + parallax + lobe_widths * alpha_;
        if (height > -doubt) {
            narrow(facet, {}, 0);
        }
        // A ray that a shading normal sends under the face is mirrored in it, and may then find a
        // light that grazes the face.
        if (height > -doubt && height < 2 * patch.spread + doubt &&
            square(patch.spread) > beam->enough / 2) {
            narrow(facet, face_normal, 0);
        }
    }

private:
    // NOLINTNEXTLINE(misc-no-recursion): `most_splits` bounds the depth.
    void narrow(const Facet& facet, Vec3 mirror_normal, int splits) {
        const Patch patch = facet.bounds();
        const std::optional<Beam> beam = beam_of(patch, mirror_normal);
        if (!beam || !meets_triangle(*beam, facet.corners) ||
            settle(patch, *beam, beam->is_sharp() || splits == most_splits)) {
            return;
        }
        // Mostly the beam crosses only a small part. That shrinks in bounded steps, lest rounding
        // flatten it.
        const Vec3 least = least_weights(*beam, facet.corners);
        if (const float cut = least.x + least.y + least.z; cut > 0.5F) {
            narrow(facet.part(least * std::min(0.97F / cut, 1.0F)), mirror_normal, splits + 1);
            return;
        }
        for (const Facet& quarter : facet.quarters()) {
            if (meets_triangle(*beam, quarter.corners)) {
                narrow(quarter, mirror_normal, splits + 1);
            }
        }
    }

    struct Sight {
        Vec3 to_light;
        float parallax = 0;  // How far that varies over the part of a patch that matters.
    };

    [[nodiscard]] Sight sight(const Patch& patch) const {
        if (!goal_.centre) {
            return {goal_.cone.axis};
        }
        const float depth = dot(patch.centre - origin_, patch.normal);
        if (patch.spread < flat && depth > 0 &&
            dot(*goal_.centre - patch.centre, patch.normal) > flat * depth) {
            return {across_plane(*goal_.centre - origin_, patch.normal, depth, eta_)};
        }
        const Vec3 middle = patch.radius < range_ ? patch.centre : origin_;
        const float sine = std::min(patch.radius, range_) / length(*goal_.centre - middle);
        return {goal_.seen_from(middle).axis, sine < 0.5F ? 1.05F * sine : 2};
    }

    /// Whether a lamp is wholly behind a patch, which `sight` is too vague to tell if it is near.
    [[nodiscard]] bool turns_its_back(const Patch& patch) const {
        if (!goal_.centre) {
            return false;
        }
        const Vec3 to_lamp = *goal_.centre - patch.centre;
        return dot(to_lamp, patch.normal) + (length(to_lamp) + 2 * patch.radius) *
                                                (patch.spread + light_ + lobe_widths * alpha_) <
               0;
    }

    /// The refracted cosine, times eta.
    [[nodiscard]] float rise(float cosine) const {
        return std::sqrt(square(eta_) - 1 + square(cosine));
    }

    /// There is none if it surely misses the point.
    std::optional<Beam> beam_of(const Patch& patch, Vec3 mirror_normal = {}) {
        ++patches_;
        const Vec3 offset = patch.centre - origin_;
        if (squared_length(offset) > square(range_ + patch.radius) ||
            !meets_ball(possible_, possible_chord_, offset, patch.radius)) {
            return std::nullopt;
        }
        const auto [from_patch, shift] = sight(patch);
        const Vec3 to_light = mirror(from_patch, mirror_normal);
        const float facing = dot(to_light, patch.normal);
        const float doubt = patch.spread + shift;
        Beam beam;
        beam.steepest = std::min(facing + doubt + light_ + lobe_widths * alpha_, 1.0F);
        if (beam.steepest <= 0) {
            return std::nullopt;
        }
        // Snell's law, and its derivative at the most oblique of the normals.
        const float oblique = std::min(facing, std::max(facing - doubt, 0.0F));
        beam.axis = (to_light + patch.normal * (rise(facing) - facing)) * shrink_;
        beam.bend = 1 - oblique / rise(oblique);
        beam.slack = beam.bend * patch.spread + shift * shrink_;
        beam.reach = beam.slack + light_ * shrink_ + lobe_widths * alpha_ * beam.bend;
        if (!meets_ball(beam.axis, beam.reach, offset, patch.radius)) {
            return std::nullopt;
        }
        // A beam that comes far, or at a grazing angle, is dim, so a poor aim adds little noise.
        const float distance = length(offset);
        const float detour = extinction_ * (distance - patch.radius - depth_) - 1;
        beam.enough = sharp_ * square(square(1 + std::max(detour, 0.0F) / 4)) *
                      std::max(0.4F / beam.steepest, 1.0F) * (1 + square(patches_ / many_patches));
        beam.size = patch.radius / distance;
        return beam;
    }

    /// Whether a ray from the point, within the beam, may leave through a triangle.
    [[nodiscard]] bool meets_triangle(const Beam& beam, const Corners& p) const {
        for (int i = 0; i < 3; ++i) {
            const Vec3 inward = cross(p[i] - origin_, p[(i + 1) % 3] - p[i]);
            const float inside = dot(inward, beam.axis);
            if (inside < 0 && square(inside) > square(beam.reach) * squared_length(inward)) {
                return false;
            }
        }
        return dot(p[0] - origin_, area_normal(p)) >= 0;
    }

    /// Lower bounds on the barycentric weights at which a beam crosses a triangle.
    [[nodiscard]] Vec3 least_weights(const Beam& beam, const Corners& p) const {
        const Vec3 normal = area_normal(p);
        const float approach = dot(normal, beam.axis);
        const float least_approach = approach - beam.reach * length(normal);
        if (least_approach <= 0) {
            return {};
        }
        const auto opposite = [&](Vec3 from, Vec3 to) {
            const Vec3 inward = cross(from - origin_, to - from);
            const float weight = dot(inward, beam.axis) / approach;
            return std::max(weight - beam.reach * length(inward - normal * weight) / least_approach,
                            0.0F);
        };
        return {opposite(p[1], p[2]), opposite(p[2], p[0]), opposite(p[0], p[1])};
    }

    /// Aims at a patch and returns true, unless it is better split.
    bool settle(const Patch& patch, const Beam& beam, bool is_sharp) {
        if (!is_sharp && beam.size > 2 * beam.enough) {
            return false;
        }
        const Vec3 offset = patch.centre - origin_;
        const float distance = length(offset);
        const float width = beam.slack + light_ * shrink_;
        const float cosine = dot(beam.axis, patch.normal);
        const float way = std::clamp(dot(offset, patch.normal) / cosine, distance - patch.radius,
                                     distance + patch.radius);

        Aim aim{{normalize(beam.axis), std::min(square(width) / 2, 2.0F)},
                square(alpha_ * beam.bend) / 2,
                patch.normal,
                std::clamp(2 * beam.steepest, 0.02F, 1.0F) *
                    std::min(square(beam.size / beam.reach), 1.0F) *
                    std::exp(-std::clamp(extinction_ * way / 2, 0.0F, furthest_way))};
        if (!is_sharp && beam.size < std::min(width, 1.0F)) {
            aim.core = Cone::of_sine(offset / distance, beam.size);
        } else if (width < 0.5F) {
            // Refraction flattens the image of an oblique light, and curves it a little.
            const float flattening = beam.steepest / rise(beam.steepest);
            aim.squeeze = std::min((beam.slack + light_ * flattening + square(light_) / 2 +
                                    lobe_widths * alpha_ * beam.bend) /
                                       width,
                                   1.0F);
        }
        aims_.push_back(aim);
        return true;
    }

    const Shape& shape_;
    Vec3 origin_;
    const Goal& goal_;
    Vec3 possible_;
    float possible_chord_;
    float eta_;
    float shrink_;  // 1 / eta
    float alpha_;
    float light_;  // Its radius, with a margin for rounding.
    float sharp_;
    float extinction_;
    float depth_;  // mm
    float range_;  // mm
    float patches_ = 0;
    std::vector<Aim>& aims_;
    BeamSieve sieve_;
};

}  // namespace

void search_beams(const Stage& stage, const InnerPoint& from, const Boundary& boundary,
                  const Goal& goal, const Cone& possible, std::vector<Aim>& aims) {
    const std::uint32_t body = from.enclosure.innermost().body;
    Search search(stage.geometry.shape(body), from, goal, boundary, possible, aims);
    stage.geometry.patches(body).search(search);
}

}  // namespace pellucid
