#pragma once

// Embree 3 and 4 differ in how a ray's options are passed. Only bvh.cpp includes this.

#if PELLUCID_EMBREE_VERSION >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace pellucid {

#if PELLUCID_EMBREE_VERSION >= 4

/// A filter is given this as its `context`.
class RayQuery : public RTCRayQueryContext {
public:
    /// A scene needs this for its queries to have filters.
    static constexpr RTCSceneFlags filter_flag = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

    explicit RayQuery(bool is_coherent = false, RTCFilterFunctionN on_hit = nullptr) {
        rtcInitRayQueryContext(this);
        rtcInitIntersectArguments(&arguments_);
        arguments_.filter = on_hit;
        arguments_.flags = static_cast<RTCRayQueryFlags>(
            (is_coherent ? RTC_RAY_QUERY_FLAG_COHERENT : 0) |
            (on_hit != nullptr ? RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER : 0));
    }

    void intersect(RTCScene scene, RTCRayHit& ray) { rtcIntersect1(scene, &ray, arguments()); }
    void intersect(RTCScene scene, const int* valid, RTCRayHit16& rays) {
        rtcIntersect16(valid, scene, &rays, arguments());
    }
    static void occlude(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, &ray); }
    static void occlude(RTCScene scene, const int* valid, RTCRay16& rays) {
        rtcOccluded16(valid, scene, &rays);
    }

private:
    RTCIntersectArguments* arguments() {
        arguments_.context = this;
        return &arguments_;
    }

    RTCIntersectArguments arguments_;
};

#else

/// A filter is given this as its `context`.
class RayQuery : public RTCIntersectContext {
public:
    /// A scene needs this for its queries to have filters.
    static constexpr RTCSceneFlags filter_flag = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

    explicit RayQuery(bool is_coherent = false, RTCFilterFunctionN on_hit = nullptr) {
        rtcInitIntersectContext(this);
        filter = on_hit;
        flags = is_coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : flags;
    }

    void intersect(RTCScene scene, RTCRayHit& ray) { rtcIntersect1(scene, this, &ray); }
    void intersect(RTCScene scene, const int* valid, RTCRayHit16& rays) {
        rtcIntersect16(valid, scene, this, &rays);
    }
    void occlude(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, this, &ray); }
    void occlude(RTCScene scene, const int* valid, RTCRay16& rays) {
        rtcOccluded16(valid, scene, this, &rays);
    }
};

#endif

}  // namespace pellucid
