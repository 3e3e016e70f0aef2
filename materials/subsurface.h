#pragma once

#include "materials/material.h"
#include "materials/media/medium_settings.h"

namespace pellucid {

constexpr double highest_ior = 4;

/// The keys that every subsurface model takes, true or fake.
struct Subsurface : SurfaceMaps {
    std::optional<MediumSettings> medium;
    Boundary::Kind boundary_kind = Boundary::Kind::fresnel;
    bool single_bounce = false;

    static std::vector<Parameter<Subsurface>> shared_parameters();

    /// The mean, where it varies.
    [[nodiscard]] Boundary boundary() const;
    /// Fails if there is no medium.
    [[nodiscard]] std::shared_ptr<const Filling> filling(const Node& node) const;

    /// How the medium looks on a thick, flat slab.
    struct Appearance {
        Profile shape;   // Its total is 1.
        Texture albedo;  // Per unit of power that has entered.
    };
    [[nodiscard]] Appearance appearance(const Node& node, const Workshop& workshop) const;

    /// A material whose light leaves by a profile, through an exit lobe that keeps its energy.
    [[nodiscard]] Material diffusing(const Profile& profile, const Texture& albedo) const;
};

/// The shared keys alone, for the manual.
struct SharedKeys : Subsurface {
    static Description<SharedKeys> describe() {
        return {.name = "shared keys",
                .summary = "Every subsurface model takes these, true or fake."};
    }
};

/// Whether a type takes the shared keys.
bool is_subsurface(const TypeInfo& type);

}  // namespace pellucid
