#pragma once

#include <string>

#include <libpq-fe.h>
#include <sys/types.h>
#include <tl/expected.hpp>

#include "model/data/schema.h"
#include "tests/support/scratch_folder.h"

namespace revenant::testing {

/// A PostgreSQL server of its own, with C collation, that listens only on a socket in a private
/// folder. It ends with this object or this process. Under root it runs as `nobody`.
class Postgres : sim::Pinned {
 public:
  using Reply = tl::expected<std::string, std::string>;

  /// Throws if PostgreSQL is not installed or does not start.
  Postgres();
  ~Postgres();

  /// Runs statements, and returns what a `COPY … TO STDOUT` among them wrote, or the first error.
  /// `input` feeds a `COPY … FROM STDIN`.
  [[nodiscard]] Reply run(const std::string& sql, std::string_view input = {});

  /// Replaces the table `name` with an empty one.
  void create(const std::string& name, const model::Schema& schema);

 private:
  [[nodiscard]] pid_t start(std::vector<std::string> words) const;

  ScratchFolder folder_;
  pid_t server_ = -1;
  PGconn* connection_ = nullptr;
};

}  // namespace revenant::testing
