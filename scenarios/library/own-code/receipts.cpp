// A committer for S3. Attempts leave their uploads pending, and one record, created only if absent,
// decides the job and names what an overwrite replaces. With the option "on_conflict": "give-up" it
// has a flaw: a record that is there already may be its own, from a try that got no answer.

#include <sstream>

#include "own_code.h"

namespace own {
namespace {

using revenant::Decision;
using revenant::Error;
using revenant::Result;
using revenant::Status;

class ReceiptsTask final : public revenant::TaskCommitter {
 public:
  ReceiptsTask(revenant::CommitContext& context, const revenant::Attempt& attempt)
      : context_(context), stem_(context.job() + '-' + attempt.name) {}

  Status write(const revenant::OutputFile& file) override {
    const auto upload = context_.store().upload(file.path(context_.table(), stem_), file.content);
    if (!upload) return revenant::fail(upload.error());
    receipts_ += upload->path + '\n' + upload->id + '\n';
    return {};
  }

  Result<std::string> commit() override { return receipts_; }

 private:
  revenant::CommitContext& context_;
  std::string stem_;
  std::string receipts_;
};

class ReceiptsJob final : public revenant::JobCommitter {
 public:
  explicit ReceiptsJob(revenant::CommitContext& context)
      : context_(context),
        store_(context.store()),
        record_(context.table() + "/_commits/" + context.job()) {}

  Status accept(const revenant::Attempt& /*attempt*/, const std::string& message) override {
    receipts_ += message;
    return {};
  }

  Result<Decision> commit() override {
    return old_files().and_then(
        [&](const std::string& old) { return propose("commit\n" + receipts_ + old); });
  }
  Result<Decision> abort() override { return propose("abort\n"); }

  // Only what is still pending once the record has been obeyed may go.
  Status clean_up(bool /*job_has_ended*/) override {
    const auto uploads =
        store_.read(record_)
            .and_then([&](const std::string& record) { return obey(record); })
            .and_then([&](Decision) { return store_.list_uploads(context_.table() + '/'); });
    if (!uploads) return revenant::fail(uploads.error());
    for (const revenant::Upload& upload : *uploads) {
      if (upload.path.find('/' + context_.job() + '-') != std::string::npos)
        std::ignore = store_.abort(upload);
    }
    return {};
  }

 private:
  /// As receipts without an upload.
  Result<std::string> old_files() {
    const auto overwrite = context_.overwrite();
    if (!overwrite) return "";
    return store_.list(context_.table()).map([&](const std::vector<std::string>& paths) {
      std::string old;
      for (const std::string& path : paths) {
        const std::string directory = path.substr(0, path.rfind('/') + 1);
        const bool is_replaced =
            overwrite->is_dynamic ? receipts_.find(directory) != std::string::npos
                                  : path.starts_with(context_.table() + '/' + overwrite->partition);
        if (is_replaced && !directory.ends_with("/_commits/")) old += path + "\n\n";
      }
      return old;
    });
  }

  Result<Decision> propose(const std::string& proposal) {
    const Status created = store_.create(record_, proposal);
    if (created) return obey(proposal);
    if (created.error() != Error::already_exists) return revenant::fail(created.error());
    context_.hit("the record was there already");
    if (context_.option("on_conflict") == "give-up") return Decision::aborted;
    return store_.read(record_).and_then([&](const std::string& record) { return obey(record); });
  }

  Result<Decision> obey(const std::string& record) {
    std::istringstream lines(record);
    std::string verb;
    std::getline(lines, verb);
    for (revenant::Upload upload;
         std::getline(lines, upload.path) && std::getline(lines, upload.id);) {
      const Status done = upload.id.empty() ? store_.remove(upload.path) : store_.complete(upload);
      if (!done && done.error() != Error::no_such_upload) return revenant::fail(done.error());
    }
    return verb == "commit" ? Decision::committed : Decision::aborted;
  }

  revenant::CommitContext& context_;
  revenant::Store& store_;
  std::string record_;
  std::string receipts_;
};

}  // namespace

revenant::Committer receipts_committer() {
  return revenant::committer<ReceiptsTask, ReceiptsJob>(
      "receipts", {.needs_s3 = true,
                   .repeatable_commit = true,
                   .options = {{"on_conflict", {"obey", "give-up"}}},
                   .probes = {"the record was there already"},
                   .overwrites = true});
}

}  // namespace own
