#include "core/camera.h"

#include "core/sampling/warp.h"

namespace pellucid {
namespace {

struct Viewpoint {
    Vec3d position;
    Vec3d look_at;
    Direction up{{0, 1, 0}};

    static std::vector<Parameter<Viewpoint>> shared_parameters() {
        return {
            parameter("position", &Viewpoint::position, "Where the camera is.").required(),
            parameter("look_at", &Viewpoint::look_at, "A point at the picture's centre.")
                .required(),
            parameter("up", &Viewpoint::up, "Points up in the picture."),
        };
    }

    [[nodiscard]] Camera aim(const Node& node, const Placement& placement) const {
        if (look_at == position) {
            node["look_at"].fail("the camera looks at its own position; move one of them");
        }
        const Vec3d forward = normalize(look_at - position);
        if (length(cross(forward, up.unit)) < 1e-6) {
            node["up"].fail("the camera looks along \"up\"; give a direction across the view");
        }
        const Vec3d right = normalize(cross(forward, up.unit));
        return {placement.point(position), to_float(right), to_float(cross(right, forward)),
                to_float(forward)};
    }
};

struct Perspective : Viewpoint {
    float fov = 30;
    double aperture = 0;
    std::optional<double> focus_distance;

    static Description<Perspective> describe() {
        using S = Perspective;
        return {
            .name = "perspective",
            .summary = "A pinhole, or a thin lens with depth of field.",
            .parameters = {
                parameter("fov", &S::fov, "Vertical field of view.").positive(179).unit("degrees"),
                parameter("aperture", &S::aperture, "Diameter of the lens.").range(0),
                parameter("focus_distance", &S::focus_distance,
                          "To the plane in focus. Default: to `look_at`.")
                    .positive(),
            }};
    }

    [[nodiscard]] Camera build(const Node& node, const Placement& placement) const {
        Camera camera = aim(node, placement);
        camera.half_height = std::tan(radians(fov) / 2);
        camera.lens_radius = placement.length(aperture / 2);
        camera.focus_distance =
            placement.length(focus_distance.value_or(length(look_at - position)));
        return camera;
    }
};

struct Orthographic : Viewpoint {
    double height = 0;

    static Description<Orthographic> describe() {
        return {
            .name = "orthographic",
            .summary = "Parallel rays from a plane through `position`.",
            .parameters = {
                parameter("height", &Orthographic::height, "Of the view.").positive().required(),
            }};
    }

    [[nodiscard]] Camera build(const Node& node, const Placement& placement) const {
        Camera camera = aim(node, placement);
        camera.is_orthographic = true;
        camera.half_height = placement.length(height / 2);
        return camera;
    }
};

}  // namespace

Ray Camera::ray(Vec2 on_film, Vec2 on_lens) const {
    const Vec3 across = (right * on_film.x + up * on_film.y) * half_height;
    if (is_orthographic) {
        return {position + across, forward};
    }
    if (lens_radius == 0) {
        return {position, normalize(forward + across)};
    }
    const Vec3 disc = sample_unit_disc(on_lens) * lens_radius;
    const Vec3 shift = right * disc.x + up * disc.y;
    return {position + shift, normalize((forward + across) * focus_distance - shift)};
}

const Catalog<Camera, const Placement&>& camera_catalog() {
    static const auto types =
        Catalog<Camera, const Placement&>("camera type").add<Perspective>().add<Orthographic>();
    return types;
}

}  // namespace pellucid
