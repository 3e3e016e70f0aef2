#include "materials/fake.h"

namespace pellucid {
namespace {

struct Lambert : Fake {
    static Description<Lambert> describe() {
        return {.name = "lambert",
                .summary = "Plain diffuse under the same coat: the baseline.",
                .blind_spot = "No light spreads at all, so shadows are hard and nothing glows."};
    }

    static Rgb shade(const ShadingPoint& point, ShadingContext& context) {
        return point.albedo * lambert(point, context);
    }
};

const FakeRegistration<Lambert> registration;

}  // namespace
}  // namespace pellucid
