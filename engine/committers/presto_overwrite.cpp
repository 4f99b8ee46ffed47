#include "engine/committers/presto_overwrite.h"

#include <fmt/core.h>

#include "sim/storage/core/paths.h"

namespace revenant::engine {

sim::Status PartitionSwap::swap_in(const std::string& staged,
                                   const std::vector<std::string>& names) {
  Directories partitions;
  for (const std::string& name : names) partitions.insert(sim::parent_of(name));
  for (const std::string& name : partitions) {
    const sim::InScope scope(context_.process(), name);
    const std::string partition = sim::child_of(context_.table(), name);
    const sim::Status swapped = context_.is_on_s3()
                                    ? delete_old_files(partition)
                                    : swap_directory(sim::child_of(staged, name), partition);
    if (!swapped) return swapped;
  }
  return {};
}

// It knows the query's files by its id in their names.
sim::Status PartitionSwap::delete_old_files(const std::string& partition) {
  const auto files = store_.list_files(partition);
  if (!files) return sim::fail(files.error());
  for (const std::string& path : *files) {
    if (sim::name_of(path).find(context_.job_name() + '-') != std::string_view::npos) continue;
    if (auto removed = store_.remove({path}); !removed) return removed;
  }
  return {};
}

// The look at the partition stands for the one in the metastore.
sim::Status PartitionSwap::swap_directory(const std::string& staged, const std::string& partition) {
  return store_.exists(partition)
      .and_then([&](bool is_there) {
        if (!is_there) return sim::Status{};
        moved_aside_.push_back(partition);
        return move_directory(partition, aside(partition));
      })
      .and_then([&] { return move_directory(staged, partition); });
}

sim::Status PartitionSwap::move_directory(const std::string& source, const std::string& target) {
  return store_.exists(target)
      .and_then([&](bool is_taken) {
        return is_taken ? sim::fail(sim::Error::already_exists)
                        : store_.exists(sim::parent_of(target));
      })
      .and_then([&](bool has_parent) {
        return has_parent ? sim::Status{} : store_.make_directories(sim::parent_of(target));
      })
      .and_then([&] { return store_.rename(source, target); })
      .and_then([](bool moved) {
        return moved ? sim::Status{} : sim::fail(sim::Error::precondition_failed);
      });
}

void PartitionSwap::drop_old_directories() {
  for (const std::string& partition : std::exchange(moved_aside_, {}))
    std::ignore = store_.remove_tree(aside(partition));
}

void PartitionSwap::restore_old_directories() {
  for (const std::string& partition : std::exchange(moved_aside_, {})) {
    if (store_.exists(aside(partition)) != true) continue;
    if (const auto left = store_.list_directory(partition); left && left->empty())
      std::ignore = store_.remove_tree(partition);
    std::ignore = move_directory(aside(partition), partition);
  }
}

std::string PartitionSwap::aside(const std::string& partition) const {
  return fmt::format("{}/_temp_{}_{}", sim::parent_of(partition), sim::name_of(partition),
                     context_.job_name());
}

}  // namespace revenant::engine
