#include "scenarios/programs/process/program_actor.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/input/bad_input.h"
#include "faults/workload/verdict.h"
#include "model/data/percent_encoding.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::scenarios {
namespace {

constexpr int kProgramProtocol = 1;
constexpr std::size_t kMostRequestsInAStep = 10'000;
constexpr std::int64_t kRepeatsOfAPoll = 20;
constexpr std::size_t kLongestQuote = 300;

/// Longer than the first few back-offs of the AWS SDKs.
constexpr std::chrono::seconds kWaitForRetry{5};

/// The same when the request is repeated.
std::string identity_of(const ReceivedRequest& request, const FrontEnd& front_end) {
  const auto [subject, variant] = front_end.name(request);
  return fmt::format("{} {} {}", request.method, subject, variant);
}

/// By what is the same in every run, and never by a random name.
void put_in_order(std::vector<HttpServer::Arrival>& batch, const FrontEnd& front_end,
                  const KeyNames& names) {
  const auto rank = [&](const HttpServer::Arrival& arrival) {
    const ReceivedRequest& request = arrival.request;
    const RequestName name = front_end.name(request);
    return std::make_tuple(names.shape(name.subject), std::cref(request.method), name.variant,
                           std::cref(request.query), std::cref(request.body), arrival.connection);
  };
  std::ranges::stable_sort(batch, [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
}

}  // namespace

ProgramActor::ProgramActor(sim::Process& process, sim::HostId store, const ProgramSpec& program,
                           const faults::Json& details)
    : process_(process),
      store_(store),
      program_(program),
      details_(std::make_unique<faults::Json>(details)),
      names_(program.random_parts) {}

ProgramActor::~ProgramActor() = default;

tl::expected<void, std::string> ProgramActor::step(const std::string& name,
                                                   const faults::Json& arguments,
                                                   const Reader& read) {
  process_.wait(step_ended_, "the program's step", [this] { return !is_in_step_; });
  is_in_step_ = true;
  // A step that is cancelled halfway leaves the process in a state that nobody can use.
  struct Turn {
    ProgramActor& actor;
    bool has_ended = false;
    ~Turn() {
      if (!has_ended) actor.live_.reset();
      actor.is_in_step_ = false;
      actor.step_ended_.notify();
    }
  } turn{*this};
  if (!live_) start();
  auto outcome = converse(name, arguments, read);
  turn.has_ended = true;
  // The text may have random names in it, so it stays out of the digest.
  if (!outcome)
    process_.announce(fmt::format("the program's {} fails: {}", name, outcome.error()),
                      sim::hash_bytes(name));
  return outcome;
}

void ProgramActor::start() {
  live_ = std::make_unique<LiveProgram>(program_);
  faults::Json first{{"protocol", kProgramProtocol}};
  first.update(program_.front_end->connection(live_->login()));
  first["seed"] = process_.random("program").below(UINT32_MAX);
  first.update(*details_);
  if (const auto started = converse("start", first, {}); !started)
    convict("start", "answered with the error " + started.error());
}

tl::expected<void, std::string> ProgramActor::converse(const std::string& name,
                                                       const faults::Json& arguments,
                                                       const Reader& read) {
  const sim::InScope scope(process_, name);
  faults::Json message{{"step", name}};
  if (arguments.is_object()) message.update(arguments);
  repeats_.clear();
  live_->tell(faults::to_line(message));
  const std::string line = serve_until_answered(name);
  try {
    const faults::JsonDocument document("its answer", line);
    const faults::JsonValue answer(document);
    if (const auto error = answer.find("error"); error && !error->is_null()) {
      std::string text = error->text().substr(0, kLongestQuote);
      std::ranges::replace(text, '\n', ' ');
      return tl::unexpected(std::move(text));
    }
    if (read) read(answer);
    return {};
  } catch (const faults::BadInput& error) {
    convict(name, fmt::format("printed nonsense\n{}\n{}\nstandard output is for answers, each a "
                              "JSON object on one line",
                              line.substr(0, kLongestQuote), error.what()));
  }
}

// A request that comes with the answer is still served, or it would depend on which was first.
std::string ProgramActor::serve_until_answered(const std::string& name) {
  try {
    const auto has_news = [this] { return !live_->lines.empty() || !live_->requests.empty(); };
    for (std::size_t served = 0;; serve_batch()) {
      if (!has_news()) live_->run_until_quiet(has_news);
      if (live_->requests.empty()) break;
      served += live_->requests.size();
      if (served > kMostRequestsInAStep)
        convict(name, fmt::format("made more than {} requests", kMostRequestsInAStep));
      slow_down_polling();
    }
  } catch (const LiveProgram::Trouble& trouble) {
    convict(name, trouble.what);
  }
  const std::vector<std::string> lines = std::exchange(live_->lines, {});
  if (lines.size() > 1)
    convict(name,
            fmt::format("printed more than one line\n{}\n{}", lines[0].substr(0, kLongestQuote),
                        lines[1].substr(0, kLongestQuote)));
  return lines.at(0);
}

// A real back-off takes no virtual time, so a wait for a lock would otherwise never outlast a
// pause, nor count as stuck.
void ProgramActor::slow_down_polling() {
  std::int64_t most = 0;
  for (const HttpServer::Arrival& arrival : live_->requests) {
    std::string identity = identity_of(arrival.request, *program_.front_end);
    for (const auto& [key, value] : arrival.request.query) identity += key + value;
    most = std::max(most, ++repeats_[identity]);
  }
  if (most > kRepeatsOfAPoll)
    process_.sleep(std::chrono::seconds(std::min<std::int64_t>(most - kRepeatsOfAPoll, 30)));
}

// The requests travel side by side. The program gets their responses when all are in, one at a
// time, so that its threads wake in one order.
void ProgramActor::serve_batch() {
  std::vector<HttpServer::Arrival> batch = std::exchange(live_->requests, {});
  const FrontEnd& front_end = *program_.front_end;
  put_in_order(batch, front_end, names_);
  std::vector<ServedResponse> responses(batch.size());
  std::vector<std::string> labels;
  labels.reserve(batch.size());
  for (const HttpServer::Arrival& arrival : batch) {
    const ReceivedRequest& request = arrival.request;
    const std::string key = names_.name(front_end.name(request).subject);
    labels.push_back(model::percent_encoded(request.method) + (key.empty() ? "" : ' ' + key));
  }
  std::ignore = sim::in_parallel(process_, labels, batch.size(), [&](std::size_t i) {
    responses[i] = front_end.serve(process_, store_, batch[i].request);
    return sim::Status{};
  });
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const ReceivedRequest& request = batch[i].request;
    // Its retry follows a random back-off, and must not race with what the other threads ask next.
    const bool awaits_retry = batch.size() > 1 && responses[i].invites_retry(request.method);
    const std::string identity = identity_of(request, front_end);
    const auto is_enough = [&] {
      return !awaits_retry || !live_->lines.empty() ||
             std::ranges::any_of(live_->requests, [&](const auto& next) {
               return identity_of(next.request, front_end) == identity;
             });
    };
    live_->answer(batch[i].ticket, std::move(responses[i]));
    live_->run_until_quiet(is_enough, kWaitForRetry);
  }
}

void ProgramActor::convict(const std::string& name, const std::string& what) const {
  std::string errors = live_->standard_error();
  errors.erase(errors.find_last_not_of(" \r\n") + 1);
  throw faults::ProgramBroke(fmt::format(
      "in the step {} of {}, the program {}\n{}{}", name, details_->at("actor").get<std::string>(),
      what, errors.empty() ? "its standard error is empty" : "its standard error ends with:\n",
      errors));
}

}  // namespace revenant::scenarios
