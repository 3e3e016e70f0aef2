#include "core/io/gltf/file.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <charconv>
#include <cstring>
#include <mutex>
#include <nlohmann/json.hpp>
#include <set>

#include "core/io/file.h"
#include "core/io/gltf/accessor.h"
#include "core/io/gltf/nodes.h"
#include "core/io/gltf/schema.h"
#include "core/io/mapped_file.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

bool is_binary(std::string_view bytes) { return bytes.starts_with("glTF"); }

/// All of a text file, or a GLB's first chunk.
std::string_view json_in(std::string_view bytes) {
    if (!is_binary(bytes)) {
        return bytes;
    }
    const auto word = [&](std::size_t offset) -> std::size_t {
        std::uint32_t value = 0;
        if (offset + 4 <= bytes.size()) {
            std::memcpy(&value, &bytes[offset], 4);
        }
        return value;
    };
    const std::size_t end = 20 + word(12);
    if (word(8) > bytes.size() || end > word(8) ||
        (end < word(8) && end + 8 + word(end) > word(8))) {
        throw InputError("the file is shorter than its header says; copy or export it again");
    }
    if (word(4) != 2) {
        throw InputError(fmt::format("this is version {} of GLB; export it as glTF 2", word(4)));
    }
    return bytes.substr(20, word(12));
}

/// Empty if the buffer or image is embedded.
fs::path file_of(const Json& holder) {
    const std::string uri = holder.value("uri", "");
    if (uri.starts_with("data:")) {
        return {};
    }
    if (uri.find("://") != std::string::npos) {
        throw InputError(
            fmt::format("it refers to {}, and only local files are read; put a copy beside it",
                        in_quotes(uri)));
    }
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned code = 0;
        const bool is_escape =
            uri[i] == '%' && i + 2 < uri.size() &&
            std::from_chars(&uri[i + 1], &uri[i + 3], code, 16).ptr == &uri[i + 3];
        name += is_escape ? static_cast<char>(code) : uri[i];
        i += is_escape ? 2 : 0;
    }
    std::ranges::replace(name, '\\', '/');  // As some exporters write on Windows.
    return name;
}

using BufferQueue = std::span<const std::string>;

/// A file system that hands out the queue's buffers in turn, whatever is asked for. It is a
/// template because TinyGLTF 2.8 added a callback, and 2.9 wants them all.
template <class Callbacks>
Callbacks reading_from(BufferQueue& buffers) {
    using Bytes = std::vector<unsigned char>;
    using Name = const std::string&;
    Callbacks files{};
    files.user_data = &buffers;
    files.FileExists = [](Name, void* queue) { return !static_cast<BufferQueue*>(queue)->empty(); };
    files.ExpandFilePath = [](Name name, void*) { return name; };
    files.ReadWholeFile = [](Bytes* out, std::string*, Name, void* queue) {
        BufferQueue& left = *static_cast<BufferQueue*>(queue);
        out->assign(left.front().begin(), left.front().end());
        left = left.subspan(1);
        return true;
    };
    files.WriteWholeFile = [](std::string*, Name, const Bytes&, void*) { return false; };
    if constexpr (requires { files.GetFileSizeInBytes; }) {
        files.GetFileSizeInBytes = [](std::size_t* size, std::string*, Name, void* queue) {
            *size = static_cast<BufferQueue*>(queue)->front().size();
            return true;
        };
    }
    return files;
}

/// `buffers` are the external ones, in order. They are handed to the library as it asks, since it
/// would also look in the working folder, and read a plus in a name as a space. It asks for the
/// images after them, and does without.
tinygltf::Model load_model(std::string_view bytes, BufferQueue buffers) {
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(reading_from<tinygltf::FsCallbacks>(buffers));
    loader.SetImageLoader(
        [](tinygltf::Image* image, int, std::string*, std::string*, int, int,
           const unsigned char* data, int size, void*) {
            if (image->bufferView < 0) {  // Otherwise its bounds are yet to be checked.
                image->image.assign(data, data + size);
            }
            return true;
        },
        nullptr);

    tinygltf::Model model;
    std::string error;
    std::string warning;
    bool is_loaded = false;
    try {
        is_loaded = is_binary(bytes)
                        ? loader.LoadBinaryFromMemory(
                              &model, &error, &warning,
                              reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size())
                        : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(),
                                                     bytes.size(), "");
    } catch (const std::logic_error& failure) {
        error = failure.what();
    }
    if (!is_loaded) {
        throw InputError(
            fmt::format("not a complete, valid glTF file ({}); export it again",
                        error.substr(0, std::min(error.find('\n'), std::size_t{120}))));
    }
    return model;
}

std::vector<std::string> unique_names(const Json& list, std::string_view kind) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const Json& item : list) {
        std::string name = item.value("name", "");
        if (name.empty()) {
            name = fmt::format("{}_{}", kind, names.size());
        }
        while (!taken.insert(name).second) {
            name += fmt::format("_{}", names.size());
        }
        names.push_back(name);
    }
    return names;
}

/// A mesh has one set of UVs here: that of the first texture which matters.
int uv_set_of_material(const Node& material) {
    if (material.has("pbrMetallicRoughness")) {
        for (const char* key : {"baseColorTexture", "metallicRoughnessTexture"}) {
            if (material["pbrMetallicRoughness"].has(key)) {
                return uv_set_of(material["pbrMetallicRoughness"][key]);
            }
        }
    }
    return material.has("normalTexture") ? uv_set_of(material["normalTexture"]) : 0;
}

std::vector<std::string> ignored_in(const Json& root, const tinygltf::Model& model) {
    std::set<std::string> ignored;
    for (const std::string& name : ignored_gltf_extensions(root)) {
        ignored.insert("the extension " + in_quotes(name));
    }
    if (!model.animations.empty()) {
        ignored.insert("animations (the pose is that of the nodes)");
    }
    if (model.scenes.size() > 1) {
        ignored.insert("scenes other than the default");
    }
    for (const tinygltf::Mesh& mesh : model.meshes) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
                ignored.insert("points and lines");
            }
            if (primitive.attributes.contains("COLOR_0")) {
                ignored.insert("vertex colours");
            }
        }
    }
    return {ignored.begin(), ignored.end()};
}

/// The parts that a scene is translated from. Faults in them are named with their file.
Node appearance_of(const Json& root, const fs::path& path) {
    Json parts = Json::object();
    for (const char* key : {"materials", "textures", "samplers", "cameras"}) {
        parts[key] = root.value(key, Json::array());
    }
    parts["extensions"] = root.value("extensions", Json::object());
    return Node::parse(parts.dump(), path);
}

GltfFile parse_gltf(std::string_view bytes, const fs::path& path) {
    if (bytes.size() >= std::size_t{1} << 32U) {
        throw InputError("the file is larger than the limit of 4 GiB");
    }
    Json root;
    try {
        root = Json::parse(json_in(bytes));
    } catch (const Json::exception& error) {
        const std::string reason = error.what();
        throw InputError(fmt::format("not a complete, valid glTF file ({}); export it again",
                                     reason.substr(reason.find("] ") + 2, 120)));
    }
    check_gltf_schema(root);
    GltfFile file{path, nullptr, appearance_of(root, path)};

    std::vector<std::string> buffers;
    for (const Json& buffer : root["buffers"]) {
        const fs::path name = file_of(buffer);
        if (name.empty()) {
            const std::string uri = buffer.value("uri", "");
            if (uri.empty() ? !is_binary(bytes) : !tinygltf::IsDataURI(uri)) {
                throw InputError(R"(a buffer's "uri" is neither a file nor base64 data)");
            }
            continue;
        }
        const std::size_t size = buffer.value("byteLength", 0);
        file.buffer_files.push_back(name);
        if (buffers.emplace_back(read_file(path.parent_path() / name)).size() < size) {
            throw InputError(fmt::format("the buffer {} has {} bytes of {}; copy it again",
                                         in_quotes(name.string()), buffers.back().size(), size));
        }
        buffers.back().resize(size);
    }
    file.model = std::make_shared<tinygltf::Model>(load_model(bytes, buffers));
    std::transform(root["images"].begin(), root["images"].end(),
                   std::back_inserter(file.image_files), file_of);

    file.nodes = placed_nodes(*file.model, unique_names(root["nodes"], "node"));
    file.shown = shown_nodes(*file.model, file.nodes);
    root["materials"].push_back({{"name", "default"}});
    file.material_names = unique_names(root["materials"], "material");
    file.ignored = ignored_in(root, *file.model);
    return file;
}

/// Changes whenever the file or one of its buffers does.
std::string stamp_of(const GltfFile& file) {
    std::string stamp;
    std::vector<fs::path> names = file.buffer_files;
    names.push_back(file.path.filename());
    for (const fs::path& name : names) {
        const fs::path path = fs::absolute(file.path.parent_path() / name);
        std::error_code gone;
        stamp += fmt::format("{} {} {}\n", path.string(), fs::file_size(path, gone),
                             fs::last_write_time(path, gone).time_since_epoch().count());
    }
    return stamp;
}

}  // namespace

bool is_gltf(const fs::path& path) {
    return extension_of(path) == ".gltf" || extension_of(path) == ".glb";
}

std::shared_ptr<const GltfFile> read_gltf(const fs::path& path) {
    static std::mutex mutex;
    static std::shared_ptr<const GltfFile> last;
    static std::string last_stamp;
    const std::lock_guard lock(mutex);
    if (last && last->path == path && stamp_of(*last) == last_stamp) {
        return last;
    }
    const MappedFile mapped(path);
    std::shared_ptr<GltfFile> file;
    try {
        file = std::make_shared<GltfFile>(parse_gltf(mapped.bytes(), path));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
    std::ranges::transform(file->json["materials"].items(), std::back_inserter(file->uv_sets),
                           uv_set_of_material);
    file->uv_sets.push_back(0);
    last_stamp = stamp_of(*file);
    return last = file;
}

std::shared_ptr<const GltfFile> open_gltf(const Node& file) {
    const fs::path path = file.path();
    std::shared_ptr<const GltfFile> gltf = file.blaming([&] { return read_gltf(path); });
    // A document counts a file once a node has given it as a path.
    const std::string written = file.text();
    const std::string folder = written.substr(0, written.find_last_of("/\\") + 1);
    for (const fs::path& buffer : gltf->buffer_files) {
        file.set("", in_quotes((folder / buffer).string()));
        static_cast<void>(file.path());
    }
    file.set("", in_quotes(written));
    return gltf;
}

int uv_set_of(const Node& texture) {
    const bool is_moved =
        texture.has("extensions") && texture["extensions"].has("KHR_texture_transform");
    for (const Node& holder :
         {is_moved ? texture["extensions"]["KHR_texture_transform"] : texture, texture}) {
        if (holder.has("texCoord")) {
            return Format<int>::read(holder["texCoord"], {0, 255});
        }
    }
    return 0;
}

std::string_view embedded_image(const GltfFile& file, int index) {
    if (index >= std::ssize(file.image_files) || !file.image_files[index].empty()) {
        throw InputError(fmt::format("/images/{}: no such image is embedded in the file", index));
    }
    const tinygltf::Image& image = file.model->images[index];
    return image.bufferView >= 0
               ? bytes_of_view(*file.model, image.bufferView)
               : std::string_view(reinterpret_cast<const char*>(image.image.data()),
                                  image.image.size());
}

}  // namespace pellucid
