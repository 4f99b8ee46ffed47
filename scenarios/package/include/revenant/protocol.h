#pragma once

#include <any>
#include <concepts>
#include <utility>

#include <revenant/actor.h>

namespace revenant {

/// A request that hosts can send each other: a copyable value with a name, which faults refer to,
/// and the type of its reply.
template <class Type>
concept Message = std::copyable<Type> && std::copyable<typename Type::Reply> &&
                  std::convertible_to<decltype(Type::kName), std::string_view>;

/// One host of a protocol. It lasts as long as the run.
class Node : public Actor {
 public:
  [[nodiscard]] virtual const std::string& name() const = 0;

  /// Sends `request` to the host of that name once, and blocks for the reply. It can be lost, late
  /// or delivered twice.
  template <Message Request>
  [[nodiscard]] Result<typename Request::Reply> call(const std::string& host, Request request,
                                                     Duration timeout) {
    auto reply = call_erased(host, Request::kName, std::move(request), timeout);
    if (!reply) return fail(reply.error());
    return std::any_cast<typename Request::Reply>(std::move(*reply));
  }

  /// Until the host crashes, answers each `Request` on a fiber of its own, which may block. What
  /// `handler` captures by value lives as long.
  template <Message Request>
  void serve(std::function<Result<typename Request::Reply>(const Request&)> handler) {
    serve_erased(Request::kName,
                 [handler = std::move(handler)](const std::any& request) -> Result<std::any> {
                   auto reply = handler(std::any_cast<const Request&>(request));
                   if (!reply) return fail(reply.error());
                   return std::any(std::move(*reply));
                 });
  }

  /// Starts a fiber on this host. `label` names it in faults. A run ends only when all fibers have
  /// ended or wait for good, so one that loops on a timer must stop at some time.
  virtual void spawn(std::string_view label, std::function<void()> body) = 0;

  /// Blocks until `condition()` holds or `limit` has passed, and returns whether it holds. It is
  /// tested now and after each `notify` on this host.
  virtual bool wait_for(Duration limit, const std::function<bool()>& condition) = 0;
  virtual void notify() = 0;

 protected:
  virtual Result<std::any> call_erased(const std::string& host, std::string_view name,
                                       std::any request, Duration timeout) = 0;
  virtual void serve_erased(std::string_view name,
                            std::function<Result<std::any>(const std::any&)> handler) = 0;
};

/// One run of a protocol. Only Revenant implements this class.
class Simulation {
 public:
  virtual ~Simulation() = default;

  /// Adds a host that faults can crash, pause and cut off. `boot` runs at each of its starts.
  virtual void add_host(std::string name, std::function<void(Node&)> boot) = 0;

  /// Runs `client` under faults, on the host "client", which no fault stops. It returns whether it
  /// has succeeded, as it must if no fault strikes. Each host can then be struck once more, at
  /// rest. Then faults end, all that is left runs out, and
  /// `inspect` runs on the same host. Call this once; when it returns, every host is gone.
  virtual void run(std::function<bool(Node&)> client, std::function<void(Node&)> inspect = {}) = 0;

  /// Reports one of the protocol's `properties` as broken: from any host, or after `run`.
  virtual void violate(const std::string& property, std::string message) = 0;
};

/// A system of your own, which a scenario names as {"protocol": NAME}.
struct Protocol {
  std::string name;
  std::vector<std::string> properties;  ///< Beside "live", which a run breaks by never ending.
  std::function<void(Simulation&)> simulate;            ///< Runs must not affect each other.
  Duration longest_timeout = std::chrono::seconds(30);  ///< Faults are scaled to outlast it.
  std::vector<std::string> probes{};
};

}  // namespace revenant
