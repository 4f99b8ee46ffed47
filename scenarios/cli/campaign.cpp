#include "scenarios/cli/campaign.h"

#include <fmt/format.h>

#include "faults/plan/bad_input.h"
#include "faults/plan/case_file.h"
#include "model/data/copy_format.h"
#include "reports/formats/stored_results.h"
#include "scenarios/cli/case_files.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/cli/publishing.h"
#include "scenarios/query/read_file.h"
#include "scenarios/runner/output_files.h"

namespace revenant::scenarios {

Campaign::Campaign(const Arguments& arguments, SeedRange seeds)
    : arguments_(arguments), pace_(parse_pace(arguments, seeds)) {
  std::ignore = parse_pursuit(arguments);
  if (arguments.shard) pace_.shard = parse_shard(*arguments.shard);
  // A sweep that passes writes no case, so it may run in a folder that it cannot write to.
  if (arguments.out != Arguments{}.out) check_writable(arguments.out);
  std::error_code ignored;
  had_out_folder_ = std::filesystem::exists(arguments.out, ignored);
}

void Campaign::conduct(const Target& target, const Search& search) {
  const reports::SweepIdentity identity = identity_of(target);
  const std::filesystem::path checkpoint = checkpoints_.emplace_back(checkpoint_of(identity));
  Journal journal;
  if (std::error_code ignored; arguments_.resume && std::filesystem::exists(checkpoint, ignored))
    journal.resumed =
        reports::read_checkpoint(faults::JsonValue(*read_json_file(checkpoint)), every_knob());
  std::string trouble;
  journal.keep = [&](const reports::Headway& headway) {
    // A short sweep with nothing after it, neither shrinking nor another, leaves the disk alone.
    if (headway.spent < Journal::kInterval && !InterruptTrap::sprung() &&
        target.arguments.out == arguments_.out && headway.summary.findings.empty())
      return;
    try {
      trouble.clear();
      write_atomically(checkpoint, reports::checkpoint_text(headway, identity));
    } catch (const faults::BadInput& error) {
      trouble = error.what();
    }
  };

  if (!trap_) trap_.emplace();
  ProgressBar bar(std::max<std::uint64_t>(1, pace_.seeds.count / pace_.shard.count),
                  pace_.time_limit);
  SweepOptions pace = pace_;
  pace.on_progress = [&](const reports::Summary& summary) { bar.show(summary); };
  reports::Report& report = reports_.all.emplace_back(search(pace, journal));
  const bool has_program = target.scenario.program != nullptr;
  if (arguments_.shard)
    report.shard = {
        pace.shard, identity, report.notes, report.summary.breakages, arguments_.hang_after,
        has_program};
  note_gaps(report);
  bar.say("shrinking; Ctrl-C keeps what there is");
  shrink_and_save_cases(report, target.inputs, target.scenario, target.arguments);
  report.interrupted = InterruptTrap::sprung();
  if (report.interrupted)
    report.notes.push_back(trouble.empty() ? "! the same command with --resume goes on from here"
                                           : "✗ it cannot be resumed: " + trouble);
}

CommandResult Campaign::conclude(bool is_list) {
  reports_.is_list = is_list;
  if (InterruptTrap::sprung()) last_report().interrupted = true;
  if (!last_report().interrupted) {
    std::error_code ignored;
    for (const std::filesystem::path& checkpoint : checkpoints_)
      std::filesystem::remove(checkpoint, ignored);
    // This fails unless it is empty. Other shards may be about to write there.
    if (!had_out_folder_ && !arguments_.shard) std::filesystem::remove(arguments_.out, ignored);
  }
  return publish(reports_, arguments_);
}

reports::SweepIdentity Campaign::identity_of(const Target& target) const {
  reports::SweepIdentity identity = target.identity;
  identity["build"] = build_commit();
  identity["--set"] = fmt::format("{}", fmt::join(arguments_.assignments, " "));
  identity["--time"] = arguments_.time.value_or("");
  identity["--shrink-runs"] = arguments_.no_shrink ? "0" : arguments_.shrink_runs.value_or("");
  identity.try_emplace("range of seeds", fmt::format("{}..{}", pace_.seeds.first,
                                                     pace_.seeds.first + (pace_.seeds.count - 1)));
  return identity;
}

std::filesystem::path Campaign::checkpoint_of(const reports::SweepIdentity& identity) const {
  std::uint64_t hash = sim::mix(pace_.shard.index, pace_.shard.count);
  for (const auto& entry : identity) hash = sim::mix(hash, sim::hash_bytes(entry.second));
  return std::filesystem::path(arguments_.out) / fmt::format("{:016x}.checkpoint", hash);
}

reports::SweepIdentity identify(const Loaded& loaded, const char* command) {
  std::uint64_t rows = 0;
  for (const auto& entry : loaded.scenario.tables)
    rows = sim::mix(rows, sim::hash_bytes(model::encode_copy_file(entry.second.content.data)));
  return {{"command", command},
          {"hash of the scenario",
           faults::format_digest(sim::hash_bytes(faults::to_text(loaded.file.scenario().json())))},
          {"hash of the tables", faults::format_digest(rows)}};
}

}  // namespace revenant::scenarios
