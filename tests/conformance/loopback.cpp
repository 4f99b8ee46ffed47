#include "tests/conformance/loopback.h"

#include <array>

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "sim/kernel/check.h"

namespace revenant::testing {
namespace {

bool is_whole_request(const std::string& text) {
  const std::size_t head = text.find("\r\n\r\n");
  if (head == std::string::npos) return false;
  constexpr std::string_view kLength = "Content-Length: ";
  const std::size_t length = text.find(kLength);
  return length > head ||
         text.size() >= head + 4 + std::stoul(text.substr(length + kLength.size(), 20));
}

}  // namespace

LoopbackPort::LoopbackPort() : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  sim::check(bind(socket_, generic, size) == 0 && getsockname(socket_, generic, &size) == 0,
             "loopback has a free port");
  number_ = ntohs(address.sin_port);
}

LoopbackPort::~LoopbackPort() { close(socket_); }

MockServer::MockServer(Handler handler) : handler_(std::move(handler)) {
  sim::check(listen(port_.socket(), 8) == 0, "the mock listens");
  thread_ = std::thread([this] {
    for (int connection = 0; (connection = accept(port_.socket(), nullptr, nullptr)) >= 0;
         close(connection))
      serve(connection);
  });
}

MockServer::~MockServer() {
  shutdown(port_.socket(), SHUT_RDWR);
  thread_.join();
}

std::vector<std::string> MockServer::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

void MockServer::serve(int connection) {
  std::string request;
  for (std::array<char, 65536> piece{}; !is_whole_request(request);) {
    const ssize_t size = read(connection, piece.data(), piece.size());
    if (size <= 0) return;
    request.append(piece.data(), size);
  }
  const std::scoped_lock lock(mutex_);
  requests_.push_back(request);
  const auto [status, body, headers] = handler_(request);
  const std::string response =
      fmt::format("HTTP/1.1 {} Mock\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}", status,
                  body.size(), headers, request.starts_with("HEAD") ? "" : body);
  send(connection, response.data(), response.size(), MSG_NOSIGNAL);
}

}  // namespace revenant::testing
