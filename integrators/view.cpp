#include "integrators/view.h"

#include "core/sampling/warp.h"

namespace pellucid {
namespace {

/// In pixels from the centre.
Vec2 sample_filter(View::Filter filter, Vec2 u) {
    if (filter == View::Filter::box) {
        return u - Vec2{0.5F, 0.5F};
    }
    if (filter == View::Filter::tent) {
        const auto tent = [](float x) {
            return x < 0.5F ? std::sqrt(2 * x) - 1 : 1 - std::sqrt(2 - 2 * x);
        };
        return {tent(u.x), tent(u.y)};
    }
    constexpr float deviation = 0.5F;
    const Vec3 offset = around_z(deviation * std::sqrt(-2 * std::log(1 - u.x)), u.y, 0);
    return {offset.x, offset.y};
}

}  // namespace

Ray View::ray(int x, int y, Sampler& sampler) const {
    const Vec2 offset = sample_filter(filter, sampler.draw2());
    const Vec2 from_centre{static_cast<float>(2 * x + 1 - width) + 2 * offset.x,
                           static_cast<float>(height - 2 * y - 1) - 2 * offset.y};
    return camera.ray(from_centre * (1 / static_cast<float>(height)),
                      camera.lens_radius > 0 ? sampler.draw2() : Vec2{});
}

}  // namespace pellucid
