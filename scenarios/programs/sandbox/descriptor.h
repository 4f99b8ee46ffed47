#pragma once

#include <string>
#include <utility>
#include <vector>

namespace revenant::scenarios {

/// Throws `std::system_error` with `action` and the cause in `errno`, unless the call `succeeded`.
void need(bool succeeded, const std::string& action);

/// An open file, closed with the object.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] int release() { return std::exchange(number_, -1); }
  explicit operator bool() const { return number_ >= 0; }

  /// Two connected sockets, for `Packet`s.
  [[nodiscard]] static std::pair<Descriptor, Descriptor> socket_pair();

  /// Becomes readable when the process has ended. It is empty if there is none.
  [[nodiscard]] static Descriptor of_process(int process);

 private:
  int number_;
};

/// A message between two of our processes.
struct Packet {
  std::vector<std::string> words{};  ///< None if the other end has closed.
  Descriptor file{};

  void send_on(const Descriptor& socket) const;

  /// Blocks.
  [[nodiscard]] static Packet receive_on(const Descriptor& socket);
};

}  // namespace revenant::scenarios
