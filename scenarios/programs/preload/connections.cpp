// A client that a fork server has made knows only that server's endpoint.

#include <netinet/in.h>
#include <sys/socket.h>

#include "scenarios/programs/preload/attachment.h"

using namespace revenant::preload;

REVENANT_EXPORT int connect(int socket, const sockaddr* address, socklen_t size) {
  const ClockPage* shared = page();
  if (shared == nullptr || shared->own_port == 0 || size < sizeof(sockaddr_in) ||
      address->sa_family != AF_INET)
    return REVENANT_REAL(connect)(socket, address, size);
  sockaddr_in target = *reinterpret_cast<const sockaddr_in*>(address);
  if (target.sin_addr.s_addr == htonl(INADDR_LOOPBACK) &&
      target.sin_port == htons(shared->inherited_port))
    target.sin_port = htons(shared->own_port);
  return REVENANT_REAL(connect)(socket, reinterpret_cast<const sockaddr*>(&target), sizeof target);
}
