#include "engine/bugs/commits.h"
#include "engine/bugs/variants.h"
#include "engine/commit/sweep.h"
#include "model/table/snapshot_log.h"
#include "sim/storage/paths.h"

namespace revenant::engine {
namespace {

class CommitsAllItFinds final : public JobVariant {
 public:
  using JobVariant::JobVariant;

  sim::Result<Decision> commit() override {
    model::LogEntry strays{context.job_name(), true};
    for (const sim::DirectoryEntry& file : context.store()
                                               .list_directory(context.table())
                                               .value_or(std::vector<sim::DirectoryEntry>{})) {
      if (sim::name_of(file.path).starts_with(data_prefix(context)) &&
          accepted.find(sim::name_of(file.path)) == std::string::npos)
        strays.files.push_back({file.path, file.size});
    }
    return accept({}, encode_log_entry(strays)).and_then([&] { return sound->commit(); });
  }
};

}  // namespace

CommitterType with_snapshot_variants(CommitterType snapshot) {
  snapshot.make_job = [make = snapshot.make_job](CommitContext& context,
                                                 model::JobAttempt attempt) {
    auto half = make(context, attempt);
    if (context.has(bugs::commits_all_it_finds))
      half = std::make_unique<CommitsAllItFinds>(context, std::move(half));
    return half;
  };
  return snapshot;
}

}  // namespace revenant::engine
