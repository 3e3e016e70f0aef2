#pragma once

#include "integrators/beam.h"
#include "materials/profiles/gaussians.h"
#include "scenes/scene.h"
#include "tools/profile/profile.h"

namespace pellucid {

/// What comes out of one face, per unit of the beam's power and without the mirror term.
struct ProfileSide {
    struct Model {
        std::string name;
        Profile profile;
    };

    std::string name;
    Profile walk;
    std::vector<Profile> batches;  // Independent estimates, whose mean is `walk`.
    std::vector<Gaussian> gaussians{};
    Rgb burley_d{};
    std::vector<Model> models{};  // Those two fits among them.

    /// Of the walk's power between two radii.
    [[nodiscard]] Rgb standard_error(float inner, float outer) const;
};

/// A medium's profiles, by the walk and by every model.
struct ProfileStudy {
    BeamTarget target;
    Rgb unscattered{};            // What goes straight through a slab.
    std::vector<double> edges{};  // Of the annuli, in mm.
    std::vector<ProfileSide> sides{};
};

/// Reads the medium, so that bad input is found before anything is traced or written.
class ProfileStudio {
public:
    explicit ProfileStudio(ProfileRequest request);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] ProfileStudy run(const Audience& audience) const;

private:
    [[nodiscard]] std::vector<ProfileSide::Model> half_space_models(const Audience& audience) const;

    ProfileRequest request_;
    Scene scene_;
};

Rgb power_between(const Profile& profile, float inner, float outer);

/// The greatest difference in the power within any radius, relative to the walk's total.
Rgb greatest_gap(const Profile& model, const Profile& walk);

}  // namespace pellucid
