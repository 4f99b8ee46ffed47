#include "scenarios/frontends/http/http_server.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <microhttpd.h>
#include <netinet/in.h>

#include "model/data/percent_encoding.h"
#include "model/data/schema.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kResponseBlock = std::size_t{64} << 10U;

/// Bounds a request's headers, as on a NameNode. The library clears it all for each request.
constexpr std::size_t kConnectionMemory = std::size_t{64} << 10U;

MHD_Result add_parameter(void* fields, MHD_ValueKind /*kind*/, const char* name,
                         const char* value) {
  (*static_cast<ReceivedRequest::Fields*>(fields))[model::percent_decoded(name)] =
      model::percent_decoded(value == nullptr ? "" : value);
  return MHD_YES;
}

MHD_Result add_header(void* fields, MHD_ValueKind /*kind*/, const char* name, const char* value) {
  std::string& known = (*static_cast<ReceivedRequest::Fields*>(fields))[model::lower_case(name)];
  known.append(known.empty() ? "" : ",").append(value == nullptr ? "" : value);
  return MHD_YES;
}

// The library's own decoding would end a key at "%00".
std::size_t keep_escapes(void* /*unused*/, MHD_Connection* /*connection*/, char* text) {
  return std::strlen(text);
}

ssize_t copy_block(void* source, std::uint64_t position, char* block, std::size_t room) {
  const std::string_view body = static_cast<const sim::Bytes*>(source)->view();
  if (position >= body.size()) return MHD_CONTENT_READER_END_WITH_ERROR;
  return static_cast<ssize_t>(body.copy(block, room, position));
}

MHD_Result queue_response(MHD_Connection* connection, const ServedResponse& given,
                          const std::string& date) {
  if (given.hangs_up) return MHD_NO;
  MHD_Response* response = MHD_create_response_from_callback(
      given.promised.value_or(given.body.size()), std::min(given.body.size() + 1, kResponseBlock),
      copy_block, new sim::Bytes(given.body),
      [](void* body) { delete static_cast<sim::Bytes*>(body); });
  // The library refuses an empty value. To HTTP a blank one is the same.
  for (const auto& [name, value] : given.headers)
    MHD_add_response_header(response, name.c_str(), value.empty() ? " " : value.c_str());
  if (!date.empty()) MHD_add_response_header(response, "Date", date.c_str());
  const MHD_Result queued = MHD_queue_response(connection, given.status, response);
  MHD_destroy_response(response);
  return queued;
}

}  // namespace

struct HttpServer::State {
  struct Visit {
    Ticket ticket{};
    MHD_Connection* connection = nullptr;
    ReceivedRequest request;
    std::optional<ServedResponse> response{};
    bool is_whole = false;
    bool is_held = false;

    void take(std::string_view piece) {
      request.is_too_large = request.is_too_large ||
                             request.body.size() + piece.size() > ReceivedRequest::kLargestBody;
      if (request.is_too_large || response)
        request.body = {};
      else
        request.body += piece;
    }
  };

  Visit& admit(MHD_Connection* connection, const char* url, const char* method) {
    const Ticket ticket{++visits_begun};
    Visit& visit = visits[ticket] = {ticket, connection, {method, model::percent_decoded(url)}};
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_parameter,
                              &visit.request.query);
    MHD_get_connection_values(connection, MHD_HEADER_KIND, add_header, &visit.request.headers);
    visit.response = request_filter(visit.request);
    return visit;
  }

  /// Is called for the headers, for each piece of the body, at its end, and after `answer`.
  static MHD_Result on_step(void* self, MHD_Connection* connection, const char* url,
                            const char* method, const char* /*version*/, const char* piece,
                            std::size_t* piece_size, void** context) {
    State& state = *static_cast<State*>(self);
    if (*context == nullptr) {
      *context = &state.admit(connection, url, method);
      return MHD_YES;
    }
    Visit& visit = *static_cast<Visit*>(*context);
    if (*piece_size > 0) {
      visit.take({piece, std::exchange(*piece_size, 0)});
      return MHD_YES;
    }
    visit.is_whole = true;
    if (visit.response) return queue_response(connection, *visit.response, state.date);
    if (std::exchange(visit.is_held, true)) return MHD_YES;
    MHD_suspend_connection(connection);
    const void* number =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    state.arrivals.push_back(
        {visit.ticket, std::move(visit.request), *static_cast<const std::uint64_t*>(number)});
    return MHD_YES;
  }

  static void on_connection(void* self, MHD_Connection* /*connection*/, void** number,
                            MHD_ConnectionNotificationCode news) {
    if (news == MHD_CONNECTION_NOTIFY_STARTED)
      *number = new std::uint64_t{++static_cast<State*>(self)->connections_made};
    else
      delete static_cast<std::uint64_t*>(*number);
  }

  static void on_end(void* self, MHD_Connection* /*connection*/, void** context,
                     MHD_RequestTerminationCode /*how*/) {
    if (const auto* visit = static_cast<const Visit*>(*context))
      static_cast<State*>(self)->visits.erase(Ticket{visit->ticket});
  }

  RequestFilter request_filter;
  MHD_Daemon* daemon = nullptr;
  std::string date{};
  std::uint16_t port = 0;
  std::map<Ticket, Visit> visits{};
  std::vector<Arrival> arrivals{};
  std::uint64_t visits_begun = 0;
  std::uint64_t connections_made = 0;
};

HttpServer::HttpServer(int listener, RequestFilter request_filter)
    : state_(std::make_unique<State>(State{std::move(request_filter)})) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size);
  state_->port = ntohs(address.sin_port);
  state_->daemon = MHD_start_daemon(
      MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, nullptr, nullptr, State::on_step, state_.get(),
      MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, State::on_end, state_.get(),
      MHD_OPTION_NOTIFY_CONNECTION, State::on_connection, state_.get(),
      MHD_OPTION_UNESCAPE_CALLBACK, keep_escapes, nullptr, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
      kConnectionMemory, MHD_OPTION_END);
  if (state_->daemon == nullptr) throw std::runtime_error("cannot listen on 127.0.0.1");
}

// The library aborts if it is stopped with a connection suspended.
HttpServer::~HttpServer() {
  for (const auto& entry : state_->visits) answer(entry.first, {.hangs_up = true});
  MHD_run(state_->daemon);
  MHD_stop_daemon(state_->daemon);
}

std::string HttpServer::url() const { return "http://127.0.0.1:" + std::to_string(state_->port); }

int HttpServer::descriptor() const {
  return MHD_get_daemon_info(state_->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

// A time-out of zero means that a connection has work left which no socket will announce.
void HttpServer::pump() {
  MHD_UNSIGNED_LONG_LONG wait = 0;
  do {
    MHD_run(state_->daemon);
  } while (MHD_get_timeout(state_->daemon, &wait) == MHD_YES && wait == 0);
}

std::vector<HttpServer::Arrival> HttpServer::take_arrivals() {
  return std::exchange(state_->arrivals, {});
}

bool HttpServer::is_receiving() const {
  return std::ranges::any_of(state_->visits, [](const auto& entry) {
    return !entry.second.is_whole && !entry.second.response;
  });
}

void HttpServer::set_date(std::string date) { state_->date = std::move(date); }

void HttpServer::answer(Ticket ticket, ServedResponse response) {
  const auto found = state_->visits.find(ticket);
  if (found == state_->visits.end() || !std::exchange(found->second.is_held, false)) return;
  found->second.response = std::move(response);
  MHD_resume_connection(found->second.connection);
}

}  // namespace revenant::scenarios
