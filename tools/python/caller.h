#pragma once

#include <pybind11/pybind11.h>

#include "tools/report.h"

namespace pellucid {

namespace py = pybind11;

/// A message may quote a file's name or content, which need not be UTF-8.
inline py::object text_of(const std::string& bytes) {
    return py::bytes(bytes).attr("decode")("utf-8", "replace");
}

/// The Python code that is waiting for some work.
struct Caller {
    py::object tell;      // Takes a line.
    py::object progress;  // Takes a label and a share. If it is None, a terminal gets a bar.
    int threads = 0;
    bool gets_signals = false;  // Only the main thread does.

    /// Runs `work` without the GIL. Ctrl-C stops it, as does an exception from any callback.
    void wait_for(const std::function<void(const Audience&)>& work) const;
};

/// Runs `change`, with the GIL, once no other thread is at work.
void change_catalog(const std::function<void()>& change);

// The parts of the module.
void bind_arrays(py::module_& module);
void bind_fakes(py::module_& module);
void bind_rendering(py::module_& module);

/// Has the next render build all of its materials again.
void forget_materials();

}  // namespace pellucid
