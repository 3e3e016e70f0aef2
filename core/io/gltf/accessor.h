#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/math/vector.h"

namespace tinygltf {
class Model;
}

// These throw InputError, naming no file.

namespace pellucid {

std::string_view bytes_of_view(const tinygltf::Model& model, int index);

/// The elements of a glTF accessor, however they were stored: interleaved, quantised or sparse.
class Accessor {
public:
    /// Fails unless each element is `width` finite numbers, and there are at least `fewest`.
    Accessor(const tinygltf::Model& model, int index, std::size_t width, std::size_t fewest = 0);

    [[nodiscard]] std::size_t size() const { return numbers_.size() / width_; }
    [[nodiscard]] std::span<const double> operator[](std::size_t element) const {
        return std::span(numbers_).subspan(element * width_, width_);
    }
    [[nodiscard]] Vec3d vector(std::size_t element) const {
        return {(*this)[element][0], (*this)[element][1], (*this)[element][2]};
    }
    /// Fails unless every number is a whole one below `limit`. `what` they point at is a plural.
    void require_indices(std::size_t limit, std::string_view what) const;

private:
    int index_;
    std::size_t width_;
    std::vector<double> numbers_;
};

}  // namespace pellucid
