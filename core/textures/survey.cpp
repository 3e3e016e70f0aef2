#include "core/textures/survey.h"

#include "core/geometry/triangle.h"
#include "core/sampling/random.h"

namespace pellucid {

std::vector<Site> survey_of(std::span<const Shape> shapes, std::uint32_t material) {
    constexpr int count = 4096;
    double area = 0;
    for (const Shape& shape : shapes) {
        area += shape.material == material ? shape.area() : 0;
    }
    std::vector<Site> sites;
    Random random;
    double owed = 0.5;  // Each triangle is owed its share of the sites, and passes on the fraction.
    for (const Shape& shape : shapes) {
        const bool wears_it = shape.material == material && area > 0;
        for (std::uint32_t i = 0; wears_it && i < shape.triangles().size() && !shape.is_cap(i);
             ++i) {
            owed += length(area_normal(shape.corners(i))) / 2 / area * count;
            for (; owed >= 1; owed -= 1) {
                const Vec2 u = random.uniform2();
                const float reach = std::sqrt(u.x);
                sites.push_back(shape.surface({0, 0, i, {reach * (1 - u.y), reach * u.y}}).site);
            }
        }
    }
    return sites;
}

}  // namespace pellucid
