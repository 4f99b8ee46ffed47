#include "scenarios/campaign/campaign.h"

#include <fmt/format.h>

#include "faults/input/read_file.h"
#include "reports/text/terminal_text.h"
#include "scenarios/campaign/case_files.h"
#include "scenarios/campaign/corpus.h"
#include "scenarios/campaign/output_files.h"

namespace revenant::scenarios {

Campaign::Campaign(const CampaignOptions& options, SeedOptions seeds, std::uint64_t usual_count)
    : options_(options),
      is_open_ended_(options.time && !seeds.count),
      sweep_options_(
          options.sweep_options(seeds.range(is_open_ended_ ? UINT64_MAX : usual_count))) {
  sweep_options_.time_limit = options.time;
  sweep_options_.shard = options.shard.value_or(faults::Shard{});
  // A sweep that passes writes no case, so it may run in a folder that it cannot write to.
  if (options.out != WorkOptions::kUsualOut) check_writable(options.out);
  std::error_code ignored;
  had_out_folder_ = std::filesystem::exists(options.out, ignored);
}

reports::Report& Campaign::conduct(const Target& target, const Search& search) {
  const reports::SweepIdentity identity = identity_of(target);
  Checkpoint& checkpoint = checkpoints_.emplace_back(options_.out, identity, sweep_options_.shard);
  CheckpointHooks checkpoints;
  if (options_.resume) checkpoints.resumed = checkpoint.load(result_.remarks);
  checkpoints.keep = [&](const reports::SearchProgress& search_progress) {
    // A short sweep with nothing after it, neither shrinking nor another, leaves the disk alone.
    if (search_progress.spent < CheckpointHooks::kInterval && !InterruptTrap::is_triggered() &&
        target.out == options_.out && search_progress.summary.findings.empty())
      return;
    checkpoint.save(search_progress);
  };

  if (!result_.trap) result_.trap = std::make_shared<InterruptTrap>();
  ProgressBar bar(
      std::max<std::uint64_t>(1, sweep_options_.seeds.count / sweep_options_.shard.count),
      sweep_options_.time_limit);
  SweepOptions sweep_options = sweep_options_;
  sweep_options.on_progress = [&](const reports::Summary& summary) { bar.show(summary); };
  reports::Report& report = result_.reports.all.emplace_back(search(sweep_options, checkpoints));

  if (options_.shard)
    report.shard = {sweep_options.shard,
                    identity,
                    report.notes,
                    report.summary.run_errors,
                    sim::format_duration(options_.hang_after),
                    !target.system.needs_consent_to().empty(),
                    executable_hash()};
  if (!report.coverage && !is_open_ended_) report.goals.seeds = sweep_options_.seeds.count;
  bar.say("shrinking; Ctrl-C keeps what there is");
  WorkOptions its_own = options_;
  its_own.out = target.out;
  shrink_and_save_cases(report, target.inputs, target.system, its_own, target.origin);
  report.interrupted = InterruptTrap::is_triggered();
  if (report.interrupted)
    report.notes.push_back(checkpoint.trouble().empty()
                               ? "! the same command with --resume goes on from here"
                               : "✗ it cannot be resumed: " + checkpoint.trouble());
  return report;
}

reports::Report& Campaign::conduct(Target target, const GuidedTarget& search) {
  GuidedOptions guided{options_.episode.value_or(target.system.needs_consent_to().empty()
                                                     ? GuidedOptions::kUsualEpisode
                                                     : GuidedOptions::kUsualEpisodeOfPrograms)};
  std::string more_words = options_.episode ? fmt::format(" --episode {}", guided.episode) : "";
  std::optional<CorpusFile> corpus;
  if (options_.corpus) {
    if (guided.episode == 1)
      throw faults::BadInput(
          "--corpus needs an --episode above 1, since an episode's first run is always a new one");
    // Not by content, since a corpus is for going on after the code or the data have changed.
    const reports::SweepIdentity subject{
        {"scenario",
         target.origin.empty() ? "" : std::filesystem::proximate(target.origin).string()},
        {"--set", identity_of(target).at("--set")}};
    guided.corpus = corpus.emplace(*options_.corpus, subject).load(result_.remarks);
    target.identity["hash of the corpus"] = std::to_string(faults::hash_of_file(corpus->path()));
    more_words += " --corpus " + reports::shell_word(*options_.corpus);
  }
  target.identity["--episode"] = std::to_string(guided.episode);
  std::vector<faults::Specimen> gathered;
  reports::Report& report =
      conduct(target, [&](const SweepOptions& sweep_options, const CheckpointHooks& checkpoints) {
        GuidedResult result = run_episodes(search.supply, guided, sweep_options, checkpoints);
        gathered = std::move(result.corpus);
        return search.describe(std::move(result.summary));
      });
  report.replay_seed = [command_for = search.command_for, more_words, first = seeds().first,
                        episode = guided.episode](sim::Seed seed) {
    const std::uint64_t earlier = (raw(seed) - first) % episode;
    return command_for({raw(seed) - earlier, earlier + 1}) + more_words;
  };
  if (options_.shard && report.summary.runs == 0 && !report.interrupted)
    result_.remarks += fmt::format(
        "revenant: this shard got no episode of {} runs; lower --episode until each gets one\n",
        guided.episode);
  // The commands that repeat a failure need the corpus as it was.
  if (corpus && report.summary.findings.empty() && report.summary.broken_runs == 0) {
    if (options_.shard) {
      // The other shards must still find the corpus as this one did.
      noting_failure(report, [&] { corpus->additions_of(*options_.shard).add(gathered); });
    } else {
      corpus_writes_.emplace_back([file = *corpus, all = std::move(gathered)] { file.add(all); });
    }
  }
  return report;
}

CampaignResult Campaign::conclude(bool is_list) && {
  CampaignResult result = std::move(result_);
  result.reports.is_list = is_list;
  reports::Report& last = result.reports.all.back();
  if (InterruptTrap::is_triggered()) last.interrupted = true;
  // A shard that may be resumed stays done, for when another is interrupted and all start again.
  if (last.interrupted || (options_.shard && options_.resume)) return result;
  for (const auto& write : corpus_writes_) noting_failure(last, write);
  // Other shards may be about to write to the folder.
  const bool removes_folder = !had_out_folder_ && !options_.shard;
  result.clean_up = [checkpoints = checkpoints_, removes_folder, out = options_.out]() mutable {
    for (Checkpoint& checkpoint : checkpoints) checkpoint.remove();
    std::error_code not_empty;
    if (removes_folder) std::filesystem::remove(out, not_empty);
  };
  return result;
}

reports::SweepIdentity Campaign::identity_of(const Target& target) const {
  reports::SweepIdentity identity = target.identity;
  identity["build"] = build_commit();
  std::map<std::string, std::string> by_key;
  for (const std::string& each : options_.assignments)
    by_key[each.substr(0, each.find('='))] = each;
  std::string& assignments = identity["--set"];
  for (const auto& entry : by_key) assignments += (assignments.empty() ? "" : " ") + entry.second;
  identity["--time"] = options_.time ? sim::format_duration(*options_.time) : "";
  identity["--shrink-runs"] = options_.shrink_runs ? std::to_string(*options_.shrink_runs) : "";
  identity.try_emplace("range of seeds",
                       fmt::format("{}..{}", sweep_options_.seeds.first,
                                   sweep_options_.seeds.first + (sweep_options_.seeds.count - 1)));
  return identity;
}

}  // namespace revenant::scenarios
