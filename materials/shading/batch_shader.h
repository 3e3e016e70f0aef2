#pragma once

#include "materials/shading/shader.h"

namespace pellucid {

/// A fake that is slow to call, and so shades thousands of samples at once. A sample is one light
/// at one point, and the point's radiance is the sum of its samples'.
class BatchShader : public FakeShader {
public:
    /// Appends a row of numbers for each of a point's samples. Returns how many there are.
    virtual std::size_t gather(const ShadingPoint& point, ShadingContext& context,
                               std::vector<float>& rows) const = 0;
    /// The radiance that each row sends up through the coat.
    [[nodiscard]] virtual std::vector<Rgb> shade_rows(std::span<const float> rows) const = 0;

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const final {
        std::vector<float> rows;
        Rgb total;
        if (gather(point, context, rows) > 0) {
            for (const Rgb radiance : shade_rows(rows)) {
                total += radiance;
            }
        }
        return total;
    }
};

}  // namespace pellucid
