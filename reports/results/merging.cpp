#include "reports/results/merging.h"

#include <algorithm>
#include <regex>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "faults/workload/verdict.h"

namespace revenant::reports {
namespace {

const faults::Shard& shard_of(const ShardFile& file) {
  return file.reports.all.front().shard->shard;
}

void require_same_sweep(const ShardFile& first, const ShardFile& other) {
  const auto refuse = [&](std::string_view what, const auto& mine, const auto& theirs) {
    throw faults::BadInput("{} is from another sweep than {}: its {} is {}, and not {}", other.path,
                           first.path, what, theirs, mine);
  };
  const std::vector<Report>& mine = first.reports.all;
  const std::vector<Report>& theirs = other.reports.all;
  if (shard_of(first).count != shard_of(other).count)
    refuse("number of shards", shard_of(first).count, shard_of(other).count);
  if (mine.size() != theirs.size()) refuse("number of scenarios", mine.size(), theirs.size());
  for (std::size_t i = 0; i < mine.size(); ++i) {
    SweepIdentity identity = theirs[i].shard->identity;
    for (const auto& [key, value] : mine[i].shard->identity) {
      if (identity[key] != value) refuse(key, '"' + value + '"', '"' + identity[key] + '"');
    }
  }
}

/// `files` are in the order of their shards.
void require_each_once(const std::vector<ShardFile>& files) {
  constexpr std::size_t kMostNamed = 20;
  const std::uint64_t count = shard_of(files.front()).count;
  std::vector<std::uint64_t> missing;
  auto file = files.begin();
  for (std::uint64_t index = 1; index <= count; ++index) {
    if (file == files.end() || shard_of(*file).index != index) {
      missing.push_back(index);
      continue;
    }
    ++file;
    if (file != files.end() && shard_of(*file).index == index)
      throw faults::BadInput("shard {}/{} is given twice: in {} and in {}", index, count,
                             std::prev(file)->path, file->path);
  }
  if (missing.empty()) return;
  const std::size_t named = std::min(missing.size(), kMostNamed);
  throw faults::BadInput(
      "missing: shard {}/{}{}",
      fmt::join(std::span(missing).first(named), fmt::format("/{}, shard ", count)), count,
      named < missing.size() ? fmt::format(", and {} more", missing.size() - named) : "");
}

std::string cause_of(const Evidence& evidence) {
  static const std::regex number("[0-9]+");
  std::vector<std::string> faults;
  for (const faults::Fault& fault : evidence.plan())
    faults.push_back(fmt::format("{} at {}{}{}", info(fault.kind).name, fault.at.operation,
                                 fault.at.scope.empty() ? "" : " of ",
                                 std::regex_replace(fault.at.scope, number, "N")));
  return faults.empty() ? "no fault" : fmt::format("{}", fmt::join(faults, "; then "));
}

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

std::vector<Cause> causes_in(const std::vector<const Report*>& shards) {
  std::vector<RunError> failures;
  for (const Report* shard : shards) {
    for (const std::string& property : shard->broken_properties()) {
      const Finding& finding = shard->summary.findings.at(property);
      failures.push_back({finding.seed, property, finding.message, finding.evidence});
    }
    failures.insert(failures.end(), shard->summary.run_errors.begin(),
                    shard->summary.run_errors.end());
  }
  std::erase_if(failures, [](const RunError& each) { return each.evidence.case_text.empty(); });
  std::ranges::stable_sort(failures, [](const auto& left, const auto& right) {
    return left.evidence.rank < right.evidence.rank;
  });
  std::vector<Cause> causes;
  for (const auto& [seed, kind, message, evidence] : failures) {
    const std::string faults = cause_of(evidence);
    auto cause = std::ranges::find(causes, faults, &Cause::faults);
    if (cause == causes.end())
      cause = causes.insert(cause, {faults, {}, {}, {seed, kind, message, evidence}});
    add_once(cause->broke, kind);
    add_once(cause->seeds, seed);
  }
  return causes;
}

/// A shard has triaged the first of each symptom that it met, and the whole triages fewer.
void restore_repeats(std::vector<RunError>& merged, const std::vector<const Report*>& shards) {
  for (auto run_error = merged.begin(); run_error != merged.end(); ++run_error) {
    const faults::Symptom symptom{run_error->kind, run_error->message};
    if (std::none_of(merged.begin(), run_error, [&](const RunError& each) {
          return symptom.is_like({each.kind, each.message});
        }))
      continue;
    for (const Report* shard : shards) {
      for (const RunError& found : shard->shard->run_errors) {
        if (found.evidence.rank == run_error->evidence.rank) *run_error = found;
      }
    }
  }
}

void add_coverage(Coverage& whole, const Coverage& part) {
  whole.depths.resize(part.depths.size());
  for (std::size_t i = 0; i < part.depths.size(); ++i) {
    whole.depths[i].placements += part.depths[i].placements;
    whole.depths[i].complete = whole.depths[i].complete && part.depths[i].complete;
  }
}

Report join_shards(const std::vector<const Report*>& shards) {
  Report whole = *shards.front();
  std::vector<std::function<std::string(sim::Seed)>> commands;
  for (const Report* shard : shards) {
    for (const std::string& note : shard->shard->notes) add_once(whole.notes, note);
    if (shard->shard->executable != whole.shard->executable)
      add_once<std::string>(whole.notes, "! the shards come from different executables");
    if (shard->replay_seed) commands.push_back(shard->replay_seed);
    if (shard == shards.front()) continue;
    whole.summary.merge(shard->summary);
    // A fuzzer's shard judges caches only if one of its scenarios had one.
    if (shard->property_order.size() > whole.property_order.size())
      whole.property_order = shard->property_order;
    if (whole.coverage && shard->coverage) add_coverage(*whole.coverage, *shard->coverage);
  }
  if (!commands.empty()) {
    whole.replay_seed = [commands](sim::Seed seed) {
      std::string command;
      for (const auto& of_shard : commands) command = command.empty() ? of_shard(seed) : command;
      return command;
    };
  }
  restore_repeats(whole.summary.run_errors, shards);
  whole.causes = causes_in(shards);
  return whole;
}

}  // namespace

Reports merge_shards(std::vector<ShardFile> files) {
  std::ranges::stable_sort(files, [](const ShardFile& left, const ShardFile& right) {
    return shard_of(left).index < shard_of(right).index;
  });
  for (const ShardFile& file : files) {
    const std::vector<Report>& reports = file.reports.all;
    if (std::ranges::any_of(reports, [](const Report& each) { return each.interrupted; }))
      throw faults::BadInput("{} is shard {}/{}, which was interrupted; finish it with --resume",
                             file.path, shard_of(file).index, shard_of(file).count);
  }
  for (const ShardFile& file : files) require_same_sweep(files.front(), file);
  require_each_once(files);
  Reports whole{.all = {}, .is_list = files.front().reports.is_list};
  for (std::size_t i = 0; i < files.front().reports.all.size(); ++i) {
    std::vector<const Report*> shards;
    shards.reserve(files.size());
    for (const ShardFile& file : files) shards.push_back(&file.reports.all[i]);
    whole.all.push_back(join_shards(shards));
  }
  return whole;
}

}  // namespace revenant::reports
