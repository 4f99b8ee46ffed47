#pragma once

#include "faults/input/json_document.h"
#include "scenarios/frontends/http/calendar.h"
#include "scenarios/frontends/http/http_messages.h"
#include "sim/cluster/process.h"

namespace revenant::scenarios {

/// How one process of a program reaches the simulator.
struct Login {
  std::string endpoint;
  std::string access_key;
  std::string secret_key;
};

/// A request in words that are the same in every run, but for random parts of its subject.
struct RequestName {
  std::string subject;  ///< The key or path that it is about.
  std::string variant;  ///< What sets it apart from others with the same method and subject.
};

/// What the front ends keep for one run.
struct Session {
  /// One that WebHDFS has created.
  struct CreatedFile {
    std::string user;
    std::string path;
    std::uint64_t lease = 0;
    std::size_t flushed = 0;  ///< So many of its bytes are in the store.
  };

  std::optional<sim::HostId> catalog{};
  std::vector<sim::Bytes> opened_files{};  ///< What WebHDFS has promised by a redirect.
  std::vector<CreatedFile> created_files{};
};

/// Who calls which store, and what its dates are.
struct StoreAccess {
  sim::Process& process;
  sim::HostId store;
  const Calendar& calendar;
  Session& session;
};

/// A real protocol over HTTP, in front of a simulated store. Its only state is the `Session`.
class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  /// The "NAME=VALUE" entries that point a program's clients at `login`, and at nothing else.
  [[nodiscard]] virtual std::vector<std::string> environment(const Login& login) const = 0;

  /// The same as keys of the program's first message.
  [[nodiscard]] virtual faults::Json connection(const Login& login) const = 0;

  /// Is shown a request before its body. Gives a refusal unless it comes from the holder of
  /// `login`.
  [[nodiscard]] virtual std::optional<ServedResponse> admit(const ReceivedRequest& request,
                                                            const Login& login) const = 0;

  [[nodiscard]] virtual RequestName name(const ReceivedRequest& request) const = 0;

  /// Blocks for the calls to the store that the answer needs.
  [[nodiscard]] virtual ServedResponse serve(const StoreAccess& access,
                                             ReceivedRequest request) const = 0;
};

}  // namespace revenant::scenarios
