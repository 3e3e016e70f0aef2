#include "integrators/walk/lanes.h"

// Highway compiles this file once for each instruction set, and picks the best at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "integrators/walk/lanes.cpp"
#include <hwy/foreach_target.h>  // Must come first.

#include <hwy/contrib/math/math-inl.h>

#include "core/math/simd.h"

HWY_BEFORE_NAMESPACE();
namespace pellucid::HWY_NAMESPACE {
namespace {

constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr hn::RebindToSigned<decltype(floats)> integers;
using Word = hn::Vec<decltype(words)>;

/// A collision is favoured as if g were this much smaller, since its beam is only a guess.
constexpr float beam_blur = 0.9F;
constexpr float least_favour = 0.1F;

/// As many lanes as one register holds.
struct Group {
    Lanes& lanes;
    int first;

    HWY_INLINE Float operator[](int field) const {
        return hn::Load(floats, &lanes.at(field, first));
    }
    HWY_INLINE void set(int field, Float value) const {
        hn::Store(value, floats, &lanes.at(field, first));
    }

    [[nodiscard]] HWY_INLINE Vector vector(int field) const {
        return {(*this)[field], (*this)[field + 1], (*this)[field + 2]};
    }
    HWY_INLINE void set(int field, const Vector& value) const {
        set(field, value.x);
        set(field + 1, value.y);
        set(field + 2, value.z);
    }

    /// Takes a given number, if there is one.
    [[nodiscard]] HWY_INLINE Float given_or(int which, Float drawn) const {
        const Float given = (*this)[Lanes::given_numbers + which];
        set(Lanes::given_numbers + which, all(0));
        return hn::IfThenElse(given > all(0), given, drawn);
    }

    /// Three steps of xoshiro128+ (Blackman and Vigna 2018).
    [[nodiscard]] HWY_INLINE std::array<Word, 3> draw() const {
        std::array<Word, 4> s;
        for (int i = 0; i < 4; ++i) {
            s[i] = hn::Load(words, &lanes.random[i][first]);
        }
        std::array<Word, 3> drawn;
        for (Word& word : drawn) {
            word = s[0] + s[3];
            const Word shifted = hn::ShiftLeft<9>(s[1]);
            s[2] = hn::Xor(s[2], s[0]);
            s[3] = hn::Xor(s[3], s[1]);
            s[1] = hn::Xor(s[1], s[2]);
            s[0] = hn::Xor(s[0], s[3]);
            s[2] = hn::Xor(s[2], shifted);
            s[3] = hn::RotateRight<21>(s[3]);
        }
        for (int i = 0; i < 4; ++i) {
            hn::Store(s[i], words, &lanes.random[i][first]);
        }
        return drawn;
    }
};

/// Calls `step` for each group that has a live lane, and gathers the live lanes of its masks.
template <class Step>
HWY_INLINE LaneSet for_groups(Lanes& lanes, Step step) {
    const LaneSet one_group = (LaneSet{1} << register_width()) - 1;
    LaneSet flagged = 0;
    for (int first = 0; first < Lanes::capacity; first += register_width()) {
        if (((lanes.live >> first) & one_group) != 0) {
            flagged |= LaneSet{bits_of(step(Group{lanes, first}))} << first;
        }
    }
    return flagged & lanes.live;
}

/// In (0, 1].
HWY_INLINE Float uniform(Word word) {
    return hn::ConvertTo(floats, hn::BitCast(integers, hn::ShiftRight<1>(word))) * all(0x1P-31F) +
           all(0x1P-32F);
}

/// One minus the cosine of Henyey-Greenstein scattering, in a form that also holds at g = 0.
HWY_INLINE Float sample_versine(Float g, Float u) {
    const Float ratio = (all(1) - g) / (all(1) + g * (u + u - all(1)));
    return hn::Min(all(2) * ratio * ratio * (all(1) - u) * (all(1) + g * u), all(2));
}

/// About +Z.
HWY_INLINE Vector direction_at(Float versine, Word word) {
    const Float sine = hn::Sqrt(versine * (all(2) - versine));
    // The top bit picks a half of the circle, and the others an angle in it.
    const Float y = hn::Sin(floats, (uniform(hn::ShiftLeft<1>(word)) - all(0.5F)) * all(pi));
    const Float x =
        hn::CopySignToAbs(hn::Sqrt(hn::Max(all(1) - y * y, all(0))), hn::BitCast(floats, word));
    return {x * sine, y * sine, all(1) - versine};
}

/// Carries +Z onto `axis`, rigidly, and keeps rounding from changing the length.
HWY_INLINE Vector about(const Vector& axis, const Vector& local) {
    const Float sign = hn::CopySignToAbs(all(1), axis.z);
    const Float across = local.x * axis.x + local.y * axis.y;
    const Float along = local.z - across / (all(1) + hn::Abs(axis.z));
    const Vector v{local.x + axis.x * along, local.y + axis.y * along,
                   axis.z * local.z - sign * across};
    return add_scaled(v, v, all(0.5F) - all(0.5F) * dot(v, v));
}

/// Keeps the sums from which channels with another g than the sampled one are weighed.
HWY_INLINE void tally_phase(const Group& group, Float versine) {
    const Vector g = group.vector(Lanes::channel_g);
    const Mask is_grey = hn::And(g.x == g.y, g.y == g.z);
    for (int channel = 0; channel < 3 && !hn::AllTrue(floats, is_grey); ++channel) {
        const Float own = group[Lanes::channel_g + channel];
        const Float base = (all(1) - own) * (all(1) - own) + all(2) * own * versine;
        group.set(
            Lanes::log_phase + channel,
            group[Lanes::log_phase + channel] + hn::IfThenZeroElse(is_grey, hn::Log(floats, base)));
    }
}

struct Turn {
    Vector direction;
    Float mean_free_path;  // That way.
};

/// A lane's result does not depend on which other lanes share its register.
HWY_INLINE Turn turn(const Group& group, Float u, Word azimuth) {
    Float versine = sample_versine(group[Lanes::g], u);
    Vector axis = group.vector(Lanes::direction);
    Float mean_free_path = group[Lanes::mean_free_path];

    const Float pull = group[Lanes::pull];
    if (const Mask is_guided = pull > all(0); !hn::AllFalse(floats, is_guided)) {
        const Float rate =
            (all(1) + pull) * hn::Exp(floats, u * group[Lanes::log_pull]);  // 1 - k mu
        const Float guided = hn::Clamp((rate - all(1) + pull) / pull, all(0), all(2));
        versine = hn::IfThenElse(is_guided, guided, versine);
        const Vector guide = select(group[Lanes::goes_onward] > all(0),
                                    group.vector(Lanes::guides + 3), group.vector(Lanes::guides));
        axis = select(is_guided, guide, axis);
        mean_free_path = hn::IfThenElse(is_guided, mean_free_path / rate, mean_free_path);
    }
    tally_phase(group, versine);
    return {about(axis, direction_at(versine, azimuth)), mean_free_path};
}

/// `Clearing::lets_pass`, across lanes.
HWY_INLINE Mask lets_pass(const Group& group, const Vector& direction, Float flight) {
    const Vector start = group.vector(Lanes::position) - group.vector(Lanes::centre);
    const Vector end = add_scaled(start, direction, flight);
    const Vector up = group.vector(Lanes::up);
    const Float start_height = dot(start, up);
    const Float end_height = dot(end, up);
    return hn::And(hn::And(dot(end, end) < group[Lanes::squared_radius],
                           hn::Min(start_height, end_height) > group[Lanes::floor]),
                   hn::Or(hn::Max(start_height, end_height) < group[Lanes::ceiling],
                          dot(direction, up) < group[Lanes::dive]));
}

/// The phase function towards the lane's beams, over an even one.
HWY_INLINE Float favour_of(const Group& group) {
    const Float g = group[Lanes::g] * all(beam_blur);
    Float favour = all(least_favour);
    for (int beam = 0; beam < Lanes::beam_count; ++beam) {
        const Float cosine =
            dot(group.vector(Lanes::direction), group.vector(Lanes::beams + 3 * beam));
        const Float base = all(1) + g * (g - cosine - cosine);
        favour = favour + group[Lanes::beam_shares + beam] * (all(1) - g * g) /
                              (base * hn::Sqrt(base)) * all(1 - least_favour);
    }
    return hn::IfThenElse(g == all(0), all(1), favour);
}

/// What a collision spends. Its depth is how far it lies within the clearing.
HWY_INLINE Float price(const Group& group, const Vector& position) {
    const Vector offset = position - group.vector(Lanes::centre);
    const Float to_rim =
        hn::Sqrt(hn::Max(group[Lanes::squared_radius], all(0))) - hn::Sqrt(dot(offset, offset));
    const Float to_ceiling = group[Lanes::ceiling] - dot(offset, group.vector(Lanes::up));
    const Float depth = hn::Max(hn::Min(to_rim, to_ceiling), all(0));
    const Float favour = hn::AllTrue(floats, group[Lanes::g] == all(0)) ? all(1) : favour_of(group);
    group.set(Lanes::favour, favour);
    const Float chance = group[Lanes::chance] * favour *
                         hn::Exp(floats, hn::Max(hn::Neg(depth * group[Lanes::fade]), all(-30)));
    return hn::IfThenZeroElse(to_ceiling < to_rim + group[Lanes::exit_slack],
                              hn::Clamp(chance, all(1e-20F), all(1)));
}

}  // namespace

LaneSet collide_lanes(Lanes& lanes, bool spend) {
    return for_groups(lanes, [spend](const Group& group) HWY_ATTR {
        const Float flight = group[Lanes::flight];
        const Vector position =
            add_scaled(group.vector(Lanes::position), group.vector(Lanes::direction), flight);
        const Float length = group[Lanes::length] + flight;
        group.set(Lanes::position, position);
        group.set(Lanes::length, length);
        for (int way = 0; way < 2; ++way) {
            group.set(Lanes::rises + way,
                      group[Lanes::rises + way] + flight * group[Lanes::climbs + way]);
        }
        group.set(Lanes::collisions, group[Lanes::collisions] + all(1));

        const Mask is_due = length > group[Lanes::length_limit];
        if (!spend) {
            return is_due;
        }
        const Float spent = price(group, position);
        const Float credit = group[Lanes::credit] - spent;
        group.set(Lanes::spent, spent);
        group.set(Lanes::credit, credit);
        return hn::Or(is_due, credit < all(0));
    });
}

LaneSet scatter_lanes(Lanes& lanes) {
    return for_groups(lanes, [](const Group& group) HWY_ATTR {
        const auto [polar, azimuth, distance] = group.draw();
        const auto [direction, mean_free_path] =
            turn(group, group.given_or(0, uniform(polar)), azimuth);
        const Float flight =
            hn::Abs(hn::Log(floats, group.given_or(1, uniform(distance)))) * mean_free_path;
        group.set(Lanes::direction, direction);
        group.set(Lanes::flight, flight);
        for (int way = 0; way < 2; ++way) {
            group.set(Lanes::climbs + way, dot(direction, group.vector(Lanes::guides + 3 * way)));
        }
        return hn::Not(lets_pass(group, direction, flight));
    });
}

}  // namespace pellucid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pellucid {

HWY_EXPORT(collide_lanes);
HWY_EXPORT(scatter_lanes);

LaneSet collide(Lanes& lanes, bool spend) {
    return HWY_DYNAMIC_DISPATCH(collide_lanes)(lanes, spend);
}

LaneSet scatter(Lanes& lanes) { return HWY_DYNAMIC_DISPATCH(scatter_lanes)(lanes); }

}  // namespace pellucid
#endif
