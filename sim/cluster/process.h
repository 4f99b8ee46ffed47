#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "sim/cluster/call.h"
#include "sim/hooks/bug.h"
#include "sim/hooks/knob.h"
#include "sim/hooks/probe.h"
#include "sim/hooks/rare_path.h"
#include "sim/kernel/random.h"
#include "sim/kernel/signal.h"

namespace revenant::sim {

/// All that a program can know and do on its host. Every blocking call throws `Cancelled` when
/// the host has crashed or the fiber's group is cancelled.
class Process : Pinned {
 public:
  explicit Process(Host& host);

  [[nodiscard]] HostId host() const;
  [[nodiscard]] const KnobValues& knobs() const;

  /// The host's own clock, which can jump either way.
  [[nodiscard]] LocalTime now() const;
  [[nodiscard]] Uptime uptime() const;

  void sleep(Duration span);

  /// Spends `cpu` on computing, and returns how long that took: longer on a slow host.
  Duration compute(Duration cpu);

  /// A new stream, named by `name`, the current scope and how often that pair was asked for.
  [[nodiscard]] Random random(std::string_view name);

  /// The current fiber's, such as "job 1 / coordinator 0 / commit".
  [[nodiscard]] const std::string& scope_path() const;

  /// Starts a fiber that nobody waits for, in the child scope `label`. See also `FiberGroup`.
  void spawn(std::string_view label, std::function<void()> body);

  /// Blocks until `condition()` holds. It is tested now and whenever `signal` is notified.
  /// `what` names the wait if the run gets stuck.
  template <class Condition>
  void wait(Signal& signal, std::string_view what, const Condition& condition) {
    signal.await(scheduler_, {what}, kNever, condition);
  }

  /// The same for at most `limit`. Returns whether the condition holds.
  template <class Condition>
  bool wait_for(Signal& signal, Duration limit, std::string_view what, const Condition& condition) {
    return signal.await(scheduler_, {what}, deadline_after(limit), condition);
  }

  /// Sends `request` once and blocks for the reply. After `timed_out` the request may have had
  /// its effect, may have it later, or may never have it.
  template <Request Message>
  [[nodiscard]] Result<typename Message::Reply> call(HostId to, Message request, Duration timeout) {
    auto answered =
        round_trip(to, std::make_unique<TypedCall<Message>>(std::move(request)), timeout);
    if (!answered) return fail(answered.error());
    return std::move(static_cast<TypedCall<Message>&>(**answered).reply);
  }

  /// Answers each `Message` with `handler(request)`, on a new fiber in the caller's scope.
  /// A request can arrive late, or twice.
  template <Request Message, class Handler>
  void serve(Handler handler, const Operation& operation = Message::kOperation) {
    serve_calls(operation, [handler = std::move(handler)](Call& call) mutable {
      auto& typed = static_cast<TypedCall<Message>&>(call);
      typed.answer(handler(std::as_const(typed.request)));
    });
  }

  /// Makes an object that lives until the host crashes, and outlives the host's fibers.
  template <class State, class... Arguments>
  State& make(Arguments&&... arguments) {
    auto state = std::make_shared<State>(std::forward<Arguments>(arguments)...);
    keep(state);
    return *state;
  }

  /// Tells the judges a fact. `fingerprint` stands for it in the digest.
  void announce(std::any fact, std::uint64_t fingerprint, FactKind kind = {});

  /// Adds a line to the run's story.
  void say(std::string line);

  void hit(const Probe& probe);

  /// Names in the report an operation that a real program needed, and that we lack.
  void note_unimplemented(std::string operation);

  /// Tells the explorer that a real program will stop waiting for something after `span`.
  void note_deadline(Duration span);

  [[nodiscard]] bool has(const Bug& bug) const { return knobs().is_on(bug); }

  /// Whether to go the rare way this time: on half the visits if `path` is on, and else never.
  [[nodiscard]] bool takes(const RarePath& path);

 private:
  friend class FiberGroup;
  friend class InScope;
  friend class WorkingFor;

  [[nodiscard]] Instant deadline_after(Duration span) const;
  Fiber& start_fiber(std::string_view label, std::function<void()> body);
  Result<std::unique_ptr<Call>> round_trip(HostId to, std::unique_ptr<Call> call, Duration timeout);
  void serve_calls(const Operation& operation, std::function<void(Call&)> handler);
  void keep(std::shared_ptr<void> state);

  Host& host_;
  Scheduler& scheduler_;
};

/// Moves the current fiber into another scope while it lives.
class InScope : Pinned {
 public:
  enum class From : std::uint8_t { here, root };

  InScope(Process& process, std::string_view label, From from = From::here);
  ~InScope() { fiber_.lineage.scope = outer_; }

 private:
  Fiber& fiber_;
  Scope* outer_;
};

}  // namespace revenant::sim
