#include "engine/coordinator/state/job_journal.h"

#include <charconv>

#include <fmt/format.h>

#include "engine/commit/exclusive_create.h"

namespace revenant::engine {
namespace {

constexpr std::string_view kEndOfAcceptance = "\nend";

/// None for one that was cut short.
std::optional<JobJournal::Acceptance> decode_acceptance(std::string_view text) {
  if (!text.ends_with(kEndOfAcceptance)) return std::nullopt;
  text.remove_suffix(kEndOfAcceptance.size());
  std::uint64_t packed = 0;
  const char* const rest = std::from_chars(text.begin(), text.end(), packed).ptr;
  const auto author = model::Author::unpack(packed);
  if (!author || !author->attempt || rest == text.end()) return std::nullopt;
  return JobJournal::Acceptance{*author->attempt, {rest + 1, text.end()}};
}

}  // namespace

JobJournal::JobJournal(sim::Process& process, const JobSpec& job, model::JobAttempt attempt)
    : filesystem_(sim::FileStore::connect(process, job.target().cluster_filesystem)),
      job_(job.id()),
      attempt_(attempt),
      directory_(fmt::format("tmp/_history/job{}", number(job_))) {}

sim::Result<bool> JobJournal::begin_commit() {
  const std::string own = std::to_string(number(attempt_));
  return create_or_read(*filesystem_, directory_ + "/COMMIT_STARTED", sim::Bytes(own),
                        directory_ + "/starting-" + own)
      .map([&](const sim::Bytes& first) { return first.view() == own; });
}

sim::Result<JobJournal::Commit> JobJournal::state_of_commit() {
  constexpr std::array<std::pair<const char*, Commit>, 3> kMarkers{
      {{"/COMMIT_SUCCESS", Commit::succeeded},
       {"/COMMIT_FAIL", Commit::failed},
       {"/COMMIT_STARTED", Commit::begun}}};
  for (const auto& [marker, state] : kMarkers) {
    const auto is_there = filesystem_->exists(directory_ + marker);
    if (!is_there) return sim::fail(is_there.error());
    if (*is_there) return state;
  }
  return Commit::not_begun;
}

void JobJournal::end_commit(bool has_succeeded) {
  std::ignore =
      filesystem_->write(directory_ + (has_succeeded ? "/COMMIT_SUCCESS" : "/COMMIT_FAIL"), {});
}

void JobJournal::add(const Acceptance& acceptance) {
  std::ignore = filesystem_->write(
      fmt::format("{}/{}/unit-{}", directory_, number(attempt_), number(acceptance.attempt.unit)),
      sim::Bytes(fmt::format("{} {}{}", model::Author{job_, acceptance.attempt}.pack(),
                             acceptance.message, kEndOfAcceptance)));
}

std::vector<JobJournal::Acceptance> JobJournal::read_predecessors_history() {
  const auto paths =
      filesystem_->list_files(fmt::format("{}/{}", directory_, number(attempt_) - 1));
  std::vector<Acceptance> history;
  for (const std::string& path : paths.value_or(std::vector<std::string>{})) {
    if (auto read = decode_acceptance(filesystem_->read(path).value_or(sim::Bytes{}).view()))
      history.push_back(std::move(*read));
  }
  return history;
}

void JobJournal::remove() { std::ignore = filesystem_->remove_tree(directory_); }

}  // namespace revenant::engine
