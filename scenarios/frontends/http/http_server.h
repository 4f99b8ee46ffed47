#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "scenarios/frontends/http/http_messages.h"
#include "sim/kernel/pinned.h"

namespace revenant::scenarios {

/// An HTTP server for 127.0.0.1. It has no thread: it works only within `pump`, and
/// holds each request until `answer`.
class HttpServer : sim::Pinned {
 public:
  enum class Ticket : std::uint64_t {};

  struct Arrival {
    Ticket ticket{};
    ReceivedRequest request;
    std::uint64_t connection = 0;  ///< Numbers the connections in the order they were opened.
  };

  /// Is shown each request before its body. If it gives a response, the request gets that and is
  /// not handed out.
  using RequestFilter = std::function<std::optional<ServedResponse>(ReceivedRequest&)>;

  /// Takes over `listener`, a listening socket. Throws `std::runtime_error` if it cannot.
  HttpServer(int listener, RequestFilter request_filter);
  ~HttpServer();

  /// "http://127.0.0.1:PORT"
  [[nodiscard]] std::string url() const;

  /// Becomes readable when there is something to pump.
  [[nodiscard]] int descriptor() const;

  /// Does all that can be done without waiting.
  void pump();

  /// Hands out the requests that have become whole since the last call.
  [[nodiscard]] std::vector<Arrival> take_arrivals();

  /// Whether a request has begun to arrive, and is not whole yet.
  [[nodiscard]] bool is_receiving() const;

  /// For the header Date of the responses from now on.
  void set_date(std::string date);

  /// It is sent by the next `pump`s. Does nothing if the client has gone.
  void answer(Ticket ticket, ServedResponse response);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace revenant::scenarios
