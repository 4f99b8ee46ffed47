#include <fmt/core.h>

#include "faults/plan/bad_input.h"
#include "faults/plan/case_file.h"
#include "properties/schedule/observer.h"
#include "reports/formats/json_report.h"
#include "reports/formats/terminal_text.h"
#include "reports/formats/text_report.h"
#include "scenarios/cli/commands.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/query/query_workload.h"
#include "scenarios/query/scenario_file.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/output_files.h"
#include "scenarios/runner/replay.h"

namespace revenant::scenarios {
namespace {

constexpr std::uint64_t kMostJobs = 512;

std::string replay_line(const Arguments& arguments, const std::string& file) {
  return fmt::format("{} replay {}", reports::shell_word(arguments.program),
                     reports::shell_word(file.starts_with('-') ? "./" + file : file));
}

reports::Report report_on(reports::Summary summary, const Scenario& scenario,
                          const QueryWorkload& workload, const Arguments& arguments, bool is_case) {
  reports::Report report{std::move(summary), workload.vocabulary().properties,
                         scenario.expected_violations};
  report.build = build_commit();
  report.replay_case = [&arguments](const std::string& path) {
    return replay_line(arguments, path);
  };
  report.replay_seed = [&arguments, is_case](sim::Seed seed) {
    std::string command = replay_line(arguments, arguments.file);
    for (const std::string& assignment : arguments.assignments)
      command += " --set " + reports::shell_word(assignment);
    return is_case ? command : fmt::format("{} --seed {}", command, raw(seed));
  };
  report.notes = scenario.notes;
  if (scenario.regime.profile == faults::Profile::tolerable &&
      !scenario.jobs.back().plan->survives_worker_loss())
    report.notes.emplace_back(
        "! no worker was lost, since the last job could not outlive that; explain says why");
  if (scenario.expected_error) {
    report.expected_probes.emplace_back(properties::probes::expected_error.name());
  } else if (const auto& answer = workload.obligations().all().back().answer; !answer) {
    report.notes.push_back(
        fmt::format(R"(! the query must fail with "{}"; if that is meant, say so in expect.error)",
                    answer.error()));
  }
  return report;
}

/// Results are printed even if a file cannot be written, so that nothing found is lost.
template <class Write>
void noting_failure(reports::Report& report, const Write& write) {
  try {
    write();
  } catch (const faults::BadInput& error) {
    report.notes.push_back(fmt::format("✗ {}", error.what()));
    report.files_unwritten = true;
  }
}

void check_dump_folder(const std::filesystem::path& folder, const Scenario& scenario,
                       const QueryWorkload& workload) {
  check_writable(folder);
  for (const auto& [name, input] : scenario.tables) {
    for (const auto& output : workload.outputs()) {
      if (std::error_code absent;
          std::filesystem::equivalent(folder / output.first, input.file, absent))
        throw faults::BadInput(fmt::format(
            "--dump would replace the input {}; choose another folder", input.file.string()));
    }
  }
}

void dump_tables(const Parcel& run, sim::Seed seed, const std::filesystem::path& folder,
                 reports::Report& report) {
  noting_failure(report, [&] {
    for (const sim::Artifact& table : run.artifacts) {
      const std::filesystem::path path = folder / table.file_name;
      if (!table.error.empty()) {
        throw faults::BadInput(
            fmt::format("cannot write {}: in seed {}, {}", path.string(), raw(seed), table.error));
      }
      write_atomically(path, table.content);
      report.notes.push_back(
          fmt::format("wrote {} from seed {}, in which {}", path.string(), raw(seed),
                      run.summary.jobs_failed == 0 ? "every job succeeded" : "a job failed"));
    }
  });
}

void compare_with_case(const faults::CaseFile& stored, const Arguments& arguments,
                       reports::Report& report) {
  for (auto& entry : report.summary.findings) entry.second.case_path = arguments.file;
  if (stored.digest.empty() || report.summary.broken_runs > 0 || !arguments.assignments.empty())
    return;
  report.notes.push_back(stored.digest == faults::format_digest(report.summary.digest)
                             ? "the digest is the one in the case"
                             : fmt::format("! the case has the digest {} from build {}: the code, "
                                           "the data or the case has changed since",
                                           stored.digest, stored.build));
}

}  // namespace

CommandResult run_command(const Arguments& arguments, const Registry& registry) {
  SweepOptions options{parse_seeds(arguments)};
  if (arguments.time) options.time_limit = parse_span("--time", *arguments.time);
  options.jobs = arguments.jobs ? parse_number("--jobs", *arguments.jobs, 1, kMostJobs)
                                : std::min(usable_processors(), kMostJobs);
  options.hang_after = parse_span("--hang-after", arguments.hang_after);
  const ScenarioFile file(arguments.file, arguments.assignments);
  if (file.is_case())
    throw faults::BadInput(arguments.file + " is a case, not a scenario; use: " +
                           replay_line(arguments, arguments.file));
  // A sweep that passes writes no case, so it may run in a folder that it cannot write to.
  if (arguments.out != Arguments{}.out) check_writable(arguments.out);
  const Scenario scenario = read_scenario(file.scenario(), file.folder(), registry);
  const QueryWorkload workload(scenario);
  if (arguments.dump) check_dump_folder(*arguments.dump, scenario, workload);
  options.scenario = file.relocated_to(arguments.out);
  options.build = build_commit();

  const InterruptTrap trap;
  options.interrupted = InterruptTrap::sprung;
  reports::Report report = [&] {
    ProgressBar bar(options.seeds.count, options.time_limit);
    options.on_progress = [&](const reports::Summary& summary) { bar.show(summary); };
    return report_on(sweep(workload, options), scenario, workload, arguments, false);
  }();
  report.interrupted = InterruptTrap::sprung();
  const bool any_verdict = report.summary.runs > report.summary.broken_runs;
  if (any_verdict && report.summary.jobs_succeeded == 0)
    report.notes.emplace_back("! no job succeeded, so no committed output was judged");

  noting_failure(report, [&] {
    for (auto& [property, finding] : report.summary.findings) {
      finding.case_path = save_case(
          arguments.out, fmt::format("{}-{}", property, raw(finding.seed)), finding.case_text);
    }
  });
  if (arguments.dump && any_verdict) {
    const sim::Seed seed = report.summary.first_success.value_or(sim::Seed{options.seeds.first});
    dump_tables(replay(workload, {.seed = seed, .hang_after = options.hang_after}), seed,
                *arguments.dump, report);
  }
  return {arguments.json ? reports::report_json(report) : reports::sweep_text(report),
          report.exit_status()};
}

CommandResult replay_command(const Arguments& arguments, const Registry& registry) {
  ReplayOptions options{.every_event = arguments.trace,
                        .hang_after = parse_span("--hang-after", arguments.hang_after),
                        .in_process = arguments.in_process};
  const ScenarioFile file(arguments.file, arguments.assignments);
  if (file.is_case() == arguments.seed.has_value()) {
    throw faults::BadInput(
        arguments.file + (file.is_case() ? " is a case, which has its own seed; leave out --seed"
                                         : " is a scenario; say which run to replay with --seed"));
  }
  const Scenario scenario = read_scenario(file.scenario(), file.folder(), registry);
  const QueryWorkload workload(scenario);
  if (arguments.dump) check_dump_folder(*arguments.dump, scenario, workload);
  faults::CaseFile stored;
  if (arguments.seed) {
    options.seed = sim::Seed{parse_number("--seed", *arguments.seed)};
  } else {
    stored = faults::read_case(file.root(), workload.vocabulary().knobs);
    options.seed = stored.run.seed;
    options.stored = stored.run;
    options.property = stored.property;
  }

  const Parcel run = replay(workload, options);
  reports::Report report = report_on(run.summary, scenario, workload, arguments, file.is_case());
  report.expectations_decide = false;
  if (file.is_case()) compare_with_case(stored, arguments, report);
  if (arguments.dump) dump_tables(run, options.seed, *arguments.dump, report);
  return {arguments.json ? reports::report_json(report, &run.story)
                         : reports::replay_text(report, options.seed, run.headline, run.story),
          report.exit_status()};
}

}  // namespace revenant::scenarios
