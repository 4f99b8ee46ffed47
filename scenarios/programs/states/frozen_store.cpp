#include "scenarios/programs/states/frozen_store.h"

#include <nlohmann/json.hpp>

#include "scenarios/frontends/iceberg/catalog.h"
#include "scenarios/programs/states/row_messages.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {
namespace {

using ReadingKind = properties::Reading::Kind;

/// A reader polls if it asks for one thing so often, over such a span. After the longer one it is
/// given up.
constexpr int kCallsOfAPoll = 3;
constexpr sim::Duration kShortestPoll = std::chrono::seconds(1);
constexpr sim::Duration kLongestPoll = std::chrono::seconds(30);

struct ReaderPolls : std::exception {};

/// Gives `reader` the process `kept`, or a new one. Returns whether that may read again.
bool begin_reader(ProgramActor& reader, std::unique_ptr<LiveProgram> kept) {
  if (kept) {
    reader.take_over(std::move(kept));
    return true;
  }
  bool is_stateless = false;
  reader.start([&](const faults::JsonValue& answer) {
    const auto declared = answer.find("stateless_read");
    is_stateless = declared && declared->boolean();
  });
  return is_stateless;
}

}  // namespace

bool lies_within(const std::string& path, const Footprint& footprint) {
  return std::ranges::any_of(footprint,
                             [&](const std::string& prefix) { return path.starts_with(prefix); });
}

FrozenStore::FrozenStore(const ProgramTable& table) : table_(table) {
  for (const sim::StoredFile& file : table.initial_files) files_[file.path] = file;
}

void FrozenStore::apply(const sim::StoreChange& change, sim::Instant time) {
  time_ = time;
  if (lies_within(change.path, kept_.footprint)) kept_.changed.push_back(change.path);
  if (change.kind == sim::StoreChange::Kind::removed)
    files_.erase(change.path);
  else
    files_[change.path] = {change.path, change.content, change.attributes};
}

std::uint64_t FrozenStore::hash_within(const Footprint& footprint) const {
  const Calendar& calendar = ProgramRun::current().calendar;
  std::uint64_t hash = sim::raw(table_.store.kind);
  const auto add_text = [&](std::string_view text) {
    hash = sim::mix(hash, sim::hash_bytes(text));
  };
  const auto add_date = [&](sim::Instant time) {
    hash = sim::mix(hash, static_cast<std::uint64_t>(calendar.unix_time(time)));
  };
  add_text(table_.directory);
  add_text(faults::to_line(columns_message(table_.schema)));
  add_date(time_);
  for (const std::string& prefix : footprint) {
    add_text(prefix);
    for (auto entry = files_.lower_bound(prefix);
         entry != files_.end() && entry->first.starts_with(prefix); ++entry) {
      const auto& [path, content, attributes] = entry->second;
      add_text(path);
      hash = sim::mix(hash, content.hash());
      if (!attributes) continue;
      add_text(attributes->etag);
      add_text(attributes->metadata.view());
      add_date(attributes->modified);
    }
  }
  return hash;
}

// A reader that remembers nothing repeats its requests until it meets a change. One that does not,
// or that fails, is not believed.
FrozenRead FrozenStore::read(Patience patience) {
  if (KeptReader kept = std::exchange(kept_, {}); kept.live && patience == Patience::little) {
    const std::vector<std::string> changed = kept.changed;
    FrozenRead read = read_with(std::move(kept), patience);
    const auto was_met = [&](const std::string& path) { return lies_within(path, read.footprint); };
    if (read.reading.kind == ReadingKind::rows &&
        (changed.empty() || std::ranges::any_of(changed, was_met)))
      return read;
    kept_ = {};
  }
  return read_with({}, patience);
}

FrozenRead FrozenStore::read_with(KeptReader kept, Patience patience) {
  faults::Trial trial({.plan = faults::Plan{}}, sim::Recording::brief,
                      {std::chrono::minutes(1), {}, ChildProcess::show_life}, {});
  sim::World& world = trial.world();
  const ProgramRun& whole = ProgramRun::current();
  ProgramRun run(whole, world);
  run.calendar = whole.calendar.as_of(time_);
  std::vector<sim::StoredFile> files;
  files.reserve(files_.size());
  for (const auto& entry : files_) files.push_back(entry.second);
  const auto entries = std::ranges::stable_partition(files, [&](const sim::StoredFile& file) {
    return !run.program.has_catalog || !file.path.starts_with(iceberg::kEntryPrefix);
  });
  const sim::HostId store =
      sim::add_store(world, table_.store.kind, {files.begin(), entries.begin()}).host;
  run.add_services({entries.begin(), entries.end()});

  FrozenRead result;
  std::map<std::string, std::pair<sim::Instant, int>> calls;  // The first, and their number.
  bool has_polled = false;
  world.network().on_store_call([&](const sim::Call& call) {
    const sim::Instant now = world.scheduler().now();
    for (const std::string& path : call.paths()) {
      result.footprint.insert(path);
      auto& [first, count] = calls.try_emplace(path, now, 0).first->second;
      if (++count < kCallsOfAPoll || patience == Patience::much) continue;
      has_polled = has_polled || now - first >= kShortestPoll;
      if (now - first >= kLongestPoll) throw ReaderPolls();
    }
  });
  // The uptime of a kept reader goes on, and only its date is set back.
  const sim::Instant begins = std::max(time_, kept.ended);
  const auto read = [&](sim::Process& process) {
    process.sleep(begins.time_since_epoch());
    ProgramActor reader(process, store,
                        {{"actor", "reader"}, {"role", "reader"}, {"table", table_.directory}});
    const bool is_stateless = begin_reader(reader, std::move(kept.live));
    result.reading = read_rows(reader, table_.schema);
    if (is_stateless && result.reading.kind == ReadingKind::rows)
      kept_ = {reader.hand_over(), world.scheduler().now(), result.footprint};
  };
  try {
    sim::Host& host = world.add_host({"reader", "reader"});
    host.clock().jump(time_ - begins);
    sim::History history = trial.conduct([&] { trial.prologue(host, "reader", read); }).history;
    result.unimplemented = std::move(history.unimplemented);
    result.caveats = std::move(history.caveats);
    if (patience == Patience::much) run.refuse_unfair_deadline(trial);
    if (trial.is_stuck()) result.reading = {ReadingKind::waits};
  } catch (const ReaderPolls&) {
    result.reading = {ReadingKind::waits};
  } catch (const ProgramExited& exit) {
    if (patience == Patience::much) throw;
    result.reading = {.kind = ReadingKind::error, .error = "its reader exited: " + exit.last_line};
    result.is_provisional = true;
  }
  if (has_polled && result.reading.kind == ReadingKind::error)
    result.reading = {ReadingKind::waits};
  if (result.reading.kind != ReadingKind::waits) return result;
  result.is_provisional = true;
  if (patience == Patience::much)
    result.reading = {.kind = ReadingKind::error, .error = "its reader waits for good"};
  return result;
}

}  // namespace revenant::scenarios
