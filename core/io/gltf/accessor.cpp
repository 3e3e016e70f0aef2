#include "core/io/gltf/accessor.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <cstring>

#include "core/error.h"

namespace pellucid {
namespace {

/// An accessor with no buffer view costs the file nothing, however long it is.
constexpr std::size_t most_unstored_numbers = std::size_t{1} << 26U;

[[noreturn]] void refuse(int accessor, std::string_view cause) {
    throw InputError(fmt::format("/accessors/{}: {}; export the file again", accessor, cause));
}

/// Where some elements lie.
struct Storage {
    int view;
    std::size_t offset;
    std::size_t count;
    std::size_t width;
    int component;
    bool is_normalized = false;
};

template <class T>
std::vector<double> read_as(const tinygltf::Model& model, int accessor, const Storage& at) {
    const std::string_view bytes = bytes_of_view(model, at.view);
    const std::size_t size = at.width * sizeof(T);
    const std::size_t given = model.bufferViews[at.view].byteStride;
    const std::size_t stride = given == 0 ? size : given;
    if (stride < size ||
        (at.count > 0 && at.offset + (at.count - 1) * stride + size > bytes.size())) {
        refuse(accessor, fmt::format("it does not fit in /bufferViews/{}", at.view));
    }
    std::vector<double> numbers(at.count * at.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        T value{};
        std::memcpy(&value, &bytes[at.offset + i / at.width * stride + i % at.width * sizeof(T)],
                    sizeof(T));
        const auto number = static_cast<double>(value);
        numbers[i] = at.is_normalized && std::is_integral_v<T>
                         ? std::max(number / std::numeric_limits<T>::max(), -1.0)
                         : number;
    }
    return numbers;
}

std::vector<double> read_numbers(const tinygltf::Model& model, int accessor, const Storage& at) {
    switch (at.component) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return read_as<std::int8_t>(model, accessor, at);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return read_as<std::uint8_t>(model, accessor, at);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return read_as<std::int16_t>(model, accessor, at);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return read_as<std::uint16_t>(model, accessor, at);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return read_as<std::uint32_t>(model, accessor, at);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return read_as<float>(model, accessor, at);
        default:
            refuse(accessor, fmt::format("{} is no component type of glTF", at.component));
    }
}

void require_below(std::span<const double> indices, std::size_t limit, int accessor,
                   std::string_view what) {
    for (const double index : indices) {
        if (!(index >= 0 && index < static_cast<double>(limit) && index == std::floor(index))) {
            refuse(accessor,
                   fmt::format("it holds the index {}, but there are {} {}", index, limit, what));
        }
    }
}

}  // namespace

std::string_view bytes_of_view(const tinygltf::Model& model, int index) {
    const tinygltf::BufferView& view = model.bufferViews[index];
    const std::vector<unsigned char>& buffer = model.buffers[view.buffer].data;
    if (view.byteOffset + view.byteLength > buffer.size()) {
        throw InputError(fmt::format(
            "/bufferViews/{}: it runs past the end of its buffer; export the file again", index));
    }
    return {reinterpret_cast<const char*>(buffer.data()) + view.byteOffset, view.byteLength};
}

Accessor::Accessor(const tinygltf::Model& model, int index, std::size_t width, std::size_t fewest)
    : index_(index), width_(width) {
    const tinygltf::Accessor& source = model.accessors[index];
    if (tinygltf::GetNumComponentsInType(source.type) != static_cast<int>(width)) {
        refuse(index, fmt::format("its use needs elements of {} numbers", width));
    }
    if (source.count < fewest) {
        refuse(index,
               fmt::format("it has {} elements, and its use needs {}", source.count, fewest));
    }
    if (source.bufferView >= 0) {
        numbers_ = read_numbers(model, index,
                                {source.bufferView, source.byteOffset, source.count, width,
                                 source.componentType, source.normalized});
    } else if (source.count * width <= most_unstored_numbers) {
        numbers_.resize(source.count * width);
    } else {
        refuse(index, fmt::format("it has {} elements and no data", source.count));
    }

    if (const auto& sparse = source.sparse; sparse.isSparse) {
        const std::size_t count = sparse.count;
        const std::vector<double> places = read_numbers(
            model, index,
            {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count,
             1, sparse.indices.componentType});
        const std::vector<double> values = read_numbers(
            model, index,
            {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
             width, source.componentType, source.normalized});
        require_below(places, source.count, index, "elements");
        for (std::size_t i = 0; i < count; ++i) {
            std::copy_n(&values[i * width], width,
                        &numbers_[static_cast<std::size_t>(places[i]) * width]);
        }
    }
    if (!std::ranges::all_of(numbers_, [](double number) { return std::isfinite(number); })) {
        refuse(index, "it holds a number that is not finite");
    }
}

void Accessor::require_indices(std::size_t limit, std::string_view what) const {
    require_below(numbers_, limit, index_, what);
}

}  // namespace pellucid
