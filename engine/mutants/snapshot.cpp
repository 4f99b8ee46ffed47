#include "engine/committers/snapshot.h"

#include "engine/commit/sweep.h"
#include "engine/committers/built_in.h"
#include "engine/config/bugs/commits.h"
#include "engine/config/bugs/dropped_rules.h"
#include "engine/config/bugs/overwrites.h"
#include "engine/mutants/mutants.h"
#include "sim/storage/core/paths.h"

namespace revenant::engine {
namespace {

model::AttemptId as_named(const CommitContext& context, model::AttemptId attempt) {
  if (context.has(bugs::snapshot_shares_names)) attempt.attempt = {};
  if (context.has(bugs::attempt_numbers_reused)) attempt.job_attempt = {};
  return attempt;
}

class SnapshotTaskMutant final : public SnapshotTask {
 public:
  SnapshotTaskMutant(CommitContext& its_context, const model::AttemptId& attempt)
      : SnapshotTask(its_context, as_named(its_context, attempt)) {}

 private:
  sim::Result<FreshFile> create(const Naming& name) override {
    if (!context.has(bugs::snapshot_creates_over)) return SnapshotTask::create(name);
    return context.store().create(name("")).map([&](auto writer) {
      return FreshFile{name(""), std::move(writer)};
    });
  }
};

class SnapshotJobMutant final : public SnapshotJob {
 public:
  using SnapshotJob::SnapshotJob;

  sim::Result<Decision> commit() override {
    if (context.has(bugs::commits_all_it_finds)) accept_strays();
    if (context.has(bugs::finish_not_idempotent)) own.reset();
    return unless_given_up(SnapshotJob::commit());
  }

  sim::Result<Decision> abort() override {
    if (context.has(bugs::snapshot_abort_is_no_entry) && catch_up() && !own) return roll_back();
    return unless_given_up(SnapshotJob::abort());
  }

  sim::Result<Decision> recover() override {
    if (context.has(bugs::snapshot_successor_skips) && catch_up()) own.reset();
    return SnapshotJob::recover();
  }

  sim::Status janitor(bool job_has_ended) override {
    return SnapshotJob::janitor(job_has_ended).and_then([&] {
      return !own && context.has(bugs::snapshot_sweeps_undecided) ? sweep({}) : sim::Status{};
    });
  }

 private:
  bool create(const std::string& path, const sim::Bytes& proposal) override {
    return context.has(bugs::snapshot_overwrites_entry)
               ? context.record_store().write(path, proposal).has_value()
               : SnapshotJob::create(path, proposal);
  }

  sim::Status follow_winner(const std::string& path, const sim::Bytes& proposal) override {
    gives_up_ = context.has(bugs::any_error_rolls_back);
    if (gives_up_) return sim::fail(sim::Error::unavailable);
    const auto entry = context.has(bugs::snapshot_refusal_is_own)
                           ? proposal
                           : read_winner(context.record_store(), path);
    gives_up_ = !entry && context.has(bugs::unknown_means_aborted);
    return entry.and_then([&](const sim::Bytes& text) { return take_in(text); }).map([&] {
      if (context.has(bugs::snapshot_entries_anonymous) ||
          (context.has(bugs::own_write_is_a_rival) && entry->view() == proposal.view()))
        own.reset();
    });
  }

  sim::Status sweep(const model::LogEntry& decision) override {
    if (context.has(bugs::snapshot_sweeps_longer_ids)) {
      std::ignore = remove_files(context.store(), context.table(), "part-" + context.job_name(),
                                 [&](const std::string& path) {
                                   return std::ranges::count(decision.files, path,
                                                             &model::LoggedFile::path) > 0;
                                 });
    }
    return SnapshotJob::sweep(context.has(bugs::snapshot_spares_nothing) ? model::LogEntry{}
                                                                         : decision);
  }

  Directories replaced_directories() override {
    if (context.overwrite().value().is_dynamic)
      return context.has(bugs::overwrite_forgets_partitions) ? Directories{}
                                                             : SnapshotJob::replaced_directories();
    if (context.has(bugs::empty_overwrite_keeps_rows)) return directories_of(accepted.files);
    return context.has(bugs::overwrite_takes_whole_table) ? Directories{context.table()}
                                                          : SnapshotJob::replaced_directories();
  }

  void accept_strays() {
    auto listed = context.store()
                      .list_directory(context.table())
                      .value_or(std::vector<sim::DirectoryEntry>{});
    const std::string known = encode_log_entry(accepted);
    for (const sim::DirectoryEntry& file : listed) {
      const std::string_view name = sim::name_of(file.path);
      if (name.starts_with(data_prefix(context)) && known.find(name) == std::string::npos)
        accepted.files.push_back({file.path, file.size});
    }
  }

  sim::Result<Decision> unless_given_up(sim::Result<Decision> decision) {
    return std::exchange(gives_up_, false) ? roll_back() : decision;
  }

  Decision roll_back() {
    std::ignore = sweep({});
    return Decision::aborted;
  }

  bool gives_up_ = false;
};

}  // namespace

CommitterType snapshot_mutant() {
  return describe_committer<SnapshotTaskMutant, SnapshotJobMutant>("snapshot",
                                                                   snapshot_committer().traits);
}

}  // namespace revenant::engine
