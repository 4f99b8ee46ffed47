#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/hooks/fault_point.h"
#include "sim/kernel/fiber.h"

namespace revenant::sim {

class Host;
class Network;

/// A value that can be sent: it names its operation and its reply. It may also have `touches()`,
/// the path it concerns, and `also_touches()`, a list of more. It or its reply may have
/// `payload_bytes()`, which cost bandwidth. A pointer `operation` in it overrides `kOperation`,
/// and so does `kConditionalOperation` if it `is_conditional()`.
template <class Message>
concept Request = std::copyable<Message> && requires {
  { Message::kOperation } -> std::convertible_to<const Operation&>;
  typename Message::Reply;
};

template <class Message>
[[nodiscard]] std::size_t payload_bytes_of(const Message& message) {
  if constexpr (requires { message.payload_bytes(); }) {
    return message.payload_bytes();
  } else {
    return 0;
  }
}

/// A request and its reply on their way through the network. Its timer is the next arrival.
struct Call : Timer, ListHook<Call> {
  /// The caller's hold on a call, which lasts until it stops waiting.
  struct Ticket {
    Call* in_flight = nullptr;
    std::unique_ptr<Call> answered;
    Duration kept_alive{};  ///< A store that is at work says so, and that time is no silence.
  };

  ~Call() override {
    if (ticket != nullptr) ticket->in_flight = nullptr;
  }

  void fire() final;
  void prefetch() const final;

  /// A new call with the same request.
  [[nodiscard]] virtual std::unique_ptr<Call> copy_request() const = 0;

  /// Every path that the request concerns.
  [[nodiscard]] virtual std::vector<std::string> paths() const = 0;

  Network* network = nullptr;
  Host* from = nullptr;
  Host* to = nullptr;
  Ticket* ticket = nullptr;
  Fiber* caller = nullptr;  ///< It waits for as long as there is a ticket.
  FaultPoint point;
  std::span<const std::string> recorded_paths;
  Lineage lineage;
  std::optional<Error> error;
  std::size_t payload_bytes = 0;  ///< Of the request, and then of the reply.
  Duration busy{};                ///< How long the callee's work delays the reply.
  Duration scale_cost{};          ///< The caller spends it after the reply, free of its time-out.
  Lag lag;
  bool partial = false;
  bool conflicts = false;
  bool instant = false;
  bool duplicate = false;  ///< A second copy: it passes no points and gets no reply.
};

template <Request Message>
struct TypedCall final : Call {
  explicit TypedCall(Message message) : request(std::move(message)) {
    point.operation = &Message::kOperation;
    if constexpr (requires { request.operation; }) point.operation = request.operation;
    if constexpr (requires { request.is_conditional(); }) {
      if (request.is_conditional()) point.operation = &Message::kConditionalOperation;
    }
    if constexpr (requires { request.touches(); }) point.touches = request.touches();
    payload_bytes = payload_bytes_of(request);
  }

  [[nodiscard]] std::unique_ptr<Call> copy_request() const override {
    return std::make_unique<TypedCall>(request);
  }

  [[nodiscard]] std::vector<std::string> paths() const override {
    std::vector<std::string> all;
    if constexpr (requires { request.touches(); }) all.emplace_back(request.touches());
    if constexpr (requires { request.also_touches(); }) {
      for (const std::string& path : request.also_touches()) all.push_back(path);
    }
    return all;
  }

  void answer(Result<typename Message::Reply> result) {
    if (result) {
      payload_bytes = payload_bytes_of(*result);
      reply = std::move(*result);
    } else {
      error = result.error();
    }
  }

  Message request;
  typename Message::Reply reply{};
};

}  // namespace revenant::sim
