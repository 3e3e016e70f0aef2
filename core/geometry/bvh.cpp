#include "core/geometry/bvh.h"

#include <fmt/core.h>

#include <stdexcept>

#include "core/geometry/embree.h"
#include "core/geometry/triangle.h"
#include "core/instruction_set.h"

namespace pellucid {
namespace {

RTCDevice new_device() {
    const std::string& widest = instruction_set();
    return rtcNewDevice(("max_isa=" + (widest == "sse" ? "sse4.2" : widest)).c_str());
}

RTCRay to_embree(const Ray& ray, float start) {
    const auto [x, y, z] = ray.origin;
    const auto [dx, dy, dz] = ray.direction;
    return {x, y, z, start, dx, dy, dz, 0, ray.reach, ~0U, 0, 0};
}

Hit from_embree(const RTCRay& ray, const RTCHit& hit) {
    const float approach = ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z;
    return {ray.tfar, hit.geomID, hit.primID, {hit.u, hit.v}, approach < 0};
}

RTCRayHit trace(RTCScene scene, RayQuery& how, const Ray& ray, float start) {
    RTCRayHit query;
    query.ray = to_embree(ray, start);
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    how.intersect(scene, query);
    return query;
}

/// Returns Embree's mask of the lanes that hold a ray.
std::array<int, Bvh::packet_size> pack(std::span<const Ray> rays, RTCRay16& packet) {
    std::array<int, Bvh::packet_size> valid;
    for (std::size_t i = 0; i < valid.size(); ++i) {
        const auto& [origin, direction, reach] = rays[std::min(i, rays.size() - 1)];
        valid[i] = i < rays.size() ? -1 : 0;
        packet.org_x[i] = origin.x;
        packet.org_y[i] = origin.y;
        packet.org_z[i] = origin.z;
        packet.dir_x[i] = direction.x;
        packet.dir_y[i] = direction.y;
        packet.dir_z[i] = direction.z;
        packet.tfar[i] = reach;
    }
    std::ranges::fill(packet.tnear, 0);
    std::ranges::fill(packet.time, 0);
    std::ranges::fill(packet.mask, ~0U);
    std::ranges::fill(packet.flags, 0);
    return valid;
}

void ignore_caps(const RTCFilterFunctionNArguments* call) {
    const auto* shape = static_cast<const Shape*>(call->geometryUserPtr);
    for (unsigned i = 0; i < call->N; ++i) {
        if (call->valid[i] != 0 && shape->is_cap(RTCHitN_primID(call->hit, call->N, i))) {
            call->valid[i] = 0;
        }
    }
}

struct Collector : RayQuery {
    std::uint32_t shape;
    std::vector<Hit>* hits;
};

/// It only ever sees single rays, for which Embree's packets are its plain structs.
void collect_and_go_on(const RTCFilterFunctionNArguments* call) {
    const auto* collector = static_cast<const Collector*>(call->context);
    const Hit hit = from_embree(*reinterpret_cast<const RTCRay*>(call->ray),
                                *reinterpret_cast<const RTCHit*>(call->hit));
    if (hit.shape == collector->shape) {
        collector->hits->push_back(hit);
    }
    *call->valid = 0;
}

/// To within rounding. Triangles that share a corner and are both hit elsewhere lie on one another.
bool is_on_edge(const Shape& shape, const Hit& hit) {
    const Corners p = shape.corners(hit.triangle);
    const auto [u, v] = hit.barycentric;
    const float doubt = 8 * (shape.rounding_error() + hit.distance * Shape::rounding);
    const float twice_area = length(area_normal(p));
    return (1 - u - v) * twice_area <= doubt * length(p[2] - p[1]) ||
           u * twice_area <= doubt * length(p[0] - p[2]) ||
           v * twice_area <= doubt * length(p[1] - p[0]);
}

}  // namespace

struct Bvh::Handles {
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{new_device(),
                                                                     rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{rtcNewScene(device.get()),
                                                                  rtcReleaseScene};
    std::span<const Shape> shapes;
};

Bvh::Bvh(std::span<const Shape> shapes) : embree_(std::make_unique<Handles>()) {
    embree_->shapes = shapes;
    RTCScene scene = embree_->scene.get();
    // Robust traversal is watertight: no ray slips between two triangles.
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST | RayQuery::filter_flag);
    for (const Shape& shape : shapes) {
        RTCGeometry geometry = rtcNewGeometry(embree_->device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   shape.positions().data(), 0, sizeof(Vec3),
                                   shape.positions().size() - 1);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   shape.triangles().data(), 0, sizeof(Triangle),
                                   shape.triangles().size());
        if (shape.has_caps()) {
            rtcSetGeometryUserData(geometry, const_cast<Shape*>(&shape));
            rtcSetGeometryOccludedFilterFunction(geometry, ignore_caps);
        }
        rtcCommitGeometry(geometry);
        rtcAttachGeometryByID(scene, geometry, &shape - shapes.data());
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(scene);
    if (const int error = rtcGetDeviceError(embree_->device.get()); error != RTC_ERROR_NONE) {
        throw std::runtime_error(fmt::format("Embree could not build a BVH (error {})", error));
    }
}

Bvh::~Bvh() = default;

std::optional<Hit> Bvh::intersect(const Ray& ray, float start) const {
    RayQuery how;
    const RTCRayHit query = trace(embree_->scene.get(), how, ray, start);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return std::nullopt;
    }
    return from_embree(query.ray, query.hit);
}

bool Bvh::occluded(const Ray& ray) const {
    RTCRay query = to_embree(ray, 0);
    RayQuery().occlude(embree_->scene.get(), query);
    return query.tfar < 0;
}

void Bvh::crossings(const Ray& ray, std::uint32_t shape, std::vector<Hit>& hits) const {
    hits.clear();
    Collector collector{RayQuery(false, collect_and_go_on), shape, &hits};
    trace(embree_->scene.get(), collector, ray, 0);

    // A ray through an edge meets both its triangles, and a BVH may list one triangle twice.
    const Shape& mesh = embree_->shapes[shape];
    const auto same_crossing = [&](const Hit& a, const Hit& b) {
        const Triangle& first = mesh.triangles()[a.triangle];
        return a.from_outside == b.from_outside &&
               b.distance - a.distance <= mesh.rounding_error() + b.distance * Shape::rounding &&
               std::ranges::find_first_of(first, mesh.triangles()[b.triangle]) != first.end() &&
               (a.triangle == b.triangle || is_on_edge(mesh, a));
    };
    std::ranges::sort(hits, {},
                      [](const Hit& hit) { return std::pair(hit.distance, hit.triangle); });
    hits.erase(std::unique(hits.begin(), hits.end(), same_crossing), hits.end());
}

void Bvh::intersect(std::span<const Ray> rays, bool side_by_side,
                    std::span<std::optional<Hit>> hits) const {
    RTCRayHit16 query;
    alignas(64) const std::array valid = pack(rays, query.ray);
    std::ranges::fill(query.hit.geomID, RTC_INVALID_GEOMETRY_ID);
    RayQuery(side_by_side).intersect(embree_->scene.get(), valid.data(), query);
    const RTCHit16& hit = query.hit;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        hits[i].reset();
        if (hit.geomID[i] != RTC_INVALID_GEOMETRY_ID) {
            const Vec3 normal{hit.Ng_x[i], hit.Ng_y[i], hit.Ng_z[i]};
            hits[i] = {query.ray.tfar[i],
                       hit.geomID[i],
                       hit.primID[i],
                       {hit.u[i], hit.v[i]},
                       dot(rays[i].direction, normal) < 0};
        }
    }
}

std::uint32_t Bvh::occluded(std::span<const Ray> rays) const {
    RTCRay16 query;
    alignas(64) const std::array valid = pack(rays, query);
    RayQuery().occlude(embree_->scene.get(), valid.data(), query);
    std::uint32_t blocked = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        blocked |= static_cast<std::uint32_t>(query.tfar[i] < 0) << i;
    }
    return blocked;
}

}  // namespace pellucid
