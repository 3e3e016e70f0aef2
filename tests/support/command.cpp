#include "tests/support/command.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "core/io/file.h"
#include "tests/support/files.h"

namespace pellucid::testing {

std::string program_path() { return PELLUCID_PROGRAM; }

Outcome run_pellucid(const std::string& arguments, const std::string& environment) {
    const ScratchFolder folder;
    const int status = std::system(
        fmt::format("XDG_CACHE_HOME='{}' PELLUCID_CACHE_MB= {} '{}' {} >'{}' 2>'{}'",
                    (folder / "cache").string(), environment, PELLUCID_PROGRAM, arguments,
                    (folder / "output").string(), (folder / "errors").string())
            .c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder / "output"),
            read_file(folder / "errors")};
}

}  // namespace pellucid::testing
