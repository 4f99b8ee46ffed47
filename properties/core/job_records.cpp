#include "properties/core/job_records.h"

#include <algorithm>

#include "model/protocol/cache_facts.h"
#include "model/protocol/facts.h"

namespace revenant::properties {
namespace {

std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.find('/', path.find('/') + 1));
}

}  // namespace

JobRecords::JobRecords(const sim::History& history) {
  for (const sim::Record& record : history.records) {
    if (const auto* fact = record.fact<model::Fact>())
      jobs_[job_of(*fact)].facts.push_back(&record);
    const sim::StoreChange* change = record.change();
    if (change == nullptr || (change->store == record.host && model::is_cache_file(change->path)))
      continue;
    const std::string_view folder = folder_of(change->path);
    const auto actor = model::Author::unpack(raw(change->actor));
    const auto owner = model::Author::unpack(raw(change->owner));
    if (actor) jobs_[actor->job].folders.insert(folder);
    if (owner) jobs_[owner->job].folders.insert(folder);
    (actor || owner ? folders_[folder] : of_no_job_).push_back(&record);
  }
}

Records JobRecords::of(const Obligation& job) const {
  const auto trail = jobs_.find(job.job);
  auto [records, folders] = trail == jobs_.end() ? Trail{} : trail->second;
  for (const Write& write : job.writes) folders.insert(folder_of(write.table.directory));
  for (const Read& read : job.reads) folders.insert(folder_of(read.directory));
  const auto add = [&all = records](const Records& more) {
    const auto middle = all.insert(all.end(), more.begin(), more.end());
    std::inplace_merge(all.begin(), middle, all.end());
  };
  add(of_no_job_);
  for (const std::string_view folder : folders) {
    if (const auto changes = folders_.find(folder); changes != folders_.end()) add(changes->second);
  }
  return std::move(records);
}

}  // namespace revenant::properties
