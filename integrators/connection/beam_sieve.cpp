#include "integrators/connection/beam_sieve.h"

// Highway compiles this file once for each instruction set, and picks the best at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "integrators/connection/beam_sieve.cpp"
#include <hwy/foreach_target.h>  // Must come first.

#include "core/math/simd.h"

HWY_BEFORE_NAMESPACE();
namespace pellucid::HWY_NAMESPACE {

std::uint32_t sift_patches(const BeamSieve& sieve, const Patches& patches) {
    const float distance = sieve.is_near ? length(sieve.to_light) : 1;
    const Vector to_light = all(sieve.to_light / distance);
    const auto rise = [&](Float cosine) HWY_ATTR {
        return hn::Sqrt(all(square(sieve.eta) - 1) + cosine * cosine);
    };
    std::uint32_t left = 0;
    for (int first = 0; first < bundle_size; first += register_width()) {
        const Vector offset = load_vector(patches.centre, first) - all(sieve.origin);
        const Vector normal = load_vector(patches.normal, first);
        const Float radius = load(patches.radius, first);
        const Float spread = load(patches.spread, first);
        const Float away = hn::Sqrt(dot(offset, offset));

        // A near light looks different from the patch.
        const Float sine =
            hn::Min(away + radius, all(sieve.range)) * all(sieve.is_near ? 1 / distance : 0);
        const Float shift = hn::IfThenElse(sine < all(0.5F), sine * all(1.05F), all(2));
        const Float facing = dot(to_light, normal);
        const Float doubt = spread + shift;

        // Snell's law, and its derivative at the most oblique of the normals.
        const Vector scaled_axis = add_scaled(to_light, normal, rise(facing) - facing);
        const Float oblique = hn::Min(facing, hn::Max(facing - doubt, all(0)));
        const Float chord = (all(1) - oblique / rise(oblique)) * (spread + all(sieve.lobe)) +
                            (shift + all(sieve.light)) * all(1 / sieve.eta);

        const Float along = dot(offset, scaled_axis) * all(1 / sieve.eta);
        const Vector aside = add_scaled(offset, scaled_axis, along * all(-1 / sieve.eta));
        const Float cosine = all(1) - chord * chord * all(0.5F);
        const Float room = radius + along * chord * (all(1) - chord * chord * all(0.125F));
        const Mask meets = hn::Or(cosine <= all(0), hn::Sqrt(dot(aside, aside)) * cosine <= room);
        const Mask is_lit = facing + doubt + all(sieve.light + sieve.lobe) > all(0);
        left |= bits_of(hn::And(hn::And(meets, is_lit), away <= radius + all(sieve.range)))
                << first;
    }
    return left;
}

}  // namespace pellucid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pellucid {

HWY_EXPORT(sift_patches);

std::uint32_t BeamSieve::sift(const Patches& patches) const {
    return HWY_DYNAMIC_DISPATCH(sift_patches)(*this, patches);
}

}  // namespace pellucid
#endif
