// NumPy's meshes and images become held files.

#include <fmt/core.h>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "core/io/exr_parts.h"
#include "core/io/file.h"
#include "core/io/held_files.h"
#include "core/io/image_decoders.h"
#include "core/io/mesh_limits.h"
#include "tools/compare/cache.h"
#include "tools/python/caller.h"

namespace pellucid {
namespace {

template <class Number>
using Array = py::array_t<Number, py::array::c_style | py::array::forcecast>;

/// Python's hold on a file.
struct Hold {
    std::shared_ptr<const HeldFile> file;
};

std::string digest_of(const py::array& array) {
    return fmt::format(
        "{}x{} {}", array.shape(0), array.shape(1),
        digest({static_cast<const char*>(array.data()), static_cast<std::size_t>(array.nbytes())}));
}

/// The name comes from the content, so what is held already need not be made again.
template <class Make>
Hold hold_once(const char* kind, const std::string& digests, const char* extension, Make make) {
    const std::string name = fmt::format("<{} {}>{}", kind, digest(digests), extension);
    const std::shared_ptr<const HeldFile> held = find_held(name);
    return {held ? held : hold({name, make()})};
}

/// Nothing if another text has the name.
std::optional<Hold> hold_text(const std::string& name, const std::string& text) {
    Hold held{hold({name, text})};
    return content_of<std::string>(*held.file) == text ? std::optional(held) : std::nullopt;
}

/// Takes (height, width, 3). Display colours are from 0 to 255, and are read as a PNG's would be.
Hold hold_image(const Array<float>& pixels, bool is_display) {
    return hold_once("image", digest_of(pixels), is_display ? ".png" : ".exr", [&] {
        require_sensible_size(pixels.shape(1), pixels.shape(0));
        Image image(static_cast<int>(pixels.shape(1)), static_cast<int>(pixels.shape(0)));
        const float* next = pixels.data();
        for (Rgb& pixel : image.pixels) {
            for (float& value : pixel.channels) {
                value = *next++ / (is_display ? 255.0F : 1.0F);
            }
        }
        require_finite(image);
        return image;
    });
}

void save_held_image(const Hold& held, const std::string& file) {
    const bool is_png = extension_of(file) == ".png";
    const Image image = read_image(held.file->name, Encoding::srgb);
    ExrPart part{"", image.width, image.height};
    for (int i = 0; i < 3; ++i) {
        std::ranges::transform(image.pixels, std::back_inserter(part.channels[{"RGB"[i]}]),
                               [i](Rgb pixel) { return pixel[i]; });
    }
    write_file(file, is_png ? encode_png(image) : encode_exr({part}));
}

/// Rows of `width` numbers, one for each vertex, with zeros after them.
std::vector<Vec3d> vectors_of(const char* key, const Array<double>& array, py::ssize_t count,
                              py::ssize_t width) {
    if (array.shape(0) != count || array.shape(1) != width) {
        throw InputError(fmt::format(R"(expected "{}" of the shape ({}, {}), but found ({}, {}))",
                                     key, count, width, array.shape(0), array.shape(1)));
    }
    std::vector<Vec3d> vectors(count);
    for (py::ssize_t row = 0; row < count; ++row) {
        const double* numbers = array.data() + row * width;
        if (const double* bad = std::find_if_not(numbers, numbers + width, is_coordinate);
            bad != numbers + width) {
            throw InputError(
                fmt::format(R"(row {} of "{}": {})", row, key, coordinate_fault(*bad)));
        }
        vectors[row] = {numbers[0], numbers[1], width > 2 ? numbers[2] : 0};
    }
    return vectors;
}

void add_faces(const Array<std::int64_t>& faces, PolygonMesh& mesh) {
    const auto size = static_cast<std::size_t>(faces.shape(1));
    if (faces.shape(0) == 0) {
        refuse_faceless(!mesh.positions.empty());
    }
    if (size < 3 || size > most_face_corners) {
        throw InputError(R"("faces": )" + corners_fault(size));
    }
    require_few_triangles(faces.shape(0) * (size - 2));
    mesh.face_sizes.assign(faces.shape(0), size);
    for (const std::int64_t index : std::span(faces.data(), faces.size())) {
        if (index < 0 || index >= std::ssize(mesh.positions)) {
            throw InputError(
                fmt::format(R"(row {} of "faces" names vertex {}, but there are {}, from 0 up)",
                            mesh.corners.size() / size, index, mesh.positions.size()));
        }
        const auto vertex = static_cast<std::uint32_t>(index);
        constexpr std::uint32_t absent = PolygonMesh::Corner::absent;
        mesh.corners.push_back(
            {vertex, mesh.normals.empty() ? absent : vertex, mesh.uvs.empty() ? absent : vertex});
    }
}

/// Each array has two dimensions.
Hold hold_mesh(const Array<double>& positions, const Array<std::int64_t>& faces,
               const std::optional<Array<double>>& normals,
               const std::optional<Array<double>>& uvs) {
    const std::string digests =
        fmt::format("{},{},{},{}", digest_of(positions), digest_of(faces),
                    normals ? digest_of(*normals) : "", uvs ? digest_of(*uvs) : "");
    return hold_once("mesh", digests, ".ply", [&] {
        const py::ssize_t count = positions.shape(0);
        PolygonMesh mesh;
        mesh.positions = vectors_of("positions", positions, count, 3);
        if (normals) {
            mesh.normals = vectors_of("normals", *normals, count, 3);
        }
        for (const Vec3d uv : uvs ? vectors_of("uvs", *uvs, count, 2) : std::vector<Vec3d>{}) {
            mesh.uvs.push_back({static_cast<float>(uv.x), static_cast<float>(uv.y)});
        }
        add_faces(faces, mesh);
        return mesh;
    });
}

}  // namespace

void bind_arrays(py::module_& module) {
    py::class_<Hold>(module, "HeldFile").def_property_readonly("name", [](const Hold& held) {
        return held.file->name;
    });
    module.def("hold_text", hold_text);
    module.def("hold_image", hold_image);
    module.def("hold_mesh", hold_mesh);
    module.def("save_held_image", save_held_image);
}

}  // namespace pellucid
