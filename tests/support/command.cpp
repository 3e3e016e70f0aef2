#include "tests/support/command.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "core/io/file.h"
#include "tests/support/files.h"

namespace pellucid::testing {

Outcome run_pellucid(const std::string& arguments) {
    const ScratchFolder folder;
    const int status =
        std::system(fmt::format("'{}' {} >'{}' 2>'{}'", PELLUCID_PROGRAM, arguments,
                                (folder / "output").string(), (folder / "errors").string())
                        .c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder / "output"),
            read_file(folder / "errors")};
}

}  // namespace pellucid::testing
