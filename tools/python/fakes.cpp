#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "materials/extensions.h"
#include "materials/scripted_fake.h"
#include "tools/python/caller.h"

namespace pellucid {
namespace {

using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;

/// Each array is (count, width), and is stored column by column: NumPy is then several times as
/// fast, since its inner loops are long.
py::dict arguments_of(const SampleRows& rows) {
    py::dict arguments;
    const std::size_t row_width = rows.numbers.size() / rows.count;
    std::size_t offset = 0;
    for (const auto& [name, width] : rows.columns) {
        py::array_t<float, py::array::f_style> array({rows.count, static_cast<std::size_t>(width)});
        float* next = array.mutable_data();
        for (int column = 0; column < width; ++column, ++offset) {
            for (std::size_t row = 0; row < rows.count; ++row) {
                *next++ = rows.numbers[row * row_width + offset];
            }
        }
        arguments[name.c_str()] = array;
    }
    for (const auto& [name, width, value] : rows.constants) {
        arguments[name.c_str()] =
            width == 1 ? py::object(py::float_(value[0])) : Floats(3, value.channels.data());
    }
    return arguments;
}

std::vector<Rgb> call(py::handle shade, const SampleRows& rows) {
    const py::gil_scoped_acquire gil;
    const auto result = shade(arguments_of(rows), rows.count).cast<py::array_t<float>>();
    const auto values = result.unchecked<2>();
    std::vector<Rgb> radiance(rows.count);
    for (py::ssize_t row = 0; row < std::ssize(radiance); ++row) {
        radiance[row] = {values(row, 0), values(row, 1), values(row, 2)};
    }
    return radiance;
}

using KeyFields = std::tuple<std::string, std::string, std::vector<double>, double, double, bool>;

/// `shade` takes the arguments and their count of rows, and gives an array of (count, 3).
void add_fake(const std::string& name, const std::string& summary, const std::string& revision,
              const std::vector<std::string>& inputs, const std::vector<KeyFields>& keys,
              py::function shade) {
    FakeScript script{name, summary, revision, inputs, {}, {}};
    for (const auto& [key, text, value, low, high, fitted] : keys) {
        script.keys.push_back(
            {key, text, value, {std::max(low, -Range::huge), std::min(high, Range::huge)}, fitted});
    }
    // The catalogue outlives the interpreter, so the function is never released.
    script.shade = std::bind_front(call, shade.release());
    change_catalog([&] { add_scripted_fake(script); });
}

std::vector<std::string> add_plugin(const std::string& file) {
    std::vector<std::string> types;
    change_catalog([&] { types = load_plugin(file); });
    return types;
}

}  // namespace

void bind_fakes(py::module_& module) {
    module.def("add_fake", add_fake);
    module.def("load_plugin", add_plugin);
}

}  // namespace pellucid
