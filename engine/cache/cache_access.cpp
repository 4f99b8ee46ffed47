// One reader's way to one partition.

#include <fmt/format.h>

#include "engine/cache/partition_cache.h"
#include "engine/config/bugs/cache.h"

namespace revenant::engine {

/// It holds the reader's pin for as long as it lives.
class PartitionCache::Access : sim::Pinned {
 public:
  Access(PartitionCache& cache, const Request& request)
      : cache_(cache),
        process_(cache.process_),
        attempt_(request.attempt),
        asked_{request.manifest.name, request.file.version, request.file.partition},
        wanted_{asked_, request.file.bytes, request.file.checksum} {
    if (process_.has(bugs::keyed_by_path)) wanted_.key.version = {};
    if (process_.has(bugs::keyed_by_length))
      wanted_.key.version = static_cast<model::RelationVersion>(wanted_.bytes);
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): a failed check here ends the run as a crash.
  ~Access() { release(); }

  Fallible<sim::Bytes> read(const Request& request) {
    auto content = cache_.has_started_ ? look_up(request) : stream(request);
    if (content) cache_.tell({Step::served, attempt_, asked_, content->size(), content->hash()});
    if (process_.has(bugs::evicts_while_in_use)) unpin();
    return content;
  }

 private:
  using Step = model::CacheStep;

  // If the load that it waits for is given up, the first waiter to wake makes its own.
  Fallible<sim::Bytes> look_up(const Request& request) {
    const auto is_settled = [this] { return entry() == nullptr || entry()->is_loaded; };
    const bool waits = !is_settled();
    if (waits) {
      tell(Step::awaited);
      process_.wait(cache_.changed_, "another reader's load", is_settled);
      process_.hit(entry() == nullptr ? cache_probes::load_taken_over : cache_probes::load_shared);
    }
    if (request.is_killed) return task_killed();
    return entry() == nullptr ? load(request)
                              : read_cached(request, waits ? Step::shared : Step::hit);
  }

  Fallible<sim::Bytes> read_cached(const Request& request, Step step) {
    cache_.index_.pin(wanted_.key);
    is_pinned_ = is_using_ = true;
    begin(step, request);
    if (process_.has(bugs::hit_takes_no_pin)) unpin();
    if (auto content = cache_.files_.read(Entry(*entry()))) return std::move(*content);
    process_.hit(cache_probes::unreadable);
    if (process_.has(bugs::bad_entry_fails_query))
      return query_failure("a cached partition is corrupt");
    if (is_pinned_ && entry()->pins == 1) discard();
    return fetch(request);
  }

  Fallible<sim::Bytes> load(const Request& request) {
    const auto victims = cache_.index_.admit(wanted_.key, wanted_.bytes, wanted_.checksum);
    if (!victims || !victims->empty()) cache_.controller_.on_lack_of_room();
    if (!victims) {
      process_.hit(wanted_.bytes > cache_.index_.capacity() ? cache_probes::too_large
                                                            : cache_probes::full_of_pins);
      return stream(request);
    }
    is_pinned_ = is_using_ = true;
    cache_.evict(*victims, attempt_);
    begin(Step::missed, request);
    if (process_.has(bugs::load_takes_no_pin)) unpin();
    auto content = fetch(request);
    if (!is_pinned_ && entry() == nullptr) return content;
    if (content && request.is_killed) {
      process_.hit(cache_probes::loader_killed);
      content = task_killed();
    }
    if (content && cache_.files_.write(wanted_, *content)) {
      cache_.index_.mark_loaded(wanted_.key);
      tell(Step::loaded);
      cache_.changed_.notify();
      return content;
    }
    if (content) process_.hit(cache_probes::disk_refused);
    if (!process_.has(bugs::waits_for_dead_loader)) discard();
    return content;
  }

  Fallible<sim::Bytes> stream(const Request& request) {
    begin(Step::streamed, request);
    return fetch(request);
  }

  Fallible<sim::Bytes> fetch(const Request& request) {
    const std::string path = request.manifest.path_of(request.file);
    auto content = request.store.read(path);
    if (!content && content.error() == sim::Error::not_found)
      return query_failure(fmt::format("the partition {} is missing", path));
    if (!content) return store_failure("read " + path, content.error());
    cache_.tell({Step::fetched, attempt_, wanted_.key, content->size()});
    if (const std::string flaw = request.file.flaw_in(content->size(), content->hash());
        !flaw.empty())
      return query_failure(fmt::format("the partition {} {}", path, flaw));
    return std::move(*content);
  }

  void begin(Step step, const Request& request) {
    cache_.controller_.on_access(step == Step::missed || step == Step::streamed, wanted_.bytes);
    if (step != Step::streamed) cache_.index_.set_anchor(wanted_.key, request.anchor);
    cache_.tell({.step = step,
                 .attempt = attempt_,
                 .key = wanted_.key,
                 .bytes = wanted_.bytes,
                 .anchor = request.anchor});
  }

  void discard() {
    release();
    cache_.index_.erase(wanted_.key);
    cache_.files_.doom(wanted_);
    tell(Step::discarded);
    cache_.changed_.notify();
  }

  void release() {
    unpin();
    if (std::exchange(is_using_, false)) tell(Step::released);
  }

  void unpin() {
    if (std::exchange(is_pinned_, false)) cache_.index_.unpin(wanted_.key);
  }

  void tell(Step step) { cache_.tell({step, attempt_, wanted_.key, wanted_.bytes}); }
  [[nodiscard]] const Entry* entry() const { return cache_.index_.find(wanted_.key); }

  PartitionCache& cache_;
  sim::Process& process_;
  model::AttemptId attempt_;
  model::PartitionKey asked_;
  Entry wanted_;
  bool is_using_ = false;
  bool is_pinned_ = false;  ///< The same, unless a planted bug lets go early.
};

Fallible<OpenedFile> PartitionCache::open(const Request& request) {
  start(request.attempt);
  if (has_started_) resize(request.attempt);
  const auto access = std::make_shared<Access>(*this, request);
  return access->read(request).map([&](const sim::Bytes& content) {
    return OpenedFile{content, access};
  });
}

}  // namespace revenant::engine
