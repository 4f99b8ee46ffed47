#include "scenarios/programs/process/fork_server.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/workload/verdict.h"
#include "scenarios/programs/process/live_program.h"
#include "scenarios/programs/sandbox/process_table.h"
#include "scenarios/programs/sandbox/supervisor.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {
namespace {

using namespace std::chrono_literals;

constexpr const char* kLock = "fork-server.lock";

[[noreturn]] void blame_server(const std::string& what, const std::string& errors) {
  throw faults::ProgramBroke(fmt::format("the program's fork server {}\n{}\n{}", what,
                                         standard_error_text(errors), kWithoutForks));
}

/// It is in no run, so its time passes as it asks.
void await_readiness(LiveProgram& server, const FrontEnd& front_end) {
  faults::Json step{{"step", "serve_forks"}};
  step.update(front_end.connection(server.login()));
  server.tell(faults::to_line(step));
  for (server.settle(false); server.lines.empty();) {
    if (!server.requests.empty()) throw ProgramTrouble{"made a request, which only an actor may"};
    const auto timers = server.timers();
    if (timers.empty()) {
      server.await_news();
      continue;
    }
    server.clock().set(timers.front().due, sim::LocalTime{timers.front().due.time_since_epoch()});
    ProgramClock::fire(timers.front());
    server.settle(false);
  }
  if (faults::Json::parse(server.lines[0], nullptr, false) != faults::Json::object())
    throw ProgramTrouble{fmt::format("answered serve_forks with {:.300}", server.lines[0])};
}

faults::Json fork_step(const Supervised& place, const std::vector<std::string>& variables) {
  faults::Json step{{"step", "fork"}};
  for (const char* name : kStreamNames) step[name] = (place.folder() / name).string();
  for (const std::string& entry : variables)
    step["environment"][entry.substr(0, entry.find('='))] = entry.substr(entry.find('=') + 1);
  return step;
}

}  // namespace

void start_fork_server(const ProgramSpec& program) {
  const Descriptor lock = program.sandbox->lock(kLock);
  Sandbox::Findings& findings = program.sandbox->findings();
  if (findings.has_fork_server) return;
  LiveProgram server(program, false);
  server.clock().set({}, {});
  try {
    server.launch(execute_command, program.front_end->environment(server.login()));
    await_readiness(server, *program.front_end);
    if (server.is_stopped()) throw ProgramTrouble{"has a thread that never rests"};
  } catch (const ProgramTrouble& trouble) {
    blame_server(trouble.what, server.standard_error());
  }
  const auto keep = [](const std::string& text, Sandbox::Findings::Text& field) {
    text.copy(field.data(), field.size() - 1);
  };
  keep(server.place().folder().filename(), findings.fork_server_folder);
  keep(server.login().endpoint, findings.endpoint);
  keep(server.login().access_key, findings.access_key);
  findings.fork_server = server.process();
  server.keep();
  findings.has_fork_server = true;
}

Login fork_servers_login(const ProgramSpec& program) {
  const Sandbox::Findings& findings = program.sandbox->findings();
  return {findings.endpoint.data(), findings.access_key.data(), ""};
}

pid_t fork_from_server(const ProgramSpec& program, const Supervised& place,
                       const std::vector<std::string>& variables) {
  const Descriptor lock = program.sandbox->lock(kLock);
  const Sandbox::Findings& findings = program.sandbox->findings();
  const std::filesystem::path folder =
      program.sandbox->folder() / findings.fork_server_folder.data();
  ProcessTree server(findings.fork_server);
  StandardStreams streams(folder);
  // A worker that was killed may have left an answer unread.
  streams.exchange({-1, -1}, {});
  while (streams.take_line()) {
  }
  copy_path(ProgramClock::path_in(place.folder()), ProgramClock(folder).page().next_page);
  streams.send_line(faults::to_line(fork_step(place, variables)));
  std::optional<std::string> line;
  for (auto left = ChildProcess::own_hang_after().value_or(1min); !(line = streams.take_line());) {
    ChildProcess::show_life();
    if (server.ending()) blame_server(*server.ending(), streams.errors());
    if (!streams.exchange({server.descriptor(), -1}, 20ms)) left -= 20ms;
    if (left < 0ms)
      blame_server("did not answer the step fork (see --hang-after)", streams.errors());
  }
  // Only a process of its own may be adopted, since that will be killed.
  const faults::Json answer = faults::Json::parse(*line, nullptr, false);
  const pid_t child =
      answer.contains("pid") && answer["pid"].is_number_integer() ? answer["pid"].get<pid_t>() : 0;
  if (!is_descendant(child, findings.fork_server))
    blame_server(
        fmt::format(R"(answered fork with {:.300}, and not with the "pid" of a child)", *line),
        streams.errors());
  place.adopt(child);
  return child;
}

std::string standard_error_text(std::string errors) {
  errors.erase(errors.find_last_not_of(" \r\n") + 1);
  if (errors.empty()) return "its standard error is empty";
  const bool is_about_preloading = errors.find("LD_PRELOAD") != std::string::npos ||
                                   errors.find(Sandbox::kPreloadedLibrary) != std::string::npos;
  return "its standard error ends with:\n" + errors +
         (is_about_preloading
              ? "\nRevenant preloads its clock from TMPDIR, which must allow execution and have no "
                "space in its path; \"clock\": \"real\" in the committer does without"
              : "");
}

}  // namespace revenant::scenarios
