#pragma once

#include <span>

#include "materials/profiles/profile.h"

namespace pellucid {

/// `weight` times a Gaussian whose integral over the plane is 1.
struct Gaussian {
    float variance = 0;  // mm^2
    Rgb weight;
};

Profile gaussians_profile(std::span<const Gaussian> terms);

/// Skin, from d'Eon and Luebke, GPU Gems 3, chapter 14. Each channel's weights sum to 1.
std::vector<Gaussian> deon_skin();

/// At most `count` Gaussians, shared by the channels and with no negative weight, that have the
/// profile's total and put as nearly as they can the same power within every radius.
std::vector<Gaussian> fit_gaussians(const Profile& profile, int count);

}  // namespace pellucid
