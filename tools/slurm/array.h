#pragma once

#include <filesystem>
#include <optional>

#include "tools/report.h"
#include "tools/slurm/shell.h"

namespace pellucid {

/// A piece of work that can be run again at any time, and goes on from where it was.
struct Chore {
    Words arguments;  // For pellucid.
    bool is_done = false;
};

/// Chores that can run side by side, and those that then put their results together.
struct ArrayPlan {
    std::filesystem::path folder;  // For scripts and logs. All paths are absolute.
    std::vector<Chore> tasks{};
    std::vector<Chore> merges{};
};

struct SlurmOptions {
    Words program;   // How a node runs pellucid.
    Words sbatch{};  // Options for both jobs, such as --partition=long.
    std::optional<int> most_at_once{};
    bool only_writes = false;  // The scripts, for the user to look at and run.
};

/// Sends what is neither done nor in the queue as a job array, and a merge that waits for it.
Report submit_array(const ArrayPlan& plan, const SlurmOptions& options, const Audience& audience);

}  // namespace pellucid
