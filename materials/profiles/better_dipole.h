#pragma once

#include "materials/media/medium.h"
#include "materials/profiles/profile.h"

namespace pellucid {

/// What a face lets out of a unit point source beneath it, by Grosjean's diffusion and with both
/// flux and fluence counted (d'Eon 2012). Lengths are in transport mean free paths.
class BuriedSource {
public:
    BuriedSource(double reduced_albedo, float eta);

    /// Per unit area, at a radius from the point above the source.
    [[nodiscard]] double exitance(double depth, double radius) const;
    [[nodiscard]] double power_beyond(double depth, double radius) const;

private:
    double sigma_tr_;
    double of_flux_;     // The paper's C_E.
    double of_fluence_;  // Its C_phi over D.
    double offset_;      // 4AD: how much farther from the face the mirrored source is.
};

/// The better dipole (d'Eon 2012): multiple scattering only, per unit of power that has entered.
Profile better_dipole_profile(const Medium& medium, float eta);

}  // namespace pellucid
