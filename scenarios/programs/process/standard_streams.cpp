#include "scenarios/programs/process/standard_streams.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "scenarios/programs/sandbox/supervisor.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kErrorBytesKept = 4000;

void drain(const pollfd& source, std::string& text) {
  static std::array<char, 65'536> block;
  const ssize_t count = source.revents == 0 ? 0 : read(source.fd, block.data(), block.size());
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
}

}  // namespace

// Open for both reading and writing, a FIFO neither waits for its other end nor raises SIGPIPE.
StandardStreams::StandardStreams(const std::filesystem::path& folder) {
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const std::filesystem::path path = folder / kStreamNames.at(i);
    mkfifo(path.c_str(), S_IRUSR | S_IWUSR);
    files_.at(i) = Descriptor(open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
    need(static_cast<bool>(files_.at(i)),
         "cannot open a pipe to the program in " + folder.string());
  }
}

bool StandardStreams::exchange(std::array<int, 2> others, std::chrono::microseconds limit) {
  std::array<pollfd, 5> sources{{{others[0], POLLIN, 0},
                                 {others[1], POLLIN, 0},
                                 {unsent_.empty() ? -1 : files_[0].number(), POLLOUT, 0},
                                 {files_[1].number(), POLLIN, 0},
                                 {files_[2].number(), POLLIN, 0}}};
  const timespec span{limit / std::chrono::seconds(1),
                      (limit % std::chrono::seconds(1)).count() * 1000};
  const int ready = ppoll(sources.data(), sources.size(), &span, nullptr);
  const ssize_t sent =
      sources[2].revents == 0 ? 0 : write(sources[2].fd, unsent_.data(), unsent_.size());
  if (sent > 0) unsent_.erase(0, static_cast<std::size_t>(sent));
  drain(sources[3], output_);
  drain(sources[4], errors_);
  errors_.erase(0, errors_.size() - std::min(errors_.size(), kErrorBytesKept));
  return ready > (sources[4].revents == 0 ? 0 : 1);
}

std::optional<std::string> StandardStreams::take_line() {
  for (;;) {
    const std::size_t end = output_.find('\n', std::exchange(searched_, output_.size()));
    if (end == std::string::npos) return std::nullopt;
    std::string line = output_.substr(0, end);
    output_.erase(0, end + 1);
    searched_ = 0;
    if (line.find_first_not_of(" \t\r") != std::string::npos) return line;
  }
}

}  // namespace revenant::scenarios
