#include "core/geometry/transform.h"

#include <Eigen/Geometry>

#include "core/geometry/mesh_edit.h"
#include "core/parameters/table.h"

namespace pellucid {
namespace {

using Matrix = Eigen::Matrix<double, 3, 4>;

Eigen::Vector3d to_eigen(Vec3d v) { return {v.x, v.y, v.z}; }
Vec3d from_eigen(const Eigen::Vector3d& v) { return {v.x(), v.y(), v.z()}; }

Eigen::AffineCompact3d read_step(const Node& step) {
    static const TypeInfo keys{.name = "transform",
                               .parameters = {{"scale"}, {"rotate"}, {"axis"}, {"translate"}}};
    check_keys(step, keys, false);
    const auto vector = [&](const char* key) {
        return to_eigen(Format<Vec3d>::read(step[key], {}));
    };
    if (step.keys().size() == 1 && step.has("translate")) {
        return Eigen::AffineCompact3d(Eigen::Translation3d(vector("translate")));
    }
    if (step.keys().size() == 1 && step.has("scale")) {
        const Eigen::Vector3d factors =
            step["scale"].is_number()
                ? Eigen::Vector3d::Constant(Format<double>::read(step["scale"], {}))
                : vector("scale");
        if (factors.cwiseAbs().minCoeff() < 1 / Range::huge) {
            step["scale"].fail_expecting("a scale that is not zero");
        }
        return Eigen::AffineCompact3d(Eigen::Scaling(factors));
    }
    if (step.keys().size() != 2 || !step.has("rotate") || !step.has("axis")) {
        step.fail_expecting(
            R"(one step: {"scale": s}, {"rotate": degrees, "axis": [x, y, z]} or {"translate": [x, y, z]})");
    }
    return Eigen::AffineCompact3d(
        Eigen::AngleAxisd(radians(Format<double>::read(step["rotate"], {})),
                          to_eigen(Format<Direction>::read(step["axis"], {}).unit)));
}

}  // namespace

Transform Transform::inverse() const {
    Transform back;
    Eigen::Map<Matrix>(back.columns.data()) =
        Eigen::AffineCompact3d{Matrix(columns.data())}.inverse().matrix();
    return back;
}

void Transform::apply(Mesh& mesh) const {
    const Eigen::AffineCompact3d map{Matrix(columns.data())};
    for (Vec3d& position : mesh.positions) {
        position = from_eigen(map * to_eigen(position));
    }
    const Eigen::Matrix3d for_normals = map.linear().inverse().transpose();
    for (Vec3& normal : mesh.normals) {
        normal = to_float(normalize_or(from_eigen(for_normals * to_eigen(to_double(normal))), {}));
    }
    if (map.linear().determinant() < 0) {
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            flip_triangle(mesh, triangle);
        }
    }
}

Transform Format<Transform>::read(const Node& node, const Range& /*range*/) {
    Eigen::AffineCompact3d map = Eigen::AffineCompact3d::Identity();
    for (const Node& step : node.items()) {
        map = read_step(step) * map;
    }
    Transform transform;
    Eigen::Map<Matrix>(transform.columns.data()) = map.matrix();
    return transform;
}

std::string Format<Transform>::show(const Transform& /*value*/) { return ""; }

}  // namespace pellucid
