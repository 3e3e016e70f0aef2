#pragma once

#include <type_traits>

#include "core/math/scalar.h"

namespace pellucid {

struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }
};

template <class T>
struct Vector3 {
    T x = 0;
    T y = 0;
    T z = 0;

    constexpr T operator[](int axis) const { return axis == 2 ? z : (axis == 1 ? y : x); }
    constexpr Vector3& operator+=(Vector3 b) { return *this = *this + b; }

    friend constexpr bool operator==(Vector3, Vector3) = default;
    friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend constexpr Vector3 operator*(Vector3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
    friend constexpr Vector3 operator*(T s, Vector3 a) { return a * s; }
    friend constexpr Vector3 operator/(Vector3 a, T s) { return a * (1 / s); }
};

using Vec3 = Vector3<float>;
using Vec3d = Vector3<double>;

constexpr Vec3d to_double(Vec3 a) { return {a.x, a.y, a.z}; }
constexpr Vec3 to_float(Vec3d a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

template <class T>
constexpr T dot(Vector3<T> a, Vector3<T> b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
constexpr T squared_length(Vector3<T> a) {
    return dot(a, a);
}

template <class T>
T length(Vector3<T> a) {
    return std::sqrt(dot(a, a));
}

template <class T>
Vector3<T> normalize(Vector3<T> a) {
    return a / length(a);
}

/// The unit vector along `a`, or `otherwise` if `a` has no direction.
template <class T>
Vector3<T> normalize_or(Vector3<T> a, Vector3<T> otherwise) {
    const T squared = dot(a, a);
    return squared > std::numeric_limits<T>::min() ? a / std::sqrt(squared) : otherwise;
}

template <class T>
constexpr Vector3<T> min(Vector3<T> a, Vector3<T> b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

template <class T>
constexpr Vector3<T> max(Vector3<T> a, Vector3<T> b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

template <class T>
Vector3<T> abs(Vector3<T> a) {
    return {std::abs(a.x), std::abs(a.y), std::abs(a.z)};
}

template <class T>
constexpr T max_component(Vector3<T> a) {
    return std::max(a.x, std::max(a.y, a.z));
}

template <class T>
bool is_finite(Vector3<T> a) {
    return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// An axis-aligned box, empty until it is given a point.
template <class T>
struct Box {
    static constexpr T far = std::numeric_limits<T>::infinity();
    Vector3<T> low{far, far, far};
    Vector3<T> high{-far, -far, -far};

    constexpr void include(Vector3<T> point) {
        low = min(low, point);
        high = max(high, point);
    }
    [[nodiscard]] constexpr bool empty() const { return low.x > high.x; }
    [[nodiscard]] constexpr bool contains(Vector3<T> point) const {
        return nearest(point) == point;
    }
    [[nodiscard]] constexpr Vector3<T> nearest(Vector3<T> point) const {
        return min(max(point, low), high);
    }
    [[nodiscard]] constexpr Vector3<T> centre() const { return (low + high) / 2; }
    [[nodiscard]] constexpr Vector3<T> size() const { return high - low; }
};

using Bounds = Box<float>;
using BoundsD = Box<double>;

}  // namespace pellucid
