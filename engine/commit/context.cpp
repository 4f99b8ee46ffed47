#include "engine/commit/context.h"

#include "engine/config/bugs/dropped_rules.h"
#include "engine/config/settings.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::engine {

CommitContext::CommitContext(sim::Process& process, const WriteTarget& target)
    : process_(process),
      target_(target),
      store_(sim::FileStore::connect(process, target.store)),
      cluster_filesystem_(sim::FileStore::connect(process, target.cluster_filesystem)) {}

const std::string& CommitContext::job_name() const {
  static const std::string everyones = "job";
  return has(bugs::job_ids_collide) ? everyones : target_.name;
}

sim::FileStore& CommitContext::record_store() {
  return is_eventually_consistent() && !has(bugs::record_on_lagging_store) ? cluster_filesystem()
                                                                           : store();
}

const std::string& CommitContext::option(std::string_view name) const {
  const auto found = target_.committer.options.find(name);
  if (found == target_.committer.options.end())
    throw std::logic_error("the committer reads the option \"" + std::string(name) +
                           "\", and does not declare it");
  return found->second;
}

sim::FileStore& CommitContext::local_disk() {
  if (!local_disk_)
    local_disk_ = sim::FileStore::connect(process_, {sim::StoreKind::local_disk, process_.host()});
  return *local_disk_;
}

sim::Status CommitContext::in_parallel(const std::vector<std::string>& labels,
                                       const std::function<sim::Status(std::size_t)>& work) {
  return sim::in_parallel(process_, labels, process_.knobs().size(knobs::commit_parallelism), work);
}

}  // namespace revenant::engine
