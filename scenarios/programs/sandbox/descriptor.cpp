#include "scenarios/programs/sandbox/descriptor.h"

#include <array>
#include <cstring>
#include <sstream>
#include <system_error>

#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace revenant::scenarios {
namespace {

/// A message header with room for one descriptor.
struct Envelope {
  explicit Envelope(std::string& bytes) : part{bytes.data(), bytes.size()} {
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }

  iovec part;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{};
};

}  // namespace

void need(bool succeeded, const std::string& action) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), action);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::pair<Descriptor, Descriptor> Descriptor::socket_pair() {
  std::array<int, 2> ends{};
  need(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0,
       "cannot connect to the program's supervisor");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor Descriptor::of_process(int process) {
  return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, process, 0)));
}

// If it cannot be sent, the other end sees the socket close.
void Packet::send_on(const Descriptor& socket) const {
  std::string bytes;
  for (const std::string& word : words) bytes += word + '\0';
  Envelope envelope(bytes);
  cmsghdr* attachment = CMSG_FIRSTHDR(&envelope.header);
  attachment->cmsg_len = CMSG_LEN(sizeof(int));
  attachment->cmsg_level = SOL_SOCKET;
  attachment->cmsg_type = SCM_RIGHTS;
  const int number = file.number();
  std::memcpy(CMSG_DATA(attachment), &number, sizeof number);
  if (!file) envelope.header.msg_controllen = 0;
  if (TEMP_FAILURE_RETRY(sendmsg(socket.number(), &envelope.header, MSG_NOSIGNAL)) < 0)
    shutdown(socket.number(), SHUT_WR);
}

Packet Packet::receive_on(const Descriptor& socket) {
  const ssize_t size = TEMP_FAILURE_RETRY(recv(socket.number(), nullptr, 0, MSG_PEEK | MSG_TRUNC));
  Packet packet;
  if (size <= 0) return packet;
  std::string bytes(static_cast<std::size_t>(size), '\0');
  Envelope envelope(bytes);
  if (recvmsg(socket.number(), &envelope.header, MSG_CMSG_CLOEXEC) != size) return packet;
  if (const cmsghdr* attachment = CMSG_FIRSTHDR(&envelope.header)) {
    int number = -1;
    std::memcpy(&number, CMSG_DATA(attachment), sizeof number);
    packet.file = Descriptor(number);
  }
  std::istringstream text(bytes);
  for (std::string word; std::getline(text, word, '\0');) packet.words.push_back(word);
  return packet;
}

}  // namespace revenant::scenarios
