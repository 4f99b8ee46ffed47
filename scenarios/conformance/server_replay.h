#pragma once

#include <string>
#include <vector>

#include "scenarios/conformance/client/fresh_prefix.h"
#include "scenarios/conformance/exchange_text.h"
#include "scenarios/conformance/store_log.h"

namespace revenant::scenarios::conformance {

/// How a run's store calls went on a real server. No credential is in any text.
struct ServerReplay {
  static constexpr std::size_t kMostPaddedParts = 400;

  struct Object {
    std::string key;
    std::size_t size = 0;  ///< Without padding.
  };
  /// Calls of one operation that all succeeded or failed in the same other way than in the run.
  struct OtherAnswer {
    ToldExchange first;
    std::string departure;  ///< Empty if none explains it.
    std::size_t times = 0;
  };

  ServerSession session{};
  std::size_t calls = 0;
  std::size_t calls_left_out = 0;  ///< See `CallTranslator::translate`.
  std::size_t padded_parts = 0;
  std::vector<OtherAnswer> other_answers{};
  std::vector<Object> listing{};  ///< The server's, in the end.
  std::size_t pending_uploads = 0;
  std::vector<std::string> differences{};  ///< Between the server's end and the run's.

  [[nodiscard]] bool ends_the_same() const { return !session.interrupted && differences.empty(); }
};

/// Uploads the initial files, makes the calls one after another, and compares keys, sizes,
/// contents and pending uploads. Stops at Ctrl-C. Throws `BadInput` if the server cannot be used,
/// or too many parts would need padding.
[[nodiscard]] ServerReplay replay_on_server(const StoreLog& log, const Endpoint& endpoint);

}  // namespace revenant::scenarios::conformance
