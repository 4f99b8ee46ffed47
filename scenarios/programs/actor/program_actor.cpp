#include "scenarios/programs/actor/program_actor.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/input/bad_input.h"
#include "scenarios/programs/process/fork_server.h"

namespace revenant::scenarios {
namespace {

constexpr int kProgramProtocol = 1;
constexpr std::size_t kLongestQuote = 300;

}  // namespace

ProgramActor::ProgramActor(sim::Process& process, sim::HostId store, const faults::Json& details)
    : process_(process), store_(store), details_(std::make_unique<faults::Json>(details)) {}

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
      if (!has_ended) actor.stop();
      actor.is_in_step_ = false;
      actor.step_ended_.notify();
    }
  } turn{*this};
  between_steps_.cancel();
  if (!live_) start();
  auto outcome = converse(name, arguments, read);
  turn.has_ended = true;
  // The text may have random names in it, so it stays out of the digest.
  if (!outcome)
    process_.announce(fmt::format("the program's {} fails: {}", name, outcome.error()),
                      sim::hash_bytes(name));
  between_steps_.spawn("between steps", [this, name] {
    try {
      loop_->idle();
    } catch (const ProgramTrouble& trouble) {
      convict(name, trouble.what);
    }
  });
  return outcome;
}

void ProgramActor::enter(std::string label) {
  label_ = std::move(label);
  names_ = KeyNames(run_.program.random_parts);
}

std::string ProgramActor::file_from_earlier_actors() const {
  const preload::Path& path = live_->clock().page().changed_file;
  return {path.begin(), std::ranges::find(path, '\0')};
}

// The process that asks for a fork server is dropped, so that every actor starts alike.
void ProgramActor::start(const Reader& read) {
  const sim::Random random = process_.random("program");
  if (!launch(random, read)) {
    // An id that it has drawn by now would be every actor's, and two writers would pass for one.
    const bool has_drawn_an_id = live_->clock().page().has_drawn_an_id;
    stop();
    if (has_drawn_an_id)
      run_.program.sandbox->findings().draws_id_before_fork = true;
    else
      start_fork_server(run_.program);
    std::ignore = launch(random, read);
  }
  if (run_.program.sandbox->findings().draws_id_before_fork)
    run_.add_caveat(
        "the program draws a random id while it loads, so it is started afresh for each "
        "actor and not forked, which is slow");
}

/// Returns false if the program asks for a fork server.
bool ProgramActor::launch(sim::Random random, const Reader& read) {
  const ProgramSpec& program = run_.program;
  const Sandbox::Findings& findings = program.sandbox->findings();
  const bool can_fork = !run_.is_on_real_clock && !findings.draws_id_before_fork;
  is_forked_ = can_fork && findings.has_fork_server;
  take_over(std::make_unique<LiveProgram>(program, run_.is_on_real_clock));
  LiveProgram& live = *live_;

  faults::Json first{{"protocol", kProgramProtocol}};
  first.update(program.front_end->connection(live.login()));
  first["seed"] = random.below(UINT32_MAX);
  first["scratch"] = run_.scratch().string();
  first["may_fork"] = can_fork && !is_forked_;
  first.update(*details_);

  preload::ClockPage& page = live.clock().page();
  page.seed = random.below(UINT64_MAX);
  live.clock().set(process_.uptime(), run_.date_on(process_));
  if (details_->at("role") == "reader") {
    page.watched_from = run_.begun_at.time_since_epoch();
    page.watched_until = std::chrono::system_clock::now().time_since_epoch();
    copy_path(std::filesystem::canonical(program.sandbox->folder()), page.own_folder);
  }
  std::vector<std::string> variables = program.front_end->environment(live.login());
  variables.push_back("REVENANT_SCRATCH=" + run_.scratch().string());
  if (is_forked_) live.inherit(fork_servers_login(program));
  live.launch(is_forked_ ? fork_from_server : execute_command, std::move(variables));

  bool forks = false;
  const auto started = converse("start", first, [&](const faults::JsonValue& answer) {
    const auto wish = answer.find("forks");
    forks = first["may_fork"] && wish && wish->boolean();
    if (!forks && read) read(answer);
  });
  if (!started) convict("start", "answered with the error " + started.error());
  return !forks;
}

std::unique_ptr<LiveProgram> ProgramActor::hand_over() {
  between_steps_.cancel();
  loop_.reset();
  return std::move(live_);
}

void ProgramActor::take_over(std::unique_ptr<LiveProgram> live) {
  live_ = std::move(live);
  loop_.emplace(process_, store_, *live_, names_, traffic);
}

void ProgramActor::stop() {
  loop_.reset();
  live_.reset();
}

tl::expected<void, std::string> ProgramActor::converse(const std::string& name,
                                                       const faults::Json& arguments,
                                                       const Reader& read) {
  const sim::InScope scope(process_, label_.empty() ? name : label_);
  faults::Json message{{"step", name}};
  if (arguments.is_object()) message.update(arguments);
  std::string line;
  try {
    line = loop_->converse(faults::to_line(message));
    const faults::JsonDocument document("its answer", line);
    const faults::JsonValue answer(document);
    if (const auto error = answer.find("error"); error && !error->is_null()) {
      std::string text = error->text().substr(0, kLongestQuote);
      std::ranges::replace(text, '\n', ' ');
      return tl::unexpected(std::move(text));
    }
    if (read) read(answer);
    return {};
  } catch (const ProgramTrouble& trouble) {
    convict(name, trouble.what);
  } catch (const faults::BadInput& error) {
    convict(name, fmt::format("printed nonsense\n{}\n{}\nstandard output is for answers, each a "
                              "JSON object on one line",
                              line.substr(0, kLongestQuote), error.what()));
  }
}

void ProgramActor::convict(const std::string& name, const std::string& what) const {
  std::string message = fmt::format("in the step {} of {}, the program {}\n{}", name,
                                    details_->at("actor").get<std::string>(), what,
                                    standard_error_text(live_->standard_error()));
  message += run_.caveats_text();
  if (is_forked_) message += fmt::format("\nif this comes of being forked: {}", kWithoutForks);
  if (!what.starts_with("exited")) throw faults::ProgramBroke(message);
  std::string errors = live_->standard_error();
  errors.erase(errors.find_last_not_of(" \r\n") + 1);
  throw ProgramExited(message, errors.substr(errors.rfind('\n') + 1, kLongestQuote));
}

}  // namespace revenant::scenarios
