#include "scenarios/programs/spark/script_run.h"

#include <sstream>

#include <fmt/core.h>

#include "scenarios/programs/actor/key_names.h"
#include "scenarios/programs/spark/spark_job.h"
#include "sim/cluster/provenance.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kExecutors = 2;

/// Spark's own numbers, in a cookie that is not the driver's.
std::optional<ScriptRun::Attempt> attempt_named(const std::string& sender) {
  ScriptRun::Attempt attempt;
  std::istringstream words(sender);
  return words >> attempt.stage >> attempt.partition >> attempt.number ? std::optional(attempt)
                                                                       : std::nullopt;
}

}  // namespace

std::string ScriptRun::Attempt::label() const {
  return fmt::format("stage {} / task {} / attempt {}", stage, partition, number);
}

ScriptRun::ScriptRun(faults::Trial& trial, std::vector<sim::StoredFile> stored)
    : files(std::move(stored)),
      trial_(trial),
      store_(sim::add_store(trial.world(), sim::StoreKind::hdfs, files).host),
      client_(trial.world().add_host({"client", "client"})) {
  add_machine(kDriverRole, kDriverRole);
  for (std::size_t i = 1; i <= kExecutors; ++i)
    add_machine(fmt::format("{}-{}", kExecutorRole, i), kExecutorRole);
}

properties::Outcome ScriptRun::conduct(const std::string& script) {
  const std::string ticket =
      run_.jvm().tell({{"step", "run"}, {"script", script}, {"table", kSparkTable}});
  ScriptSleeps sleeps(trial_, run_.jvm(), ticket, changed_);
  properties::Outcome outcome = trial_.conduct([&] {
    trial_.play(client_, [&](sim::Process& process) {
      process.spawn("Spark", [&] { dispatch(process, ticket, sleeps); });
      process.wait(changed_, "the script", [this] { return ending.has_value(); });
    });
    trial_.drain();
  });
  run_.jvm().cut_off_all();
  return outcome;
}

const ScriptRun::Attempt* ScriptRun::attempt_of(sim::Stamp stamp) const {
  return raw(stamp) == 0 || raw(stamp) > attempts_.size() ? nullptr : &attempts_[raw(stamp) - 1];
}

bool ScriptRun::was_run_again(const Attempt& attempt) const {
  return std::ranges::any_of(attempts_, [&](const Attempt& other) {
    return other.stage == attempt.stage && other.partition == attempt.partition &&
           other.number > attempt.number;
  });
}

// Spark gets one response at a time, and comes to rest before the next, so its threads race for
// nothing.
void ScriptRun::dispatch(sim::Process& process, const std::string& ticket, ScriptSleeps& sleeps) {
  ResidentJvm& jvm = run_.jvm();
  for (;;) {
    note_crashes();
    if (ending == properties::BatchHistory::Ending::lost) break;
    jvm.settle();
    ResidentJvm::Arrivals requests = jvm.take_requests();
    // Stages that start side by side race for their numbers.
    std::ranges::stable_sort(requests, {}, [&](const HttpServer::Arrival& each) {
      const Attempt attempt = attempt_named(jvm.sender_of(each.request)).value_or(Attempt{});
      return std::tuple(attempt.partition, attempt.number, KeyNames().shape(each.request.path),
                        each.request.parameter("op"));
    });
    for (HttpServer::Arrival& arrival : requests) send(process, std::move(arrival));
    if (const auto answer = jvm.take_answer(ticket)) note_answer(*answer);
    if (open_.empty() && !requests.empty()) continue;
    if (open_.empty() && ending) break;
    if (!ending) sleeps.start_new(machines_.front().host->process());
    if (open_.empty() && !sleeps.is_any_asleep()) {
      if (jvm.await_news() && trial_.has_met_timed_fault()) has_waited_in_vain = true;
      continue;
    }
    deliver_next(process, sleeps);
  }
  is_over_ = true;
  changed_.notify();
}

void ScriptRun::deliver_next(sim::Process& process, ScriptSleeps& sleeps) {
  process.wait(changed_, "a response",
               [&] { return !responses_.empty() || sleeps.is_any_over() || has_new_crash_; });
  if (has_new_crash_) return;
  if (responses_.empty()) {
    sleeps.wake_one();
    return;
  }
  if (open_.erase(responses_.front().first) > 0)
    run_.jvm().respond(responses_.front().first, std::move(responses_.front().second));
  responses_.pop_front();
}

// The tasks of one host fail one by one, so that Spark runs them again in one order.
void ScriptRun::note_crashes() {
  if (!std::exchange(has_new_crash_, false)) return;
  if (machines_.front().crashes > 0 && !ending) {
    end(properties::BatchHistory::Ending::lost, "learns that the driver is lost");
    return;
  }
  std::map<sim::Stamp, std::string> lost;
  for (auto& [name, sender] : senders_) {
    if (sender.machine == nullptr || sender.machine->crashes == sender.crashes_before) continue;
    sender.machine = nullptr;
    lost[sender.stamp] = name;
  }
  for (const auto& entry : lost) {
    std::erase_if(open_, [&](const auto& each) { return each.second == entry.second; });
    run_.jvm().cut_off(entry.second);
    run_.jvm().settle();
  }
}

void ScriptRun::note_answer(const Form& answer) {
  using enum properties::BatchHistory::Ending;
  if (const std::string ignored = answer.text("ignored"); !ignored.empty()) {
    ignored_settings = "the script sets " + ignored +
                       R"(, which a running session ignores; put that under "settings")";
    run_.add_caveat(ignored_settings);
  }
  header_columns = answer.text("header_columns");
  error = answer.text("error");
  refuse_if_for_lack(error);
  if (ending) return;
  end(error.empty() ? succeeded : failed, error.empty()
                                              ? "learns that the script has succeeded"
                                              : "learns that the script has raised an error");
}

void ScriptRun::end(properties::BatchHistory::Ending how, const std::string& line) {
  ending = how;
  client_.process().say(line);
  ended = sim::EventId{run_.world.recorder().history().event_count};
  changed_.notify();
}

void ScriptRun::send(sim::Process& dispatcher, HttpServer::Arrival arrival) {
  const std::string name = run_.jvm().sender_of(arrival.request);
  const Sender& sender = sender_named(name);
  if (sender.machine == nullptr) {
    run_.jvm().cut_off(name);
    return;
  }
  open_[arrival.ticket] = name;
  const Attempt* attempt = attempt_of(sender.stamp);
  sim::Process& process = sender.machine->host->process();
  const sim::WorkingFor stamp(dispatcher, sender.stamp);
  process.spawn("request", [this, &process,
                            label = attempt == nullptr ? kDriverRole : attempt->label(),
                            sent = std::move(arrival)] {
    const sim::InScope scope(process, label, sim::InScope::From::root);
    run_.calendar.mark(run_.world.scheduler().now());
    ServedResponse response =
        run_.program.front_end->serve({process, store_, run_.calendar, run_.session}, sent.request);
    responses_.emplace_back(sent.ticket, std::move(response));
    changed_.notify();
  });
}

// A retry goes to another executor, if one is up.
ScriptRun::Sender& ScriptRun::sender_named(const std::string& name) {
  const auto [entry, is_new] = senders_.try_emplace(name);
  Sender& sender = entry->second;
  if (!is_new) return sender;
  auto attempt = attempt_named(name);
  if (!attempt) return sender = {&machines_.front()};
  attempt->stage = stages_.try_emplace(attempt->stage, stages_.size() + 1).first->second;
  attempts_.push_back(*attempt);
  sender.stamp = sim::Stamp{attempts_.size()};
  for (std::size_t i = 0; i < kExecutors && sender.machine == nullptr; ++i) {
    Machine& machine = machines_[1 + (attempt->partition + attempt->number + i) % kExecutors];
    if (machine.host->is_up()) sender = {&machine, machine.crashes, sender.stamp};
  }
  if (sender.machine != nullptr) sender.machine->host->process().say("runs " + attempt->label());
  return sender;
}

// A crash unwinds the fiber that waits here.
void ScriptRun::add_machine(const std::string& name, const std::string& role) {
  Machine& machine = machines_.emplace_back();
  machine.host = &run_.world.add_host({name, role, [this, &machine](sim::Process& process) {
                                         struct Presence {
                                           ScriptRun& run;
                                           Machine& machine;
                                           ~Presence() {
                                             ++machine.crashes;
                                             run.has_new_crash_ = true;
                                             run.changed_.notify();
                                           }
                                         } presence{*this, machine};
                                         process.wait(changed_, "the end of the job",
                                                      [this] { return is_over_; });
                                       }});
}

}  // namespace revenant::scenarios
