#include "engine/commit/sweep.h"

#include "engine/config/bugs/commits.h"
#include "sim/storage/core/paths.h"
#include "sim/storage/s3/upload.h"

namespace revenant::engine {

std::string data_prefix(const CommitContext& context) { return "part-" + context.job_name() + '-'; }

std::string temporary_folder(const CommitContext& context) {
  return context.table() + "/_temporary/" + context.job_name();
}

sim::Status remove_files(sim::FileStore& store, const std::string& directory,
                         std::string_view name_prefix,
                         const std::function<bool(const std::string&)>& spared) {
  auto paths = store.list_files(directory);
  if (!paths) return sim::fail(paths.error());
  std::erase_if(*paths, [&](const std::string& path) {
    return !sim::name_of(path).starts_with(name_prefix) || (spared && spared(path));
  });
  return store.remove(std::move(*paths));
}

sim::Status abort_data_uploads(CommitContext& context) {
  if (!context.is_on_s3()) return {};
  return sim::s3::abort_uploads(context.store().client(), context.table() + '/',
                                context.has(bugs::aborts_all_uploads) ? "" : data_prefix(context));
}

sim::Status remove_with_uploads(sim::FileStore& store, const std::string& directory) {
  const sim::Status aborted = is_s3(store.client().kind())
                                  ? sim::s3::abort_uploads(store.client(), directory + '/')
                                  : sim::Status{};
  const sim::Status removed = store.remove_tree(directory);
  return aborted ? removed : aborted;
}

}  // namespace revenant::engine
