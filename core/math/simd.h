// Numbers and vectors across the lanes of a register. Highway includes a source file once for each
// instruction set, and this header with it, so the guard toggles.

#if defined(PELLUCID_SIMD_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PELLUCID_SIMD_H
#undef PELLUCID_SIMD_H
#else
#define PELLUCID_SIMD_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "core/math/vector.h"

HWY_BEFORE_NAMESPACE();
namespace pellucid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
using Float = hn::Vec<decltype(floats)>;
using Mask = hn::Mask<decltype(floats)>;

HWY_INLINE int register_width() { return static_cast<int>(hn::Lanes(floats)); }

HWY_INLINE Float all(float value) { return hn::Set(floats, value); }

/// A bit for each lane.
HWY_INLINE std::uint32_t bits_of(Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(floats, mask, bytes.data());
    return bytes[0] + 256U * bytes[1];
}

struct Vector {
    Float x;
    Float y;
    Float z;
};

HWY_INLINE Vector all(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }

template <class Row>
HWY_INLINE Float load(const Row& row, int first) {
    return hn::Load(floats, &row[first]);
}

template <class Row>
HWY_INLINE Vector load_vector(const std::array<Row, 3>& rows, int first) {
    return {load(rows[0], first), load(rows[1], first), load(rows[2], first)};
}

HWY_INLINE Vector operator-(const Vector& a, const Vector& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Float dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

HWY_INLINE Vector cross(const Vector& a, const Vector& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// a + b * s
HWY_INLINE Vector add_scaled(const Vector& a, const Vector& b, Float s) {
    return {a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

HWY_INLINE Vector select(Mask mask, const Vector& yes, const Vector& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
            hn::IfThenElse(mask, yes.z, no.z)};
}

}  // namespace pellucid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
