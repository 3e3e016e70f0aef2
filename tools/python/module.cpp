// The private half of the Python package. Its types are stated in pellucid/_core.pyi.

#include <pybind11/stl.h>

#include "tools/cli/command.h"
#include "tools/python/caller.h"

namespace pellucid {
namespace {

/// A command's own parser reads the arguments, so its checks and their texts are the command
/// line's.
py::tuple run_command(const std::string& name, std::vector<std::string> arguments,
                      const Caller& caller) {
    const auto command = std::ranges::find(commands(), name, &Command::name);
    if (command == commands().end()) {
        throw InputError("there is no command " + in_quotes(name));
    }
    CLI::App options;
    const Action action = command->declare(options);
    try {
        std::ranges::reverse(arguments);  // As the parser takes them.
        options.parse(arguments);
    } catch (const CLI::ParseError& error) {
        throw InputError(error.what());
    }
    Report report;
    caller.wait_for([&](const Audience& audience) { report = action(audience); });
    return py::make_tuple(report.json, text_of(report.text), text_of(report.failure));
}

py::handle input_error;

void translate_error(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
        py::set_error(input_error, text_of(error.what()));
    } catch (const std::system_error& error) {
        py::set_error(PyExc_OSError, py::make_tuple(error.code().value(), text_of(error.what())));
    }
}

}  // namespace
}  // namespace pellucid

PYBIND11_MODULE(_core, module) {  // NOLINT
    using namespace pellucid;
    input_error = PyErr_NewExceptionWithDoc(
        "pellucid.InputError",
        "A fault in a scene, a file or an argument. The text says where, and what would work.",
        PyExc_ValueError, nullptr);
    module.attr("InputError") = input_error;
    py::register_local_exception_translator(translate_error);
    module.attr("version") = version();
    py::class_<Caller>(module, "Caller").def(py::init<py::object, py::object, int, bool>());
    module.def("run_command", run_command);
    bind_arrays(module);
    bind_fakes(module);
    bind_rendering(module);
}
