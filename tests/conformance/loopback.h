#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "sim/kernel/pinned.h"

namespace revenant::testing {

/// A free port of 127.0.0.1, held while this lives. It refuses connections until it listens.
class LoopbackPort : sim::Pinned {
 public:
  LoopbackPort();
  ~LoopbackPort();

  [[nodiscard]] int socket() const { return socket_; }
  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + std::to_string(number_); }

 private:
  int socket_;
  int number_ = 0;
};

/// An HTTP server on loopback whose answers a test writes.
class MockServer : sim::Pinned {
 public:
  struct Response {
    int status = 200;
    std::string body{};
    std::string headers{};  ///< Each ends in CR LF.
  };
  /// Is given a whole request, on the server's thread.
  using Handler = std::function<Response(const std::string& request)>;

  explicit MockServer(Handler handler);
  ~MockServer();

  [[nodiscard]] std::string url() const { return port_.url(); }
  [[nodiscard]] std::vector<std::string> requests() const;

 private:
  void serve(int connection);

  LoopbackPort port_;
  Handler handler_;
  mutable std::mutex mutex_;
  std::vector<std::string> requests_;
  std::thread thread_;
};

}  // namespace revenant::testing
