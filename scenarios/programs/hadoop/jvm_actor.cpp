#include "scenarios/programs/hadoop/jvm_actor.h"

#include <deque>

#include <fmt/core.h>

#include "model/protocol/ids.h"
#include "scenarios/frontends/webhdfs/file_request.h"
#include "sim/storage/core/paths.h"

namespace revenant::scenarios {

JvmActor::~JvmActor() {
  if (jvm_) jvm_->cut_off(user_);
}

sim::Result<Form> JvmActor::step(const std::string& name, Form arguments) {
  process_.wait(step_ended_, "the committer's step", [this] { return !is_in_step_; });
  jvm_ = run_.shared_jvm();
  ResidentJvm& jvm = *jvm_;
  if (user_.empty()) details_["user"] = user_ = jvm.new_user();
  if (has_abandoned_a_step_) end_abandoned_step();
  is_in_step_ = has_abandoned_a_step_ = true;
  struct Turn {
    JvmActor& actor;
    ~Turn() {
      if (actor.has_abandoned_a_step_) actor.jvm_->cut_off(actor.user_);
      actor.is_in_step_ = false;
      actor.step_ended_.notify();
    }
  } turn{*this};
  arguments.insert(details_.begin(), details_.end());
  arguments["step"] = name;
  Form answer = serve_until(jvm.tell(std::move(arguments)));
  has_abandoned_a_step_ = false;
  if (!answer.contains("error")) return answer;
  // The text may have random names in it, so it stays out of the digest.
  const std::string error = last_error = answer.text("error");
  refuse_if_for_lack(error);
  process_.announce(
      fmt::format("the committer's {} throws {:.300}", name, error.substr(0, error.find('\n'))),
      sim::hash_bytes(name));
  return sim::fail(webhdfs::error_quoted_in(error).value_or(sim::Error::precondition_failed));
}

// As when a task is killed, the step's thread is interrupted, and the committer lives on.
void JvmActor::end_abandoned_step() {
  std::ignore = jvm_->ask({{"step", "interrupt"}, {"user", user_}});
  jvm_->settle();
  jvm_->reconnect(user_);
}

Form JvmActor::serve_until(const std::string& ticket) {
  ResidentJvm& jvm = *jvm_;
  std::deque<std::pair<HttpServer::Ticket, ServedResponse>> responses;
  sim::Signal response_came;
  sim::FiberGroup pool_calls(process_);
  std::optional<Form> answer;
  for (std::size_t open = 0;;) {
    ResidentJvm::Arrivals requests = jvm.take_requests(user_);
    open += requests.size();
    std::ranges::stable_partition(
        requests, [](const auto& each) { return each.request.header("cookie") == "pool"; });
    for (HttpServer::Arrival& arrival : requests) {
      const bool is_of_step = arrival.request.header("cookie") != "pool";
      const std::string file = with_engine_ids(std::string(sim::name_of(arrival.request.path)));
      const auto call = [&, sent = std::move(arrival)] {
        ServedResponse response = serve(sent.request);
        responses.emplace_back(sent.ticket, std::move(response));
        response_came.notify();
      };
      is_of_step ? call() : pool_calls.spawn(names_.name(file), call);
    }
    if (!answer) answer = jvm.take_answer(ticket);
    if (open == 0 && answer && !answer->contains("sleeps")) return std::move(*answer);
    if (open == 0) {
      if (answer)
        end_sleep(answer);
      else
        jvm.await_news();
      continue;
    }
    process_.wait(response_came, "a response", [&] { return !responses.empty(); });
    jvm.respond(responses.front().first, std::move(responses.front().second));
    responses.pop_front();
    if (--open > 0) jvm.settle();
  }
}

// A short sleep is taken for a look at whether other threads are done, so those go first.
void JvmActor::end_sleep(std::optional<Form>& notice) {
  constexpr std::chrono::milliseconds kShortestBackOff{100};
  ResidentJvm& jvm = *jvm_;
  jvm.settle();
  if (jvm.has_requests_of(user_)) return;
  const std::chrono::milliseconds span(
      std::min<std::size_t>(size_in(std::exchange(notice, {}).value().text("sleeps")).value_or(0),
                            sim::kLongestDuration / std::chrono::milliseconds(1)));
  if (span >= kShortestBackOff) process_.sleep(span);
  jvm.tell({{"step", "wake"}, {"user", user_}});
}

ServedResponse JvmActor::serve(ReceivedRequest request) {
  run_.calendar.mark(run_.world.scheduler().now());
  return run_.program.front_end->serve({process_, store_, run_.calendar, run_.session},
                                       std::move(request));
}

// The driver names them as "task_job1_0000_m_000003" and "attempt_job1_0000_m_000003_1".
std::string with_engine_ids(std::string text) {
  constexpr std::string_view kMark = "_0000_m_";
  for (std::size_t at = text.find(kMark); at != std::string::npos; at = text.find(kMark, at + 1)) {
    const char* const last = text.data() + text.size();
    std::uint32_t unit = 0;
    std::uint32_t attempt = 0;
    auto [end, error] = std::from_chars(text.data() + at + kMark.size(), last, unit);
    if (error != std::errc{}) continue;
    std::string id = std::to_string(unit);
    if (const auto more = std::from_chars(std::min(end + 1, last), last, attempt);
        end != last && *end == '_' && more.ec == std::errc{}) {
      id = to_string(model::AttemptId{{},
                                      model::JobAttempt{attempt / kAttemptsOfAJobAttempt},
                                      model::Unit{unit},
                                      model::AttemptNumber{attempt % kAttemptsOfAJobAttempt}});
      end = more.ptr;
    }
    text.replace(at + 1, static_cast<std::size_t>(end - text.data()) - at - 1, id);
  }
  return text;
}

}  // namespace revenant::scenarios
