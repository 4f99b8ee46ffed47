#pragma once

#include <concepts>

#include "sim/cluster/process.h"
#include "sim/storage/core/knobs.h"
#include "sim/storage/core/replies.h"
#include "sim/storage/core/store_address.h"

namespace revenant::sim {

/// A blocking client that retries as an SDK does, unseen by its user.
class StoreClient {
 public:
  StoreClient(Process& process, StoreAddress address) : process_(&process), address_(address) {}

  [[nodiscard]] StoreKind kind() const { return address_.kind; }
  [[nodiscard]] const KnobValues& knobs() const { return process_->knobs(); }
  [[nodiscard]] Process& process() const { return *process_; }

  /// Sends `request` until it gets a lasting answer or has used its tries. Any try that failed
  /// may have taken effect, or may still: the answer is only the last one's.
  template <Request Message>
  [[nodiscard]] Result<typename Message::Reply> send(const Message& request,
                                                     Duration max_wait = kTimeout) const {
    const Duration fixed = capabilities(kind()).call_timeout;
    // One more microsecond for every byte leaves room for a link of 1 MB/s.
    const Duration timeout = (fixed == Duration{} ? max_wait : fixed) +
                             Duration{static_cast<std::int64_t>(payload_bytes_of(request))};
    for (int tries = 0, throttles = 0;;) {
      auto reply = process_->call(address_.host, request, timeout);
      if constexpr (std::derived_from<typename Message::Reply, Chunk>) {
        if (reply && reply->body.size() < reply->promised) reply = fail(Error::cut_short);
      }
      if constexpr (requires { request.has_overlong_key(); }) {
        if (!reply && reply.error() == Error::invalid_request && request.has_overlong_key())
          return fail(Error::key_too_long);
      }
      if (reply || !is_transient(reply.error())) return reply;
      if (!(reply.error() == Error::throttled ? back_off(++throttles, store_knobs::throttled_tries)
                                              : back_off(++tries)))
        return reply;
    }
  }

  /// Sleeps before another try, or returns false if `tries` were all that `budget` allows.
  [[nodiscard]] bool back_off(int tries, const Knob& budget = store_knobs::tries) const;

  /// How long a small request is given.
  static constexpr Duration kTimeout = std::chrono::seconds(2);

  /// How long a copy may be silent. While S3 copies, it keeps the connection alive.
  static constexpr Duration kLongestTimeout = std::chrono::seconds(30);

 private:
  Process* process_;
  StoreAddress address_;
};

}  // namespace revenant::sim
