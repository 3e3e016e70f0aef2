#pragma once

#include <optional>
#include <span>

#include "core/texture.h"

namespace pellucid {

/// A homogeneous medium. Coefficients are in 1/mm and are not reduced.
struct Medium {
    Rgb sigma_s{};
    Rgb sigma_a{};
    Rgb g{};  // The mean cosine of scattering; positive is forward.

    [[nodiscard]] Rgb sigma_t() const { return sigma_s + sigma_a; }
    [[nodiscard]] Rgb reduced_sigma_s() const { return sigma_s * (Rgb{1.0F} - g); }

    /// Henyey and Greenstein's phase function, per steradian. `cosine` is between the directions
    /// of travel before and after.
    [[nodiscard]] Rgb phase(float cosine) const {
        return per_channel(
            [cosine](float mean) {
                const float base =
                    square(1 - std::abs(mean)) + 2 * std::max(std::abs(mean) - mean * cosine, 0.0F);
                return (1 - square(mean)) / (4 * pi * base * std::sqrt(base));
            },
            g);
    }

    friend bool operator==(const Medium&, const Medium&) = default;
};

struct Layer {
    Medium medium;
    float bottom = infinity;  // Its greatest depth in mm, from the nearest surface.

    friend bool operator==(const Layer&, const Layer&) = default;
};

/// Media from the surface down. The last has no bottom.
class Layers {
public:
    static constexpr int capacity = 4;

    Layers() = default;
    explicit Layers(const Medium& medium) { add(medium); }

    void add(const Medium& medium, float thickness = infinity) {
        layers_[count_] = {medium, top(count_) + thickness};
        ++count_;
    }

    [[nodiscard]] int size() const { return count_; }
    [[nodiscard]] const Layer& operator[](int index) const { return layers_[index]; }
    [[nodiscard]] const Layer* begin() const { return layers_.data(); }
    [[nodiscard]] const Layer* end() const { return layers_.data() + count_; }
    [[nodiscard]] float top(int index) const { return index == 0 ? 0 : layers_[index - 1].bottom; }

    /// The integral of sigma_t from the surface straight down to a depth in mm.
    [[nodiscard]] Rgb optical_depth(float depth) const {
        Rgb total;
        for (int i = 0; i < count_ && top(i) < depth; ++i) {
            total += layers_[i].medium.sigma_t() * (std::min(depth, layers_[i].bottom) - top(i));
        }
        return total;
    }

    friend bool operator==(const Layers&, const Layers&) = default;

private:
    std::array<Layer, capacity> layers_{};
    int count_ = 0;
};

/// What a body is made of. Where that varies over its surface, a path keeps to what it found
/// where it entered.
class Filling {
public:
    virtual ~Filling() = default;

    [[nodiscard]] virtual Layers at(const Site& site) const = 0;
    /// If not, `typical` is all that there is to know.
    [[nodiscard]] virtual bool varies() const { return true; }
    /// One set of layers that stands for the whole surface.
    [[nodiscard]] virtual Layers typical(Survey survey) const = 0;
    /// If it varies or was chosen: the colour along the normal in a furnace, mirror term excluded.
    [[nodiscard]] virtual std::optional<Texture> color() const { return std::nullopt; }
};

class UniformFilling final : public Filling {
public:
    explicit UniformFilling(const Layers& layers) : layers_(layers) {}

    [[nodiscard]] Layers at(const Site& /*site*/) const override { return layers_; }
    [[nodiscard]] bool varies() const override { return false; }
    [[nodiscard]] Layers typical(Survey /*survey*/) const override { return layers_; }

private:
    Layers layers_;
};

}  // namespace pellucid
