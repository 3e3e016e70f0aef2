#include "scenes/settings.h"

namespace pellucid {

Description<FilmSettings> FilmSettings::describe() {
    using S = FilmSettings;
    return {
        .name = "film",
        .summary = "The picture.",
        .parameters = {
            parameter("width", &S::width, "Pixels across.").range(1, 65536),
            parameter("height", &S::height, "Pixels down.").range(1, 65536),
            choice("filter", &S::filter, {"box", "tent", "gaussian"},
                   "One pixel wide; two wide; or with a deviation of half a pixel."),
            parameter("exposure", &S::exposure, "Brightens a PNG.").range(-64, 64).unit("stops"),
            choice("tone", &S::tone, {"filmic", "linear"},
                   "A PNG's curve: `filmic` rolls off above 0.6, and `linear` clips at 1."),
        }};
}

Description<SamplingSettings> SamplingSettings::describe() {
    using S = RenderSettings;
    return {.name = "render",
            .summary = "The sampling. Of the switches, only `direct_only` changes the mean.",
            .parameters = {
                parameter("spp", &S::spp, "Samples per pixel.").range(1, S::most_spp),
                parameter("seed", &S::seed, "Picks the random numbers.").range(0),
                parameter("distance_field", &Techniques::distance_field,
                          "Spares a walk most of its rays. Off, it casts one for every flight."),
                parameter("guide_walks", &Techniques::guide_walks,
                          "Steers walks in thick, isotropic media back to the surface, unless "
                          "they are connected to lights."),
                parameter("connect_lights", &Techniques::connect_lights,
                          "Aims at small lights from inside bodies."),
                parameter("sample_lights", &Techniques::sample_lights,
                          "Casts shadow rays to lights that a path could also hit."),
                parameter("share_samples", &Techniques::share_samples,
                          "Gives the samples beyond 32 to the noisiest pixels."),
                parameter("split_paths", &Techniques::split_paths,
                          "Starts several walks from a camera ray where walks are cheap, and "
                          "follows both ways at a clear face under small lights."),
                parameter("direct_only", &Transport::direct_only,
                          "Leaves out light that one surface scatters through the air to another."),
            }};
}

const TypeInfo& scene_keys() {
    static const TypeInfo keys{
        .name = "scene",
        .summary = "The top level.",
        .parameters = {
            {.name = "version",
             .text = "Of the scene format. A later one than this release knows is refused.",
             .form = "whole number",
             .default_json = "1"},
            {.name = "units",
             .text = "Of shapes, camera and lights. Materials are always in mm.",
             .form = "`mm` or `cm` or `m`",
             .required = true},
            {.name = "camera", .text = "The viewpoint.", .form = "camera", .required = true},
            {.name = "film", .text = "The picture.", .form = "object"},
            {.name = "render", .text = "The sampling.", .form = "object"},
            {.name = "lights", .text = "What lights the scene.", .form = "list of lights"},
            {.name = "materials", .text = "Materials by name.", .form = "object"},
            {.name = "shapes", .text = "What is in the scene.", .form = "list of shapes"},
            {.name = "frame",
             .text = "When keyframes are read. Default: at the first key.",
             .form = "number"},
            {.name = "compare", .text = "A material and its rivals.", .form = "object"},
            {.name = "gltf",
             .text = "A file to bring in. It supplies `units` and `camera` too.",
             .form = "object"},
            {.name = "$schema", .text = "Where an editor finds the JSON Schema.", .form = "text"},
            {.name = "notes", .text = "Lines to print when the scene is loaded.", .form = "list"},
        }};
    return keys;
}

}  // namespace pellucid
