#pragma once

#include <algorithm>

#include <revenant/actor.h>

#include "scenarios/package/errors.h"
#include "scenarios/package/own_probes.h"
#include "scenarios/package/store_adapter.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::scenarios::package {

/// Implements the part of `Interface` that is `Actor`.
template <class Interface>
class ActorAdapter : public Interface {
 public:
  /// `width` bounds `in_parallel`. `probes` must outlive it.
  ActorAdapter(sim::Process& process, sim::StoreAddress store, const OwnProbes& probes,
               std::size_t width)
      : process_(process),
        store_(public_store(process, store)),
        disk_(public_store(process, {sim::StoreKind::local_disk, process.host()})),
        probes_(probes),
        width_(width) {}

  [[nodiscard]] Store& store() final { return *store_; }
  [[nodiscard]] Store& local_disk() final { return *disk_; }
  [[nodiscard]] Duration now() const final { return process_.now().time_since_epoch(); }
  void sleep(Duration span) final { process_.sleep(bounded(span)); }

  [[nodiscard]] std::uint64_t random(std::string_view name, std::uint64_t bound) final {
    return process_.random(name).below(bound);
  }

  [[nodiscard]] Status in_parallel(const std::vector<std::string>& labels,
                                   const std::function<Status(std::size_t)>& work) final {
    return to_public(sim::in_parallel(process_, labels, width_,
                                      [&](std::size_t i) { return to_internal(work(i)); }));
  }

  void say(std::string line) final { process_.say(std::move(line)); }
  void hit(std::string_view probe) final { process_.hit(probes_.named(probe)); }

 protected:
  [[nodiscard]] sim::Process& process() { return process_; }

  /// Time neither runs backwards nor overflows, whatever a user asks for.
  [[nodiscard]] static Duration bounded(Duration span) {
    return std::clamp(span, Duration{}, sim::kLongestDuration);
  }

 private:
  sim::Process& process_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Store> disk_;
  const OwnProbes& probes_;
  std::size_t width_;
};

}  // namespace revenant::scenarios::package
