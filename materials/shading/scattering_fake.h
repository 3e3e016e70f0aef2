#pragma once

#include "materials/fake.h"
#include "materials/profiles/gaussians.h"

namespace pellucid {

/// A name, or a diffusion material's own keys. It is read from the scene when the fake is built.
struct ProfileChoice {};
PELLUCID_DECLARE_FORMAT(ProfileChoice, "name or diffusion model");

/// A fake that takes its widths from a profile.
struct ScatteringFake : Fake {
    ProfileChoice profile_choice;
    Rgb profile_scale{1.0F};

    static std::vector<Parameter<ScatteringFake>> shared_parameters();

    void consult(const Node& node, const Workshop& workshop);
    void hand_out(ShaderParts& parts) const;

    /// Its total is 1.
    [[nodiscard]] const Profile& profile() const { return *profile_; }
    /// The same as a sum of Gaussians, from narrow to wide.
    [[nodiscard]] std::vector<Gaussian> gaussians(int count = 6) const;

protected:
    /// Before `consult`, this takes the place of the scene's choice.
    void use_profile(const Profile& profile) { profile_ = std::make_shared<Profile>(profile); }

private:
    std::shared_ptr<const Profile> profile_;
    bool is_published_skin_ = false;
};

}  // namespace pellucid
