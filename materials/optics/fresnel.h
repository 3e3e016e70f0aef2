#pragma once

#include "core/math/frame.h"

// `eta` is the index of refraction beyond a face over that on the viewer's side. A cosine is
// taken with the normal on the viewer's side.

namespace pellucid {

/// Snell's law. It is 0 under total internal reflection.
inline float refracted_cosine(float cosine, float eta) {
    return safe_sqrt(square(eta) - 1.0F + square(cosine)) / eta;
}

/// The reflectance of a smooth face, for unpolarised light.
inline float fresnel(float cosine, float eta) {
    if (eta == 1) {
        return 0;
    }
    const float beyond = refracted_cosine(cosine, eta);
    if (beyond == 0) {
        return 1;
    }
    const float s = (cosine - eta * beyond) / (cosine + eta * beyond);
    const float p = (eta * cosine - beyond) / (eta * cosine + beyond);
    return (square(s) + square(p)) / 2;
}

inline Vec3 reflect(Vec3 to_viewer, Vec3 normal) { return mirror(-to_viewer, normal); }

/// Grazes the face under total internal reflection.
inline Vec3 refract(Vec3 to_viewer, Vec3 normal, float eta) {
    const float cosine = dot(to_viewer, normal);
    return normalize(normal * (cosine / eta - refracted_cosine(cosine, eta)) - to_viewer / eta);
}

/// The mean reflectance under the weight cosine^order. Order 1 is that of diffuse light.
float mean_fresnel(float eta, int order = 1);

}  // namespace pellucid
