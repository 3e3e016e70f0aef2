#include "tests/support/gltf.h"

namespace pellucid::testing {
namespace {

template <class T>
std::string bytes_of(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

template <class T>
int add_accessor(TestGltf& file, const std::string& type, int component,
                 const std::vector<T>& numbers) {
    const std::size_t width = type == "SCALAR" ? 1 : (type == "MAT4" ? 16 : type.back() - '0');
    const int view = file.add_view(bytes_of(numbers));
    file.json["accessors"].push_back({{"bufferView", view},
                                      {"componentType", component},
                                      {"type", type},
                                      {"count", numbers.size() / width}});
    return static_cast<int>(file.json["accessors"].size()) - 1;
}

std::string padded(std::string bytes, char filler) {
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
    return bytes;
}

}  // namespace

TestGltf::TestGltf()
    : json(nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}]}]})")) {
    add_floats("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    add_floats("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
    add_accessor<std::uint16_t>(*this, "SCALAR", 5123, {0, 1, 2, 0, 2, 3});
}

int TestGltf::add_view(std::string_view bytes) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer += padded(std::string(bytes), 0);
    json["buffers"][0]["byteLength"] = buffer.size();
    return static_cast<int>(json["bufferViews"].size()) - 1;
}

int TestGltf::add_floats(const std::string& type, const std::vector<float>& numbers) {
    return add_accessor(*this, type, 5126, numbers);
}

int TestGltf::add_shorts(const std::string& type, const std::vector<std::int16_t>& numbers,
                         bool is_normalized) {
    const int index = add_accessor(*this, type, 5122, numbers);
    json["accessors"][index]["normalized"] = is_normalized;
    return index;
}

std::filesystem::path TestGltf::write(const ScratchFolder& folder, const std::string& name) const {
    if (name.ends_with(".gltf")) {
        nlohmann::json text = json;
        text["buffers"][0]["uri"] = "a+b%20c.bin";
        static_cast<void>(folder.write("a+b c.bin", buffer));
        return folder.write(name, text.dump());
    }
    const std::string text = padded(json.dump(), ' ');
    const auto word = [](std::size_t value) {
        return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
    };
    return folder.write(name, "glTF" + word(2) + word(28 + text.size() + buffer.size()) +
                                  word(text.size()) + "JSON" + text + word(buffer.size()) +
                                  word(0x4E4942) + buffer);
}

}  // namespace pellucid::testing
