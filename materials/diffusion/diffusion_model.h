#pragma once

#include "materials/subsurface.h"

namespace pellucid {

/// What the diffusion models share: where their colour comes from, and when they do not apply.
struct DiffusionModel : Subsurface {
    std::optional<Texture> albedo;
    Rgb albedo_scale{1.0F};
    Rgb profile_scale{1.0F};

    static std::vector<Parameter<DiffusionModel>> shared_parameters();

    /// The index ratio that light meets from inside. A `diffuse` boundary sends nothing back.
    [[nodiscard]] float inner_eta() const;

    /// The medium's typical layers. Fails, or warns, if they are too clear for the shapes' size.
    [[nodiscard]] Layers layers(const Node& node, const Workshop& workshop) const;
    /// One medium that stands for those layers.
    [[nodiscard]] Medium homogeneous(const Node& node, const Workshop& workshop) const;
    /// Their exact albedo, per unit of power that has entered.
    [[nodiscard]] Rgb exact_total(const Layers& stack) const;

    /// A material with the profile's shape. Its colour is `albedo` if that is given. Otherwise it
    /// is the profile's total, errors and all, varied as the medium's colour varies about its mean.
    [[nodiscard]] Material with_profile(const Profile& profile, Survey survey) const;
};

}  // namespace pellucid
