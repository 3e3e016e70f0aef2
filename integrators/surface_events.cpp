// The path tracer's shading stage: what a path does when it meets a surface.

#include "core/image/film.h"
#include "integrators/fake_shading.h"
#include "integrators/path_tracer.h"
#include "integrators/probe.h"
#include "integrators/single_scattering.h"

namespace pellucid {
namespace {

/// Among clear bodies, a camera's path forks for as long as both branches are this bright.
constexpr float faintest_fork = 0.02F;

/// A shader can only ask for lights in the air. Inside a body, a fake is plainly diffuse.
bool is_shaded(const Material& material, const Path& path) {
    return std::holds_alternative<Faked>(material.interior) && path.enclosure.is_air();
}

}  // namespace

/// Where a camera ray enters a medium, the walk has nearly all of the noise but only about half of
/// the work. So several walks share the ray.
template <class GoOn>
void PathTracer::split(Path& path, GoOn go_on) {
    const std::uint32_t bits =
        path.bounces > 1 || path.enclosure.is_air() ? 0 : interior_of(path).split_bits;
    const std::uint32_t parts = 1U << bits;
    if (parts == 1) {
        go_on(path);
        return;
    }
    path.throughput *= 1.0F / parts;
    path.worth *= parts;
    for (std::uint32_t i = 0; i < parts; ++i) {
        Path part = path;
        part.sampler = path.sampler.part(i, bits);
        go_on(part);
    }
}

/// Whether a path is both reflected and refracted at a face, rather than one of them by chance.
bool PathTracer::takes_both(const Path& path, const Hit& hit,
                            const Interaction& interaction) const {
    const float lesser = std::min(interaction.share(false), interaction.share(true));
    // The first reflection is faint, often unlike what lies beneath it, and cheap.
    if (lesser == 0 || path.bounces == 1) {
        return lesser > 0;
    }
    if (!techniques_.split_paths || !connector_.has_lights() || !is_clear(hit)) {
        return false;
    }
    // A small light that is found by a rare turn, at full weight, is a firefly.
    return path.source == Source::camera
               ? max_channel(path.throughput) * lesser > faintest_fork
               : path.enclosure.is_air() &&
                     light_guess_.is_near_outline(path.ray.at(path.ray.reach),
                                                  interaction.direction(false));
}

/// Gathers light at a dielectric face, and sends the path on. A transmitted path goes to
/// `transmit`, with its ray set.
template <class Transmit>
void PathTracer::meet_face(Path& path, const Hit& hit, const Crossing& crossing,
                           Transmit transmit) {
    const Interaction interaction(crossing.side, -path.ray.direction, crossing.eta,
                                  crossing.boundary.microsurface(), path.sampler);
    const bool was_in_air = path.enclosure.is_air();
    const bool is_way_out = !was_in_air && crossing.beyond.is_air();
    Counted counted;
    if (is_way_out || was_in_air) {
        counted = gather_at_face(direct_light_, crossing.point, crossing.side, interaction,
                                 is_way_out, widening_for(path.source, is_way_out), path.sampler);
        shadows_.close(path.throughput, path.target);
    }

    const auto go_on = [&](Path& onward, bool transmitted) {
        onward.ray = crossing.point.leave(interaction.direction(transmitted));
        onward.counted = counted;
        const Vec3 behind = transmitted ? crossing.side.face_normal : -crossing.side.face_normal;
        onward.to_air = (transmitted ? was_in_air : is_way_out)
                            ? std::optional(AirFace{behind, hit.shape, hit.triangle})
                            : std::nullopt;
        onward.source = source_after(onward.source, interaction, transmitted && !is_way_out);
        if (transmitted) {
            onward.has_entered = true;
            onward.enclosure = crossing.beyond;
            transmit(onward);
        } else {
            send(onward);
        }
    };
    if (takes_both(path, hit, interaction)) {
        Path mirrored = path;
        mirrored.sampler = path.sampler.branch(0);
        mirrored.throughput *= interaction.share(false);
        go_on(mirrored, false);
        path.throughput *= interaction.share(true);
        go_on(path, true);
    } else if (!interaction.is_lost()) {
        go_on(path, interaction.is_transmitted());
    }
}

void PathTracer::cross_boundary(Path& path, const Hit& hit) {
    const std::optional<Crossing> crossing =
        world_.crossing(hit, path.ray.direction, path.enclosure);
    if (!crossing) {
        ++lost_;
    } else if (crossing->boundary.kind == Boundary::Kind::fresnel) {
        meet_face(path, hit, *crossing,
                  [&](Path& onward) { split(onward, [&](Path& part) { send(part); }); });
    } else if (crossing->is_entry) {
        meet_face(path, hit, *crossing, [&](Path& onward) {
            onward.source = Source::surface;
            split(onward, [&](Path& part) {
                part.ray = crossing->point.leave(
                    crossing->side.opposite().sample_diffuse(part.sampler.draw2()));
                send(part);
            });
        });
    } else {
        path.enclosure = crossing->beyond;
        const Side outside{crossing->point.face_normal, crossing->point.normal};
        scatter_diffusely(path, crossing->point, {hit.from_outside ? outside.opposite() : outside});
    }
}

/// A surface with no volume behind it: it has two sides, and at most a coat.
void PathTracer::meet_surface(Path& path, const Hit& hit) {
    const SurfacePoint point = world_.surface_for_transport(hit);
    const Boundary coat = world_.material_of(hit.shape).boundary_at(point.site);
    const Vec3 to_viewer = -path.ray.direction;
    // The viewer's side matters only to the coat.
    const Side side = hit.from_outside ? Side{point.face_normal, point.normal}
                                       : Side{-point.face_normal, -point.normal};
    if (is_shaded(world_.material_of(hit.shape), path)) {
        light_fake(path, hit, point);
    }
    if (coat.ior == 1) {
        path.has_entered = true;
        enter_interior(path, hit, point, side, 1);
        return;
    }
    const Crossing crossing{
        point, Side::seen_from(to_viewer, point.face_normal, point.normal, hit.from_outside),
        path.enclosure, coat.ior / world_.index_in(path.enclosure), coat};
    meet_face(path, hit, crossing,
              [&](Path& onward) { enter_interior(onward, hit, point, side, crossing.eta); });
}

void PathTracer::light_fake(Path& path, const Hit& hit, const SurfacePoint& point) {
    const std::uint32_t material = world_.geometry().shape(hit.shape).material;
    if (FakeQueue::Batch* batch = fakes_.batch_of(material)) {
        record(path, queue_fake(world_, hit, point, path, *batch));
        return;
    }
    // In a mirror there is no buffer to blur.
    Film* buffer = path.bounces == 1 ? sensor_.screen_buffer(path, material) : nullptr;
    const auto [finished, unfiltered] =
        shade_fake(world_, hit, point, -path.ray.direction, buffer != nullptr, path.sampler);
    record(path, finished);
    if (!is_finite(unfiltered)) {
        ++lost_;
    } else if (buffer != nullptr) {
        buffer->add(path.target, unfiltered * path.throughput);
    }
}

void PathTracer::enter_interior(Path& path, const Hit& hit, const SurfacePoint& point,
                                const Side& side, float eta) {
    const Material& material = world_.material_of(hit.shape);
    const auto* diffusion = std::get_if<Diffusion>(&material.interior);
    if (diffusion == nullptr) {
        const bool is_already_lit = is_shaded(material, path);
        if (!is_already_lit || !techniques_.direct_only) {
            path.throughput *= material.albedo.at(point.site);
            scatter_diffusely(path, point, {side}, is_already_lit);
        }
        return;
    }

    if (diffusion->single_scattering && path.enclosure.is_air()) {
        record(path, single_scattering(world_, hit.shape, point.leave(path.ray.direction),
                                       *diffusion->single_scattering, eta, path.sampler));
    }
    path.throughput *= material.albedo.at(point.site) * diffusion->exit_gain;
    const std::optional<ProbeEnd> end =
        is_black(path.throughput)
            ? std::nullopt
            : probe(world_.geometry(), hit.shape, point, diffusion->profile,
                    diffusion->stretch.at(point.site), path.throughput, path.sampler);
    if (end) {
        const SurfacePoint exit = world_.surface(end->hit);
        const Side outside{exit.face_normal, exit.normal};
        const bool is_coated = material.boundary.kind == Boundary::Kind::fresnel;
        const DiffuseLobe lobe{hit.from_outside ? outside : outside.opposite(),
                               is_coated ? material.boundary.ior : 1};
        path.throughput *= end->weight;
        path.enclosure = world_.enclosure_at(exit.leave(lobe.side.face_normal).origin);
        scatter_diffusely(path, exit, lobe);
    }
}

void PathTracer::scatter_diffusely(Path& path, const SurfacePoint& point, const DiffuseLobe& lobe,
                                   bool is_already_lit) {
    path.source = Source::surface;
    path.to_air.reset();
    if (!path.enclosure.is_air() && connects()) {
        const Vec3 position = point.leave(lobe.side.face_normal).origin;
        const Layers layers = world_.layers_in(path.enclosure);
        const int layer = world_.layer_at(position, path.enclosure.innermost().body, layers);
        const Vec3 to_light =
            connector_.connect({position, path.enclosure, layers, layer}, path.sampler);
        shadows_.close(path.throughput * lobe.respond(to_light).value, path.target);
        path.source = Source::connected;
    } else if (path.enclosure.is_air() && !is_already_lit) {
        direct_light_.sample(point, lobe.side.face_normal, lobe, 0, path.sampler);
        shadows_.close(path.throughput, path.target);
    }

    const auto [direction, weight] = lobe.sample(path.sampler.draw2());
    path.ray = point.leave(direction);
    path.throughput *= weight;
    path.counted = {lobe.respond(direction).density, 0, is_already_lit};
    send(path);
}

}  // namespace pellucid
