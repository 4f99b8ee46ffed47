#include "scenarios/programs/process/subprocess.h"

#include <csignal>
#include <fstream>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scenarios/programs/process/supervisor.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kErrorBytesKept = 4000;
constexpr std::size_t kPipeCapacity = 65'536;

void need(bool succeeded, const char* action) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), action);
}

std::string fresh_folder() {
  std::string path =
      std::filesystem::absolute(std::filesystem::temp_directory_path()) / "revenant-XXXXXX";
  need(mkdtemp(path.data()) != nullptr, "cannot make a temporary folder for the program");
  return path;
}

/// Adds how often each thread under `process` has been switched out. False if one can run.
bool add_sleepers(pid_t process, std::string& switches) {
  for (const pid_t child : children_of(process)) {
    for (const std::filesystem::path& thread : threads_of(child)) {
      std::ifstream status(thread / "status");
      for (std::string line; std::getline(status, line);) {
        if (line.starts_with("State:\tR") || line.starts_with("State:\tD")) return false;
        if (line.find("ctxt_switches:") != std::string::npos) switches += line;
      }
    }
    if (!add_sleepers(child, switches)) return false;
  }
  return true;
}

}  // namespace

void Subprocess::Descriptor::close() {
  if (number >= 0) ::close(std::exchange(number, -1));
}

Subprocess::Subprocess(const Launcher& launcher, std::vector<std::string> environment) {
  Descriptor output;
  Descriptor errors;
  Descriptor supervisors_end;
  open_pipe(input_reader_, input_);
  open_pipe(output_reader_, output);
  open_pipe(error_reader_, errors);
  for (const Descriptor* own : {&input_, &output_reader_, &error_reader_})
    fcntl(own->number, F_SETFL, O_NONBLOCK);
  std::array<int, 2> ends{};
  need(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0,
       "cannot connect to the program");
  lifeline_.number = ends[0];
  supervisors_end.number = ends[1];

  const std::string home = fresh_folder();
  const SupervisorSetup setup{launcher,
                              {std::move(environment), home},
                              {input_reader_.number, output.number, errors.number},
                              supervisors_end.number};
  supervisor_ = fork();
  if (supervisor_ == 0) become_supervisor(setup);
  if (supervisor_ < 0) rmdir(home.c_str());
  supervisors_end.close();
  need(supervisor_ > 0 && TEMP_FAILURE_RETRY(recv(lifeline_.number, &group_, sizeof group_, 0)) > 0,
       "cannot start a process for the program");
}

Subprocess::~Subprocess() {
  if (!ending_) kill(-group_, SIGKILL);
  lifeline_.close();
  TEMP_FAILURE_RETRY(waitpid(supervisor_, nullptr, 0));
}

bool Subprocess::exchange(int other, std::chrono::milliseconds limit) {
  std::array<pollfd, 5> sources{{{other, POLLIN, 0},
                                 {unsent_.empty() ? -1 : input_.number, POLLOUT, 0},
                                 {output_reader_.number, POLLIN, 0},
                                 {error_reader_.number, POLLIN, 0},
                                 {lifeline_.number, POLLIN, 0}}};
  poll(sources.data(), sources.size(), static_cast<int>(limit.count()));
  // Its last words are in the pipes by the time that its end is known.
  const bool has_ended = notice_ending();
  const ssize_t sent = unsent_.empty() ? 0 : write(input_.number, unsent_.data(), unsent_.size());
  if (sent > 0) unsent_.erase(0, static_cast<std::size_t>(sent));
  const bool has_printed = drain(output_reader_, output_);
  drain(error_reader_, errors_);
  errors_.erase(0, errors_.size() - std::min(errors_.size(), kErrorBytesKept));
  return sources[0].revents != 0 || has_ended || sent > 0 || has_printed;
}

std::optional<std::string> Subprocess::take_line() {
  const std::size_t end = output_.find('\n', std::exchange(searched_, output_.size()));
  if (end == std::string::npos) return std::nullopt;
  std::string line = output_.substr(0, end);
  output_.erase(0, end + 1);
  searched_ = 0;
  return line;
}

std::optional<std::string> Subprocess::idle_snapshot() const {
  std::string switches;
  return add_sleepers(supervisor_, switches) ? std::optional(switches) : std::nullopt;
}

void Subprocess::stop() const {
  if (!ending_) kill(-group_, SIGSTOP);
}

void Subprocess::resume() const {
  if (!ending_) kill(-group_, SIGCONT);
}

void Subprocess::open_pipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  need(pipe2(ends.data(), O_CLOEXEC) == 0, "cannot open a pipe to the program");
  reader.number = ends[0];
  writer.number = ends[1];
}

bool Subprocess::drain(Descriptor& source, std::string& text) {
  if (source.number < 0) return false;
  const std::size_t before = text.size();
  text.resize(before + kPipeCapacity);
  const ssize_t count = read(source.number, &text[before], kPipeCapacity);
  text.resize(before + static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  if (count == 0) source.close();
  return count > 0;
}

bool Subprocess::notice_ending() {
  int status = 0;
  const ssize_t count = ending_ ? -1 : recv(lifeline_.number, &status, sizeof status, MSG_DONTWAIT);
  if (count < 0) return false;
  ending_ = count == 0 ? "was killed" : describe_wait_status(status);
  return true;
}

}  // namespace revenant::scenarios
