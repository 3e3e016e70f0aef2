#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <mutex>

#include "core/io/exr_parts.h"
#include "core/io/file.h"
#include "core/io/image_file.h"
#include "scenes/scene_keeper.h"
#include "scenes/settings.h"
#include "tools/checkpoint/record.h"
#include "tools/python/caller.h"
#include "tools/render.h"

namespace pellucid {
namespace {

using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;
using Header = std::map<std::string, std::string>;

/// It is never destroyed, since the libraries that its scenes need may have shut down by then.
SceneKeeper& keeper() {
    static auto* const only = new SceneKeeper;
    return *only;
}
std::mutex keeper_mutex;  // No one waits for it with the GIL.

py::dict channels_of(const ExrPart& part) {
    py::dict channels;
    for (const auto& [name, values] : part.channels) {
        channels[name.c_str()] = Floats({part.height, part.width}, values.data());
    }
    return channels;
}

py::tuple render_scene(const std::string& file, const std::vector<std::string>& overrides,
                       std::optional<double> seconds, const std::optional<std::string>& candidate,
                       const Caller& caller) {
    const SceneRequest request{file, overrides, seconds, candidate};
    ExrPart part;
    std::string report;
    bool is_stage_kept = false;
    caller.wait_for([&](const Audience& audience) {
        const Node source = request.read();
        std::unique_lock lock(keeper_mutex);
        SceneKeeper::Loaded loaded = keeper().load(source);
        lock.unlock();
        is_stage_kept = loaded.is_stage_kept;
        loaded.scene.settings.seconds = seconds;
        std::ranges::for_each(loaded.scene.notes, audience.tell);
        const TimedRendering rendering = render_for(audience, "render", loaded.scene);
        part = picture_part(loaded.scene, rendering);
        const RenderRecord record{.scene = source,
                                  .spp = rendering.spp,
                                  .lost_paths = rendering.lost_paths,
                                  .mean = rendering.picture.overall_mean(),
                                  .standard_error = rendering.picture.standard_error()};
        report = record.report("", {}, rendering.seconds).json;
    });
    return py::make_tuple(channels_of(part), part.attributes, report, is_stage_kept);
}

void forget_scenes() {
    const py::gil_scoped_release released;
    const std::scoped_lock lock(keeper_mutex);
    keeper() = {};
}

std::string read_scene(const std::string& file, const Caller& caller) {
    std::string json;
    caller.wait_for([&](const Audience&) { json = SceneRequest{file}.read_all_frames().dump(); });
    return json;
}

py::tuple read_exr(const std::string& file) {
    const std::string bytes = read_file(file);
    try {
        const ExrPart part = std::move(decode_exr_parts(bytes).front());
        return py::make_tuple(channels_of(part), part.attributes);
    } catch (const InputError& error) {
        throw InputError(file + ": " + error.what());
    }
}

py::bytes exr_of(const std::map<std::string, Floats>& channels, const Header& header) {
    const Floats& red = channels.at("R");
    ExrPart part{"picture", static_cast<int>(red.shape(1)), static_cast<int>(red.shape(0))};
    part.attributes = header;
    for (const auto& [name, values] : channels) {
        part.channels[name].assign(values.data(), values.data() + values.size());
    }
    return encode_exr({part});
}

/// `film` is a scene's, as JSON.
py::bytes png_of(const Floats& rgb, const std::string& film) {
    const auto settings = read_object<FilmSettings>(Node::parse(film, "film"));
    Image image(static_cast<int>(rgb.shape(1)), static_cast<int>(rgb.shape(0)));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            image.at(x, y) = {rgb.at(y, x, 0), rgb.at(y, x, 1), rgb.at(y, x, 2)};
        }
    }
    return encode_png(tone_map(image, {settings.exposure, settings.tone}));
}

/// `encode` is told whether the file is an EXR, and gives its bytes.
void save_picture(const std::string& file, const py::function& encode) {
    require_picture_name(file);
    require_writable(file);
    write_file(file, encode(extension_of(file) == ".exr").cast<std::string>());
}

}  // namespace

void forget_materials() {
    const py::gil_scoped_release released;
    const std::scoped_lock lock(keeper_mutex);
    keeper().forget_materials();
}

void bind_rendering(py::module_& module) {
    module.def("render", render_scene);
    module.def("forget_scenes", forget_scenes);
    module.def("read_scene", read_scene);
    module.def("read_exr", read_exr);
    module.def("encode_exr", exr_of);
    module.def("encode_png", png_of);
    module.def("write_picture", save_picture);
}

}  // namespace pellucid
