#include "scenarios/programs/sandbox/sandbox.h"

#include <cstring>
#include <fstream>
#include <map>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scenarios/programs/sandbox/supervisor.h"
#include "scenarios/runner/child_process.h"
#include "scenarios/spec/embedded_files.h"

extern "C" const char revenant_support_files[];  // NOLINT(modernize-avoid-c-arrays): see the CMake.

namespace revenant::scenarios {
namespace {

std::filesystem::path new_folder(const std::filesystem::path& start_of_path) {
  std::string path = start_of_path.string() + "XXXXXX";
  need(mkdtemp(path.data()) != nullptr, "cannot make a folder for the program in " +
                                            start_of_path.parent_path().string() + " (see TMPDIR)");
  return path;
}

void write_support_file(const std::filesystem::path& path, std::string_view bytes) {
  std::filesystem::create_directories(path.parent_path());
  need(static_cast<bool>(std::ofstream(path, std::ios::binary) << bytes << std::flush),
       "cannot write " + path.string());
}

void write_support_files(const std::filesystem::path& folder) {
  for (const auto& [name, bytes] : embedded_files(revenant_support_files))
    write_support_file(folder / name, bytes);
  std::filesystem::create_directory(folder / "empty");
}

}  // namespace

// A process that was forked may have the lifeline open too, so closing it would not do.
Sandbox::~Sandbox() {
  if (findings_ != nullptr) munmap(findings_, sizeof(Findings));
  if (supervisor_ <= 0 || waitpid(supervisor_, nullptr, WNOHANG) != 0) return;
  shutdown(lifeline_.number(), SHUT_WR);
  TEMP_FAILURE_RETRY(waitpid(supervisor_, nullptr, 0));
}

std::shared_ptr<Sandbox> Sandbox::shared(const std::vector<std::string>& key,
                                         bool isolates_network) {
  static std::map<std::pair<std::vector<std::string>, bool>, std::weak_ptr<Sandbox>> in_use;
  std::weak_ptr<Sandbox>& known = in_use[{key, isolates_network}];
  auto sandbox = known.lock();
  if (!sandbox) known = sandbox = std::make_shared<Sandbox>(isolates_network);
  return sandbox;
}

void Sandbox::start() {
  if (has_started()) return;
  const char* temporary = std::getenv("TMPDIR");
  folder_ = new_folder(
      std::filesystem::absolute(temporary == nullptr || *temporary == '\0' ? "/tmp" : temporary) /
      "revenant-");
  auto [own_end, other_end] = Descriptor::socket_pair();
  supervisor_ = fork();
  if (supervisor_ == 0) become_supervisor(std::move(other_end), folder_, isolates_network_);
  if (supervisor_ < 0) rmdir(folder_.c_str());
  other_end = Descriptor();
  lifeline_ = std::move(own_end);
  const Packet greeting = Packet::receive_on(lifeline_);
  need(!greeting.words.empty(), "cannot start a supervisor for the program");
  namespace_obstacle_ = greeting.words[0];
  write_support_files(folder_);
  void* memory =
      mmap(nullptr, sizeof(Findings), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  need(memory != MAP_FAILED, "cannot share memory between the program's runs");
  findings_ = new (memory) Findings{};
}

// The holder has a time limit of its own.
Descriptor Sandbox::lock(const char* name) {
  constexpr useconds_t kMicrosecondsBetweenTries = 500;
  for (;; usleep(kMicrosecondsBetweenTries)) {
    if (Descriptor file = try_lock(name)) return file;
    ChildProcess::show_life();
  }
}

Descriptor Sandbox::try_lock(const std::string& name) {
  start();
  Descriptor file(open((folder_ / name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (flock(file.number(), LOCK_EX | LOCK_NB) == 0) return file;
  need(errno == EWOULDBLOCK, "cannot lock a file in " + folder_.string());
  return Descriptor();
}

void Sandbox::remember(const std::string& name, std::string_view bytes) const {
  const std::filesystem::path draft = folder_ / ("draft-" + std::to_string(getpid()));
  if (std::ofstream(draft, std::ios::binary) << bytes << std::flush)
    std::filesystem::rename(draft, folder_ / name);
}

std::optional<std::string> Sandbox::recall(const std::string& name) const {
  std::ifstream file(folder_ / name, std::ios::binary);
  if (!has_started() || !file) return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(file), {});
}

Supervised::Supervised(Sandbox& sandbox) {
  sandbox.start();
  folder_ = new_folder(sandbox.folder() / "");
  auto [own_end, other_end] = Descriptor::socket_pair();
  socket_ = std::move(own_end);
  Packet{{folder_}, std::move(other_end)}.send_on(sandbox.lifeline_);
}

Supervised::~Supervised() {
  shutdown(socket_.number(), SHUT_WR);
  char nothing = 0;
  TEMP_FAILURE_RETRY(recv(socket_.number(), &nothing, 1, 0));
}

Descriptor Supervised::listen() const {
  Packet answer = ask({supervisor_request::kListen});
  if (!answer.file) throw std::runtime_error("cannot listen on 127.0.0.1: " + answer.words[0]);
  return std::move(answer.file);
}

pid_t Supervised::execute(const std::string& directory, const std::string& file,
                          const std::vector<std::string>& arguments,
                          const std::vector<std::string>& environment) const {
  std::vector<std::string> words{supervisor_request::kExecute, directory, file,
                                 std::to_string(arguments.size())};
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), environment.begin(), environment.end());
  const pid_t process = std::stoi(ask(std::move(words)).words[0]);
  if (process < 0) throw std::runtime_error("the system refuses another process for the program");
  return process;
}

void Supervised::adopt(pid_t process) const {
  std::ignore = ask({supervisor_request::kAdopt, std::to_string(process)});
}

void Supervised::keep() const { Packet{{supervisor_request::kKeep}}.send_on(socket_); }

Packet Supervised::ask(std::vector<std::string> words) const {
  Packet{std::move(words)}.send_on(socket_);
  Packet answer = Packet::receive_on(socket_);
  if (answer.words.empty())
    throw std::runtime_error("the program's supervisor has gone, or the command is too long");
  return answer;
}

}  // namespace revenant::scenarios
