#include "materials/profiles/multipole.h"

#include "materials/profiles/dipole.h"
#include "materials/profiles/hankel.h"
#include "materials/profiles/reduced_medium.h"

// After a Hankel transform, diffusion in flat layers depends on depth alone, and a slab's endless
// row of mirrored sources sums to hyperbolic functions.
//
// The paper restarts the light that crosses between layers from a source one free path deep. That
// lies outside a layer as thin as an epidermis. Here there is one source, a free path below the
// surface in whichever layer that is, and fluence and flux are continuous between layers. A slab
// has the paper's profiles; a layer cut in two is unchanged; and one that thins away vanishes.

namespace pellucid {
namespace {

/// A layer, or the part of one that is on one side of the source.
struct Slice {
    ReducedMedium medium;
    double thickness;  // mm
    double spread;     // The free path for sideways diffusion, in mm.
};

/// All that lies on one side of a plane, per unit of fluence in that plane.
struct Beyond {
    double taken;     // The net flux into it.
    double escaping;  // The part of that which gets out into the air.
};

/// How fast a pattern of frequency k fades with depth, per transport mean free path.
double decay(double albedo, double spread, double k) {
    return std::sqrt(3 * (1 - albedo) + square(spread * k));
}

/// Air, as the dipole has it: fluence falls to nothing 2A/3 free paths outside the face.
Beyond air(const ReducedMedium& medium, double a, double k) {
    const double rate = decay(medium.albedo, medium.free_path, k);
    const double flux = rate / (3 * std::tanh(rate * 2 * a / 3));
    return {flux, flux};
}

/// The same, seen through one more slice.
Beyond through(const Slice& slice, const Beyond& beyond, double k) {
    const double rate = decay(slice.medium.albedo, slice.spread, k);
    const double x = rate * slice.thickness / slice.medium.free_path;
    const double endless = rate / 3;  // What it would take if it had no far side.
    const double drop = 1 + beyond.taken / endless * std::tanh(x);
    return {(beyond.taken + endless * std::tanh(x)) / drop,
            beyond.escaping / (drop * std::cosh(x))};
}

/// One channel of the layers, parted at the source.
class Stack {
public:
    Stack(const Layers& layers, int channel, float eta, float bottom)
        : a_(internal_reflection(eta)) {
        double to_source = 1;  // In transport mean free paths.
        for (int i = 0; i < layers.size() && layers.top(i) < bottom; ++i) {
            const ReducedMedium medium = ReducedMedium::of(layers[i].medium, channel);
            const double thickness = std::min(layers[i].bottom, bottom) - layers.top(i);
            // In a nearly clear layer, flights end at its faces, not after a free path. This holds
            // its sideways diffusivity to its thickness.
            const double spread =
                std::min(medium.free_path, std::sqrt(3 * thickness * medium.free_path));
            const double upper = std::min(thickness, to_source * medium.free_path);
            if (thickness > 0) {
                above_.push_back({medium, upper, spread});
                below_.insert(below_.begin(), {medium, thickness - upper, spread});
            }
            to_source = std::max(to_source - upper / medium.free_path, 0.0);
            entry_.albedo += medium.albedo * upper / medium.free_path;
            entry_.free_path += upper;
        }
        entry_.albedo = std::min(entry_.albedo, 1.0);
    }

    /// The transforms of what leaves by the top and by the bottom, at a k above 0, in 1/mm.
    [[nodiscard]] std::pair<double, double> escaping(double k) const {
        Beyond up = air(entry_, a_, k);
        for (const Slice& slice : above_) {
            up = through(slice, up, k);
        }
        Beyond down = air(below_.front().medium, a_, k);  // Nothing reaches it if it is endless.
        for (const Slice& slice : below_) {
            down = through(slice, down, k);
        }
        const double fluence = entry_.albedo / (up.taken + down.taken);
        return {fluence * up.escaping, fluence * down.escaping};
    }

private:
    double a_;
    ReducedMedium entry_;       // The mean of what the beam crosses on its way to the source.
    std::vector<Slice> above_;  // Both are in order from the outside to the source.
    std::vector<Slice> below_;
};

std::array<Stack, 3> stacks_of(const Layers& layers, float eta, float bottom) {
    return {Stack(layers, 0, eta, bottom), Stack(layers, 1, eta, bottom),
            Stack(layers, 2, eta, bottom)};
}

Profile reflected_by(const std::array<Stack, 3>& stacks) {
    return profile_from_transform(
        [&](int channel, double k) { return stacks[channel].escaping(k).first; });
}

}  // namespace

Profile multipole_profile(const Layers& layers, float eta) {
    return reflected_by(stacks_of(layers, eta, infinity));
}

SlabProfiles multipole_slab(const Layers& layers, float eta, float thickness) {
    const std::array<Stack, 3> stacks = stacks_of(layers, eta, thickness);
    return {reflected_by(stacks), profile_from_transform([&](int channel, double k) {
                return stacks[channel].escaping(k).second;
            })};
}

}  // namespace pellucid
