#include "tools/slurm/array.h"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/io/file.h"
#include "tools/compare/cache.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// Slurm refuses indices above 1000 unless its administrator allows more. Chores beyond that many
/// share tasks.
constexpr std::size_t most_tasks = 1000;

constexpr const char* task_file = "task.sh";
constexpr const char* merge_file = "merge.sh";
constexpr const char* submit_file = "submit.sh";
constexpr const char* jobs_file = "jobs.txt";

/// The same for each submission to one folder, so that the queue can be asked about them all.
std::string job_name(const ArrayPlan& plan) {
    return "pellucid-" + digest(fs::weakly_canonical(plan.folder).string()).substr(0, 10);
}

std::string command_of(const Chore& chore, const SlurmOptions& options) {
    return fmt::format(R"({} {} --threads "${{SLURM_CPUS_ON_NODE:-$(nproc)}}")",
                       shell_line(options.program), shell_line(chore.arguments));
}

std::string task_script(const ArrayPlan& plan, const SlurmOptions& options) {
    std::string script = R"(#!/bin/bash
set -e
# Slurm kills what is left once this script ends, so it must outlast a checkpoint.
trap 'exit 143' TERM
case $SLURM_ARRAY_TASK_ID in
)";
    for (std::size_t task = 0; task < std::min(plan.tasks.size(), most_tasks); ++task) {
        script += fmt::format("{})\n", task);
        for (std::size_t i = task; i < plan.tasks.size(); i += most_tasks) {
            script += fmt::format("    {}{}\n", i + most_tasks < plan.tasks.size() ? "" : "exec ",
                                  command_of(plan.tasks[i], options));
        }
        script += "    ;;\n";
    }
    return script + "*) exit 2 ;;\nesac\n";
}

std::string merge_script(const ArrayPlan& plan, const SlurmOptions& options) {
    std::string script = "#!/bin/bash\nset -e\n";
    for (const Chore& merge : plan.merges) {
        script += merge.is_done ? "" : command_of(merge, options) + "\n";
    }
    return script;
}

/// What earlier submissions to the folder still have waiting or running.
struct Queued {
    std::map<std::size_t, std::string> tasks;  // Their ids, by index.
    std::vector<std::string> merges;

    Queued(const ArrayPlan& plan, const Audience& audience) {
        if (!fs::exists(plan.folder / jobs_file)) {
            return;
        }
        const auto [has_succeeded, output] =
            run_program({"squeue", "--noheader", "--array", "--states=all", "--format=%i %t",
                         "--name=" + job_name(plan)});
        if (!has_succeeded) {
            audience.tell("squeue failed, so earlier jobs are taken to have ended");
        }
        const std::set<std::string> ended{"BF", "CA", "CD", "DL", "F", "NF", "OOM", "PR", "TO"};
        std::istringstream lines(output);
        for (std::string id, state; lines >> id >> state;) {
            const std::size_t bar = id.find('_');
            if (!ended.contains(state)) {
                (bar == std::string::npos ? merges.emplace_back()
                                          : tasks[std::strtoul(&id[bar + 1], nullptr, 10)]) = id;
            }
        }
    }
};

/// Such as "0-3,7".
std::string as_ranges(const std::set<std::size_t>& indices) {
    std::string text;
    for (const std::size_t index : indices) {
        if (!indices.contains(index - 1)) {
            text += fmt::format("{}{}", text.empty() ? "" : ",", index);
        } else if (!indices.contains(index + 1)) {
            text += fmt::format("-{}", index);
        }
    }
    return text;
}

/// Slurm reads % in a log's path as a pattern, even in the working folder's name. A backslash turns
/// all patterns off, so under a folder with one, all tasks share a log.
std::string log_option(const fs::path& folder, const char* name) {
    const char special = folder.string().find('\\') == std::string::npos ? '%' : '\\';
    std::string path;
    for (const char letter : folder.string()) {
        path.append(letter == special ? 2 : 1, letter);
    }
    return shell_line({fmt::format("--output={}/{}", path, name)});
}

/// It prints a line for each job: "array" or "merge", and its id. The user's options come after
/// ours, and so override them.
std::string submit_script(const ArrayPlan& plan, const SlurmOptions& options,
                          const std::set<std::size_t>& missing, const Queued& queued) {
    Words sbatch{"sbatch",     "--parsable", "--job-name=" + job_name(plan),
                 "--ntasks=1", "--requeue",  "--open-mode=append"};
    sbatch.insert(sbatch.end(), options.sbatch.begin(), options.sbatch.end());
    std::string script = fmt::format("#!/bin/bash\nset -eo pipefail\n{}\n",
                                     shell_line({"cd", plan.folder.string()}));
    const auto send = [&](const char* job, const std::string& more, const char* file) {
        script += fmt::format(
            "{0}=$({1} {2} {3} | cut -d ';' -f 1)\n"
            "echo \"{0} ${0}\" | tee -a {4}\n",
            job, shell_line(sbatch), more, file, jobs_file);
    };
    std::string awaited;
    if (!missing.empty()) {
        const std::string limit =
            options.most_at_once ? fmt::format("%{}", *options.most_at_once) : "";
        send("array",
             fmt::format("{} --array={}{}", log_option(plan.folder, "task-%a.log"),
                         as_ranges(missing), limit),
             task_file);
        awaited = ":$array";
    }
    for (const auto& [index, id] : queued.tasks) {
        awaited += ":" + shell_line({id});
    }
    send("merge",
         log_option(plan.folder, "merge.log") +
             (awaited.empty() ? "" : " --kill-on-invalid-dep=yes --dependency=afterok" + awaited),
         merge_file);
    return script;
}

void require_same_work(const ArrayPlan& plan, const std::string& script, const Queued& queued) {
    if ((!queued.tasks.empty() || !queued.merges.empty()) &&
        read_file(plan.folder / task_file) != script) {
        throw InputError(fmt::format(
            "{}: jobs with other options are still in the queue for it; wait for them, or run "
            "`scancel --name={}`",
            plan.folder.string(), job_name(plan)));
    }
}

/// Runs the script, and notes the jobs' ids.
void send_jobs(const fs::path& script, Json& json) {
    const auto [has_succeeded, output] = run_program({"bash", script.string()});
    if (!has_succeeded) {
        throw std::runtime_error(
            fmt::format("sbatch did not take the job; {} has the commands", script.string()));
    }
    std::istringstream lines(output);
    for (std::string job, id; lines >> job >> id;) {
        json[job + "_job"] = id;
    }
}

}  // namespace

Report submit_array(const ArrayPlan& plan, const SlurmOptions& options, const Audience& audience) {
    Json json{{"folder", plan.folder.string()},
              {"tasks", Json::array()},
              {"array_job", nullptr},
              {"merge_job", nullptr}};
    const auto report = [&](const std::string& text) {
        return Report{text, json.dump(-1, ' ', false, Json::error_handler_t::replace)};
    };
    if (std::ranges::all_of(plan.merges, &Chore::is_done)) {
        return report("All is done already; nothing was submitted\n");
    }

    const Queued queued(plan, audience);
    const std::string tasks = task_script(plan, options);
    require_same_work(plan, tasks, queued);
    std::set<std::size_t> missing;
    for (std::size_t i = 0; i < plan.tasks.size(); ++i) {
        if (!plan.tasks[i].is_done && !queued.tasks.contains(i % most_tasks)) {
            missing.insert(i % most_tasks);
        }
    }
    if (missing.empty() && !queued.merges.empty()) {
        return report("All that is missing is in the queue; nothing was submitted\n");
    }

    json["tasks"] = missing;
    fs::create_directories(plan.folder);
    write_file(plan.folder / task_file, tasks);
    write_file(plan.folder / merge_file, merge_script(plan, options));
    write_file(plan.folder / submit_file, submit_script(plan, options, missing, queued));
    if (options.only_writes) {
        return report(fmt::format(
            "Wrote the scripts for {} tasks and a merge. To submit them: {}\n", missing.size(),
            shell_line({"bash", (plan.folder / submit_file).string()})));
    }
    send_jobs(plan.folder / submit_file, json);
    const auto id = [&](const char* job) {
        return json[job].is_string() ? json[job].get<std::string>() : "?";
    };
    return report(fmt::format("Submitted {}the merge as job {}. Logs go to {}\n",
                              missing.empty() ? ""
                                              : fmt::format("tasks {} as job {}, and ",
                                                            as_ranges(missing), id("array_job")),
                              id("merge_job"), plan.folder.string()));
}

}  // namespace pellucid
